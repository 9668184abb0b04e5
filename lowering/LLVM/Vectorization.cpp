#include "lowering/LLVM/Vectorization.h"

#include "lowering/LLVM/FlushingSimd.h"
#include "lowering/LLVM/Marker.h"
#include "lowering/Transforms/KernelChoice.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/VFABIDemangler.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Scalar/LoopRotation.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"
#include "llvm/Transforms/Vectorize/LoopVectorize.h"
#include "llvm/Transforms/Vectorize/SLPVectorizer.h"

using namespace llvm;
using namespace fmathc;

constexpr unsigned mostLanes = 64;

/// Without the masked variants, a conditional call is not widened.
static SmallVector<std::string> declareVariants(Function &scalar,
                                                const Marker &marker) {
  SmallVector<std::string> mappings;
  for (bool isMasked : {false, true}) {
    for (unsigned lanes = 2; lanes <= mostLanes; lanes *= 2) {
      Type *vector = FixedVectorType::get(scalar.getReturnType(), lanes);
      Function &variant = marker.declare(*scalar.getParent(), vector, isMasked);
      mappings.push_back(formatv("_ZGV_LLVM_{0}{1}_{2}({3})",
                                 variant.getName().rsplit('.').second,
                                 std::string(scalar.arg_size(), 'v'),
                                 scalar.getName(), variant.getName()));
    }
  }
  return mappings;
}

/// LLVM prices any call alike and would not interleave these loops.
static void interleave(Loop &loop, unsigned count, unsigned lanes,
                       ScalarEvolution &evolution) {
  const char *hint = "llvm.loop.interleave.count";
  if (findStringMetadataForLoop(&loop, hint) ||
      (hasUnrollTransformation(&loop) & TM_Disable) ||
      (hasVectorizeTransformation(&loop) & TM_Disable))
    return;
  if (unsigned trips = evolution.getSmallConstantMaxTripCount(&loop))
    count = std::min(count, bit_floor(trips / lanes));
  if (count > 1)
    addStringMetadataToLoop(&loop, hint, count);
}

void fmathc::offerVectorVariants(Function &function, TargetAttr target,
                                 const FlushingSimd &simd,
                                 FunctionAnalysisManager &analyses) {
  LoopInfo &loops = analyses.getResult<LoopAnalysis>(function);
  DenseMap<Function *, SmallVector<std::string>> variants;
  struct InFlight {
    unsigned vectors, lanes;
  };
  MapVector<Loop *, InFlight> inFlight;
  for (Instruction &instruction : instructions(function)) {
    std::optional<Marker> marker = Marker::calledBy(instruction);
    if (!marker || instruction.getType()->isVectorTy() ||
        simd.forbids(instruction))
      continue;
    const Kernel *kernel =
        findKernel(marker->function, marker->ulp, target, marker->cut);
    if (!kernel)
      continue;
    auto &call = cast<CallInst>(instruction);
    auto [known, isNew] = variants.try_emplace(call.getCalledFunction());
    if (isNew)
      known->second = declareVariants(*known->first, *marker);
    VFABI::setVectorVariantNames(&call, known->second);
    if (Loop *loop = loops.getLoopFor(call.getParent())) {
      // Several kernels in one loop share the registers.
      auto [count, isFirst] = inFlight.try_emplace(
          loop, InFlight{kernel->vectorsInFlight,
                         target.getRegisterBits() /
                             call.getType()->getScalarSizeInBits()});
      if (!isFirst)
        count->second.vectors =
            std::min(count->second.vectors, mostVectorsInFlight / 2);
    }
  }
  if (function.hasOptSize())
    return;
  // The counts were measured with 16 registers.
  const auto &costs = analyses.getResult<TargetIRAnalysis>(function);
  unsigned room = std::max(
      1U, costs.getNumberOfRegisters(costs.getRegisterClassForType(true)) / 16);
  for (auto [loop, count] : inFlight)
    if (loop->isInnermost())
      interleave(*loop, std::min(count.vectors * room, mostVectorsInFlight),
                 count.lanes,
                 analyses.getResult<ScalarEvolutionAnalysis>(function));
}

bool fmathc::vectorizeCallersOfMarkers(Module &module,
                                       FunctionAnalysisManager &analyses) {
  FunctionPassManager passes;
  passes.addPass(createFunctionToLoopPassAdaptor(LoopRotatePass()));
  passes.addPass(LoopVectorizePass());
  passes.addPass(SLPVectorizerPass());
  SmallVector<Function *> callers = callersOfMarkers(module);
  for (Function *caller : callers)
    passes.run(*caller, analyses);
  return !callers.empty();
}

void fmathc::pinVectorVariants(Module &module) {
  SmallVector<GlobalValue *> variants;
  for (Function &function : module)
    if (function.getReturnType()->isVectorTy() && Marker::of(function))
      variants.push_back(&function);
  if (!variants.empty())
    appendToCompilerUsed(module, variants);
}

void fmathc::unpinVectorVariants(Module &module) {
  removeFromUsedLists(module, [](Constant *used) {
    auto *function = dyn_cast<Function>(used);
    return function && Marker::of(*function);
  });
}
