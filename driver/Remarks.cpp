#include "driver/Remarks.h"

#include "lowering/LLVM/RaisedFunction.h"

#include "mlir/IR/Remarks.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace fmathc;
using mlir::remark::detail::Remark;

bool fmathc::wantsRemarks(const Module &module) {
  const LLVMContext &context = module.getContext();
  return context.getLLVMRemarkStreamer() ||
         context.getDiagHandlerPtr()->isAnyRemarkEnabled();
}

namespace {
class Forwarder : public mlir::remark::detail::MLIRRemarkStreamerBase {
  void streamOptimizationRemark(const Remark &remark) override {
    Instruction *instruction = instructionAt(remark.getLocation());
    if (!instruction || !isFirstAtItsPlace(remark, *instruction))
      return;
    switch (remark.getRemarkType()) {
    case remarks::Type::Passed:
      return emit<OptimizationRemark>(remark, *instruction);
    case remarks::Type::Missed:
      return emit<OptimizationRemarkMissed>(remark, *instruction);
    default:
      return emit<OptimizationRemarkAnalysis>(remark, *instruction);
    }
  }

  /// Inlining and unrolling copy an operation, but the user wrote it once.
  bool isFirstAtItsPlace(const Remark &remark, const Instruction &instruction) {
    const DILocation *place = instruction.getDebugLoc();
    return !place || seen.insert(formatv("{0}:{1}:{2}:{3}",
                                         place->getFilename(), place->getLine(),
                                         place->getColumn(), remark.getMsg())
                                     .str())
                         .second;
  }

  template <typename Kind>
  void emit(const Remark &remark, const Instruction &instruction) {
    // LLVM keeps the pass's name as a C string.
    std::string pass = remark.getCategoryName().str();
    Kind forwarded(pass.c_str(), remark.getRemarkName(), &instruction);
    for (const Remark::Arg &argument : remark.getArgs())
      forwarded << ore::NV(argument.key == "Remark" ? "String" : argument.key,
                           argument.val);
    if (instruction.getFunction() != current) {
      current = instruction.getFunction();
      emitter = std::make_unique<OptimizationRemarkEmitter>(current);
    }
    emitter->emit(forwarded);
  }

  StringSet<> seen;
  const Function *current = nullptr;
  std::unique_ptr<OptimizationRemarkEmitter> emitter;
};
} // namespace

void fmathc::forwardRemarks(mlir::MLIRContext &context) {
  using namespace mlir::remark;
  // LLVM applies the user's filters.
  RemarkCategories everything{".*", "", "", "", ""};
  (void)enableOptimizationRemarks(context, std::make_unique<Forwarder>(),
                                  std::make_unique<RemarkEmittingPolicyAll>(),
                                  everything);
}

void fmathc::reportKeptCalls(ArrayRef<KeptCall> calls, Module &module) {
  for (const KeptCall &call : calls) {
    // Clang emits no code for a static function that nothing uses.
    Function *caller = module.getFunction(call.caller);
    if (!caller || caller->isDeclaration() || !caller->getSubprogram())
      continue;
    DebugLoc place = DILocation::get(module.getContext(), call.line,
                                     call.column, caller->getSubprogram());
    OptimizationRemarkEmitter(caller, nullptr)
        .emit(OptimizationRemarkMissed("fmath-approx", "KeptCall", place,
                                       &caller->getEntryBlock())
              << ore::NV("Callee", call.callee)
              << " stays a libm call: " << ore::NV("Reason", call.reason));
  }
}
