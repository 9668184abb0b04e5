#include "lowering/Loops/MathLoops.h"

#include "lowering/LLVM/Marker.h"
#include "lowering/LLVM/Vectorization.h"
#include "lowering/Loops/Alternatives.h"
#include "lowering/Loops/Block.h"
#include "lowering/Loops/Extremes.h"
#include "lowering/Loops/Invariants.h"
#include "lowering/Loops/Rows.h"
#include "lowering/Loops/Stages.h"
#include "lowering/Loops/Widenable.h"

#include "llvm/Analysis/IVDescriptors.h"
#include "llvm/Analysis/LoopAccessAnalysis.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/ADCE.h"
#include "llvm/Transforms/Scalar/LICM.h"
#include "llvm/Transforms/Scalar/LoopRotation.h"
#include "llvm/Transforms/Scalar/SimpleLoopUnswitch.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/LCSSA.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace fmathc;

/// The function is analyzed anew after each.
constexpr unsigned mostSplitLoops = 64;
/// In elements. LLVM takes such arrays apart with a few shuffles.
constexpr int64_t widestStride = 4;

static bool hasMath(const Loop *loop) {
  return any_of(loop->blocks(), [](const BasicBlock *block) {
    return any_of(*block, [](const Instruction &each) {
      return !each.getType()->isVectorTy() && callsAnyMarker(each);
    });
  });
}

static bool llvmWidens(Instruction &instruction, const Body &body,
                       int64_t stepLimit) {
  Function &function = *instruction.getFunction();
  if (isa<LoadInst, StoreInst>(instruction)) {
    Type *type = getLoadStoreType(&instruction);
    auto size = int64_t(
        function.getDataLayout().getTypeAllocSize(type).getKnownMinValue());
    std::optional<int64_t> stride = strideOf(body, instruction);
    bool isMasked =
        !body.guardsOf(instruction.getParent()).empty() && stride != 0;
    return stride && std::abs(*stride) <= stepLimit * size &&
           !type->isVectorTy() &&
           (!isMasked ||
            (std::abs(*stride) == size &&
             body.analyses.getResult<TargetIRAnalysis>(function)
                 .isLegalMaskedStore(type, getLoadStoreAlignment(&instruction),
                                     0)));
  }
  if (!body.isCarried(instruction))
    return isWidenable(instruction) || isa<GetElementPtrInst>(instruction);
  auto *phi = cast<PHINode>(&instruction);
  RecurrenceDescriptor reduction;
  InductionDescriptor induction;
  if (RecurrenceDescriptor::isReductionPHI(phi, &body.loop, reduction))
    return !reduction.getExactFPMathInst();
  if (InductionDescriptor::isFPInductionPHI(phi, &body.loop, &body.evolution,
                                            induction))
    return !induction.getExactFPMathInst();
  return body.isCounter(instruction) ||
         RecurrenceDescriptor::isFixedOrderRecurrence(
             phi, &body.loop,
             &body.analyses.getResult<DominatorTreeAnalysis>(function));
}

static bool isForLLVM(const Body &body, int64_t stepLimit = widestStride) {
  if (!body.loop.isInnermost())
    return false;
  return all_of(body.instructions,
                [&](Instruction *each) {
                  return llvmWidens(*each, body, stepLimit);
                }) &&
         body.analyses
             .getResult<LoopAccessAnalysis>(*body.blocks.front()->getParent())
             .getInfo(body.loop)
             .canVectorizeMemory();
}

/// A loop pragma has the last word. `vectorize(disable)` is a width of 1.
static bool isOpen(Loop *loop) {
  return hasVectorizeTransformation(loop) == TM_Unspecified &&
         !findOptionMDForLoop(loop, "llvm.loop.vectorize.width") &&
         !getBooleanLoopAttribute(loop, stagedProperty);
}

/// Inner loops that are fine as they are, and have no need of this one's lanes.
static bool takesOverInnerLoop(const Body &body, const Plan &plan) {
  return any_of(plan.calls, [&](Instruction *call) {
    Loop *inner = body.innerLoopOf(*call);
    if (!inner)
      return false;
    std::optional<Body> own = Body::of(*inner, body.analyses);
    return !isOpen(inner) || (own && isForLLVM(*own, 1));
  });
}

static bool trySplitting(Loop &loop, TargetAttr target,
                         const FlushingSimd &simd,
                         FunctionAnalysisManager &analyses, OnSplit onSplit) {
  std::optional<Body> body = Body::of(loop, analyses);
  if (!body || isForLLVM(*body))
    return false;
  std::optional<Plan> plan = Plan::of(*body, simd);
  if (!plan || takesOverInnerLoop(*body, *plan))
    return false;
  InFlight shape = vectorsInFlight(plan->calls, target, analyses);
  unsigned lanes = shape.vectors * shape.lanes;
  unsigned trips = body->evolution.getSmallConstantMaxTripCount(&loop);
  if (trips)
    lanes = bit_ceil(std::min(lanes, trips));
  Widths widths = widthsFor(*body, *plan, lanes, shape.lanes);
  if (shape.lanes < 2 ||
      (trips && trips < fewestIterations(*body, *plan, widths)))
    return false;

  onSplit(loop, plan->calls, std::min(lanes, shape.lanes));
  addStringMetadataToLoop(&loop, stagedProperty, 1);
  addStringMetadataToLoop(&loop, "llvm.loop.isvectorized", 1);
  emitStages(*body, *plan, widths);
  return true;
}

