#include "frontend/Rewrite/Probes.h"

#include "frontend/Raise.h"
#include "lowering/Analysis/RangeAnalysis.h"
#include "lowering/LLVM/FlushingSimd.h"
#include "lowering/LLVM/PrepareMarkers.h"
#include "lowering/LLVM/Target.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Expr.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/Passes/PassBuilder.h"

using namespace clang;
using namespace fmathc;

static constexpr llvm::StringLiteral probePrefix = "probe.";

Probe Probes::create() {
  ranges.emplace_back();
  return ranges.size() - 1;
}

Expr *Probes::watch(Probe probe, Expr *value) {
  QualType type = value->getType().getCanonicalType().getUnqualifiedType();
  std::string name =
      (probePrefix + Twine(probe) + "." + Twine(watched++)).str();
  auto *decl = FunctionDecl::Create(context, context.getTranslationUnitDecl(),
                                    {}, {}, &context.Idents.get(name),
                                    context.getFunctionType(type, type, {}),
                                    nullptr, SC_Extern);
  decl->setParams(ParmVarDecl::Create(context, decl, {}, {}, nullptr, type,
                                      nullptr, SC_None, nullptr));
  // Clang drops an assumption that has side effects.
  decl->addAttr(ConstAttr::CreateImplicit(context));
  SourceLocation where = value->getExprLoc();
  auto *callee = ImplicitCastExpr::Create(
      context, context.getPointerType(decl->getType()),
      CK_FunctionToPointerDecay,
      DeclRefExpr::Create(context, {}, {}, decl, false, where, decl->getType(),
                          VK_PRValue),
      nullptr, VK_PRValue, {});
  return CallExpr::Create(context, callee, value, type, VK_PRValue, where, {});
}

static std::optional<Probe> probeOf(const llvm::Instruction *instruction) {
  const auto *call = dyn_cast_if_present<llvm::CallInst>(instruction);
  if (!call || !call->getCalledFunction())
    return std::nullopt;
  StringRef name = call->getCalledFunction()->getName();
  Probe probe = 0;
  if (!name.consume_front(probePrefix) || name.consumeInteger(10, probe))
    return std::nullopt;
  return probe;
}

/// The value goes past the probe, which keeps its place.
static void detach(llvm::CallInst &call) {
  call.replaceAllUsesWith(call.getArgOperand(0));
  call.setAttributes({});
  llvm::Function &probe = *call.getCalledFunction();
  probe.setAttributes({});
  probe.setOnlyAccessesInaccessibleMemory();
  probe.setDoesNotThrow();
  probe.setWillReturn();
  probe.addFnAttr(llvm::Attribute::NoMerge);
  probe.addFnAttr(llvm::Attribute::NoCallback);
}

static void prepareProbes(llvm::Function &function) {
  for (llvm::Instruction &instruction : instructions(function)) {
    // The other compiler computes the formulas as they are written.
    if (isa<llvm::FPMathOperator>(instruction))
      instruction.copyFastMathFlags(llvm::FastMathFlags());
    if (probeOf(&instruction))
      detach(cast<llvm::CallInst>(instruction));
  }
}

void Probes::measure(llvm::Module &module, mlir::MLIRContext &mlirContext) {
  if (ranges.empty())
    return;
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder;
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);

  llvm::for_each(module, prepareProbes);
  prepareMarkers(module, FlushingSimd(/*keepsSubnormals=*/true), functions);
  functions.clear();
  builder
      .buildModuleSimplificationPipeline(llvm::OptimizationLevel::O2,
                                         llvm::ThinOrFullLTOPhase::None)
      .run(module, modules);

  for (llvm::Function &function : module) {
    if (llvm::none_of(llvm::make_pointer_range(instructions(function)),
                      probeOf))
      continue;
    mlir::OwningOpRef<mlir::ModuleOp> raised =
        mlir::ModuleOp::create(mlir::UnknownLoc::get(&mlirContext));
    raise(function, describeTarget(function, functions, mlirContext),
          functions.getResult<llvm::TargetLibraryAnalysis>(function), *raised);
    RangeAnalysis analysis(&raised->getBody()->front());
    raised->walk([&](OpaqueOp op) {
      std::optional<Probe> probe = probeOf(instructionAt(op.getLoc()));
      if (!probe || op->getNumOperands() != 1)
        return;
      Range range = analysis.at(op->getOpOperand(0));
      std::optional<Range> &known = ranges[*probe];
      known = known ? known->unionWith(range) : range;
    });
  }
}
