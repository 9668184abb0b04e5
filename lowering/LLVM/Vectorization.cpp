#include "lowering/LLVM/Vectorization.h"

#include "lowering/LLVM/FlushingSimd.h"
#include "lowering/LLVM/Marker.h"
#include "lowering/Transforms/KernelChoice.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/VFABIDemangler.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Scalar/LoopRotation.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"
#include "llvm/Transforms/Vectorize/LoopVectorize.h"

using namespace llvm;
using namespace fmathc;

constexpr unsigned mostLanes = 64;

/// Without the masked variants, a conditional call is not widened.
static SmallVector<std::string> declareVariants(Function &scalar) {
  SmallVector<std::string> mappings;
  for (bool isMasked : {false, true}) {
    for (unsigned lanes = 2; lanes <= mostLanes; lanes *= 2) {
      Type *vector = FixedVectorType::get(scalar.getReturnType(), lanes);
      Function &variant = declareVariant(scalar, vector, isMasked);
      mappings.push_back(formatv("_ZGV_LLVM_{0}{1}_{2}({3})",
                                 variant.getName().rsplit('.').second,
                                 std::string(scalar.arg_size(), 'v'),
                                 scalar.getName(), variant.getName()));
    }
  }
  return mappings;
}

/// LLVM prices any call alike and would not interleave these loops.
static void interleave(Loop &loop, InFlight shape, ScalarEvolution &evolution) {
  const char *hint = "llvm.loop.interleave.count";
  if (findStringMetadataForLoop(&loop, hint) ||
      (hasUnrollTransformation(&loop) & TM_Disable) ||
      (hasVectorizeTransformation(&loop) & TM_Disable))
    return;
  unsigned count = shape.vectors;
  if (unsigned trips = evolution.getSmallConstantMaxTripCount(&loop))
    count = std::min(count, bit_floor(trips / shape.lanes));
  if (count > 1)
    addStringMetadataToLoop(&loop, hint, count);
}

InFlight fmathc::vectorsInFlight(ArrayRef<Instruction *> calls,
                                 TargetAttr target,
                                 FunctionAnalysisManager &analyses) {
  // Several kernels in one loop share the registers.
  InFlight shape{calls.size() == 1 ? mostVectorsInFlight
                                   : mostVectorsInFlight / 2,
                 mostLanes};
  for (Instruction *call : calls) {
    std::optional<Marker> marker = Marker::calledBy(*call);
    if (const Kernel *kernel =
            marker
                ? findKernel(marker->function, marker->ulp, target, marker->cut)
                : nullptr)
      shape.vectors = std::min(shape.vectors, kernel->vectorsInFlight);
    shape.lanes =
        std::min(shape.lanes, target.getRegisterBits() /
                                  call->getType()->getScalarSizeInBits());
  }
  // The counts were measured with 16 registers.
  const auto &costs =
      analyses.getResult<TargetIRAnalysis>(*calls.front()->getFunction());
  unsigned registers =
      costs.getNumberOfRegisters(costs.getRegisterClassForType(true));
  if (registers == 0)
    return {1, 1};
  return {std::min(shape.vectors * std::max(1U, registers / 16),
                   mostVectorsInFlight),
          shape.lanes};
}

void fmathc::offerVectorVariants(Function &function, TargetAttr target,
                                 const FlushingSimd &simd,
                                 FunctionAnalysisManager &analyses) {
  LoopInfo &loops = analyses.getResult<LoopAnalysis>(function);
  DenseMap<Function *, SmallVector<std::string>> variants;
  MapVector<Loop *, SmallVector<Instruction *>> callsOfLoop;
  for (Instruction &instruction : instructions(function)) {
    if (!callsAnyMarker(instruction) || instruction.getType()->isVectorTy() ||
        simd.forbids(instruction))
      continue;
    auto &call = cast<CallInst>(instruction);
    auto [known, isNew] = variants.try_emplace(call.getCalledFunction());
    if (isNew)
      known->second = declareVariants(*known->first);
    VFABI::setVectorVariantNames(&call, known->second);
    if (Loop *loop = loops.getLoopFor(call.getParent());
        loop && loop->isInnermost())
      callsOfLoop[loop].push_back(&call);
  }
  if (!function.hasOptSize())
    for (auto &[loop, calls] : callsOfLoop)
      interleave(*loop, vectorsInFlight(calls, target, analyses),
                 analyses.getResult<ScalarEvolutionAnalysis>(function));
}

/// LLVM takes the scalar loop where one array starts fewer than some bytes
/// after another. That includes none, which is as safe for vectors as for
/// scalars.
static void acceptSameArray(ICmpInst &check) {
  Value *distance = check.getOperand(0);
  check.setOperand(0, IRBuilder<>(&check).CreateSub(
                          distance, ConstantInt::get(distance->getType(), 1)));
}

void fmathc::vectorizeLoops(Function &function,
                            FunctionAnalysisManager &analyses) {
  FunctionPassManager passes;
  passes.addPass(createFunctionToLoopPassAdaptor(LoopRotatePass()));
  passes.addPass(LoopVectorizePass());
  // Only its name tells such a check from the user's own comparisons.
  LLVMContext &context = function.getContext();
  bool discardsNames = context.shouldDiscardValueNames();
  auto isCheck = [](Instruction &each) {
    auto *check = dyn_cast<ICmpInst>(&each);
    return check && check->getPredicate() == ICmpInst::ICMP_ULT &&
           check->getName().starts_with("diff.check");
  };
  if (any_of(instructions(function), isCheck))
    return;
  context.setDiscardValueNames(false);
  passes.run(function, analyses);
  for (BasicBlock &block : function) {
    for (Instruction &each : block) {
      if (isCheck(each))
        acceptSameArray(cast<ICmpInst>(each));
      if (discardsNames)
        each.setName("");
    }
    if (discardsNames)
      block.setName("");
  }
  context.setDiscardValueNames(discardsNames);
}

void fmathc::pinVectorVariants(Module &module) {
  SmallVector<GlobalValue *> variants;
  for (Function &function : module)
    if (function.getReturnType()->isVectorTy() && isAnyMarker(function))
      variants.push_back(&function);
  if (!variants.empty())
    appendToCompilerUsed(module, variants);
}

void fmathc::unpinVectorVariants(Module &module) {
  removeFromUsedLists(module, [](Constant *used) {
    auto *function = dyn_cast<Function>(used);
    return function && isAnyMarker(*function);
  });
}