static void putLoopsInForm(Function &function,
                           FunctionAnalysisManager &analyses) {
  FunctionPassManager forms;
  forms.addPass(LoopSimplifyPass());
  forms.addPass(LCSSAPass());
  forms.run(function, analyses);
}

/// Nests of two loops lie apart, so the edit of one misleads no other.
static void joinRowsOfMath(Function &function,
                           FunctionAnalysisManager &analyses) {
  bool changed = false;
  for (Loop *loop :
       analyses.getResult<LoopAnalysis>(function).getLoopsInPreorder())
    if (isOpen(loop) && all_of(*loop, isOpen) && hasMath(loop))
      changed |= joinRows(*loop, analyses);
  if (!changed)
    return;
  analyses.invalidate(function, PreservedAnalyses::none());
  // The old counters would keep the loops from being vectorized.
  analyses.invalidate(function, ADCEPass().run(function, analyses));
  putLoopsInForm(function, analyses);
}

static bool splitOneLoop(Function &function, TargetAttr target,
                         const FlushingSimd &simd,
                         FunctionAnalysisManager &analyses, OnSplit onSplit) {
  putLoopsInForm(function, analyses);
  // Outer loops come first: side by side, their iterations hide a sum's chain.
  for (Loop *loop :
       analyses.getResult<LoopAnalysis>(function).getLoopsInPreorder()) {
    if (isOpen(loop) && hasMath(loop) &&
        trySplitting(*loop, target, simd, analyses, onSplit)) {
      analyses.invalidate(function, PreservedAnalyses::none());
      return true;
    }
  }
  return false;
}

/// The copy of a small struct becomes a load and a store, whose reach is known.
static void spellOutCopies(Function &function, const LoopInfo &loops) {
  constexpr uint64_t mostBytes = 32;
  for (Instruction &each : make_early_inc_range(instructions(function))) {
    auto *copy = dyn_cast<MemTransferInst>(&each);
    auto *length = copy ? dyn_cast<ConstantInt>(copy->getLength()) : nullptr;
    if (!length || length->isZero() || length->getZExtValue() > mostBytes ||
        copy->isVolatile() || !loops.getLoopFor(copy->getParent()))
      continue;
    IRBuilder<> builder(copy);
    Type *bytes =
        FixedVectorType::get(builder.getInt8Ty(), length->getZExtValue());
    builder.CreateAlignedStore(
        builder.CreateAlignedLoad(bytes, copy->getSource(),
                                  copy->getSourceAlign().valueOrOne()),
        copy->getDest(), copy->getDestAlign().valueOrOne());
    copy->eraseFromParent();
  }
}

/// Under fast-math, LLVM refines an estimate of a reciprocal. That takes the
/// multipliers from the kernels, where AMD's fast divider stands idle.
static void preferDivision(Function &function) {
  if (function.getFnAttribute("target-cpu")
          .getValueAsString()
          .starts_with("znver") &&
      !function.hasFnAttribute("reciprocal-estimates"))
    function.addFnAttr("reciprocal-estimates", "none");
}

bool fmathc::isInstrumented(const Function &function) {
  return any_of(
      ArrayRef{Attribute::SanitizeAddress, Attribute::SanitizeHWAddress,
               Attribute::SanitizeMemory, Attribute::SanitizeThread,
               Attribute::SanitizeMemTag},
      [&](Attribute::AttrKind kind) { return function.hasFnAttribute(kind); });
}

void fmathc::reshapeMathLoops(Function &function, TargetAttr target,
                              const FlushingSimd &simd,
                              FunctionAnalysisManager &analyses,
                              OnSplit onSplit) {
  if (function.hasOptSize() || function.hasOptNone() ||
      isInstrumented(function) ||
      function.hasFnAttribute(Attribute::StrictFP) ||
      none_of(analyses.getResult<LoopAnalysis>(function), hasMath))
    return;
  spellOutCopies(function, analyses.getResult<LoopAnalysis>(function));
  preferDivision(function);
  exploitInvariants(function, target, analyses);
  analyses.invalidate(function, PreservedAnalyses::none());
  mergeAlternatives(function, analyses.getResult<LoopAnalysis>(function));
  analyses.invalidate(function, PreservedAnalyses::none());
  LoopPassManager loops;
  loops.addPass(LoopRotatePass());
  loops.addPass(LICMPass(LICMOptions()));
  loops.addPass(SimpleLoopUnswitchPass(/*NonTrivial=*/true));
  FunctionPassManager passes;
  passes.addPass(
      createFunctionToLoopPassAdaptor(std::move(loops), /*UseMemorySSA=*/true));
  passes.addPass(SimplifyCFGPass());
  passes.run(function, analyses);

  putLoopsInForm(function, analyses);
  joinRowsOfMath(function, analyses);
  freeSearchesForExtremes(function, simd, analyses);
  unsigned count = 0;
  while (count < mostSplitLoops &&
         splitOneLoop(function, target, simd, analyses, onSplit))
    ++count;
  if (count == 0)
    return;
  FunctionPassManager cleanUp;
  cleanUp.addPass(SimplifyCFGPass());
  cleanUp.addPass(InstCombinePass());
  cleanUp.addPass(createFunctionToLoopPassAdaptor(LICMPass(LICMOptions()),
                                                  /*UseMemorySSA=*/true));
  cleanUp.run(function, analyses);
}
