#include "lowering/LLVM/FlushingSimd.h"

#include "lowering/LLVM/Marker.h"
#include "lowering/LLVM/Target.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace fmathc;

FlushingSimd::FlushingSimd(bool keepsSubnormals)
    : keepsSubnormals(keepsSubnormals) {}

FlushingSimd::~FlushingSimd() = default;

static bool flushes(const Function &function) {
  const Triple &triple = function.getParent()->getTargetTriple();
  return (triple.isARM() || triple.isThumb()) &&
         bitEnumContainsAll(featuresOf(function), Features::flushing_simd);
}

/// Moves, selects and changes of sign copy bits, and no such unit has doubles.
static bool wouldFlush(const Instruction &instruction) {
  if (!isa<BinaryOperator, FCmpInst, IntrinsicInst>(instruction) &&
      !callsAnyMarker(instruction))
    return false;
  if (const auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction))
    if (is_contained(
            {Intrinsic::fabs, Intrinsic::copysign, Intrinsic::is_fpclass},
            intrinsic->getIntrinsicID()))
      return false;
  Type *type = instruction.getOperand(0)->getType();
  return type->isFloatTy() || type->isHalfTy();
}

/// These flags are -funsafe-math-optimizations, the part of fast-math that also
/// makes a program start with flushing on.
static bool hasUnsafeMath(const Instruction &instruction) {
  return isa<FPMathOperator>(instruction) && instruction.hasAllowReassoc() &&
         instruction.hasAllowReciprocal() && instruction.hasApproxFunc() &&
         instruction.hasNoSignedZeros();
}

static bool isRefusedByLLVM(const Instruction &instruction) {
  return isa<BinaryOperator, CallInst>(instruction) &&
         instruction.getType()->isFloatingPointTy() && !instruction.isFast();
}

bool FlushingSimd::forbids(const Instruction &instruction) const {
  const Function &function = *instruction.getFunction();
  return wouldFlush(instruction) &&
         (keepsSubnormals || !hasUnsafeMath(instruction)) &&
         function.getDenormalMode(APFloat::IEEEsingle()) !=
             DenormalMode::getPreserveSign() &&
         flushes(function);
}

bool FlushingSimd::needsOpening(const Function &function) const {
  return flushes(function) &&
         any_of(instructions(function), [&](const Instruction &each) {
           return wouldFlush(each) && isRefusedByLLVM(each) && !forbids(each);
         });
}

static void forbidVectorizing(Loop &loop) {
  LLVMContext &context = loop.getHeader()->getContext();
  MDNode *never = MDNode::get(
      context, {MDString::get(context, "llvm.loop.vectorize.enable"),
                ConstantAsMetadata::get(ConstantInt::getFalse(context))});
  loop.setLoopID(makePostTransformationMetadata(
      context, loop.getLoopID(),
      {"llvm.loop.vectorize.", "llvm.loop.interleave."}, never));
}

bool FlushingSimd::restrictLoops(Function &function,
                                 FunctionAnalysisManager &analyses) const {
  if (!flushes(function) || function.hasOptNone())
    return false;
  bool changed = false;
  bool llvmRefuses =
      !needsOpening(function) && analyses.getResult<TargetIRAnalysis>(function)
                                     .isFPVectorizationPotentiallyUnsafe();
  for (Loop *loop :
       analyses.getResult<LoopAnalysis>(function).getLoopsInPreorder()) {
    SmallVector<const Instruction *> forbidden;
    if (loop->isInnermost())
      for (const BasicBlock *block : loop->blocks())
        copy_if(make_pointer_range(*block), std::back_inserter(forbidden),
                [&](const Instruction *each) { return forbids(*each); });
    if (forbidden.empty())
      continue;
    // Where LLVM comes to the same end, the object stays Clang's.
    if (llvmRefuses && !(hasVectorizeTransformation(loop) & TM_Enable) &&
        any_of(make_pointee_range(forbidden), isRefusedByLLVM))
      continue;
    forbidVectorizing(*loop);
    changed = true;
  }
  return changed;
}

void FlushingSimd::openVectorUnit(Function &function,
                                  FunctionAnalysisManager &analyses) {
  if (!flushes(function))
    return;
  TargetTransformInfo &costs = analyses.getResult<TargetIRAnalysis>(function);
  if (!needsOpening(function)) {
    if (costs.isFPVectorizationPotentiallyUnsafe())
      closed.insert(&function);
    return;
  }
  // LLVM's cost model for ARM has the rule built in, except for Apple's
  // systems. Theirs prices everything alike, and reads the CPU from the
  // function.
  if (!lenientMachine) {
    Triple triple(function.getParent()->getTargetTriple().getArchName(),
                  "apple", "ios");
    std::string error;
    lenientMachine.reset(
        TargetRegistry::lookupTarget(triple, error)
            ->createTargetMachine(triple, "", "", {}, std::nullopt));
  }
  costs = lenientMachine->getTargetTransformInfo(function);
}

bool FlushingSimd::forbidsSlp(const Function &function) const {
  bool llvmRefuses = closed.contains(&function);
  // A group is two or more operations in one block.
  return flushes(function) && any_of(function, [&](const BasicBlock &block) {
           return count_if(block, [&](const Instruction &each) {
                    return forbids(each) &&
                           !(llvmRefuses && isRefusedByLLVM(each));
                  }) > 1;
         });
}

bool FlushingSimd::expandMinAndMax(Function &function) const {
  if (!flushes(function))
    return false;
  bool changed = false;
  for (Instruction &instruction :
       make_early_inc_range(instructions(function))) {
    auto *call = dyn_cast<IntrinsicInst>(&instruction);
    if (!call ||
        !is_contained({Intrinsic::minnum, Intrinsic::maxnum},
                      call->getIntrinsicID()) ||
        !forbids(*call))
      continue;
    // One that has to deal with NaN becomes a call to libm.
    if (!call->hasNoNaNs() && !all_of(call->args(), [&](Value *side) {
          return isKnownNeverNaN(side, function.getDataLayout());
        }))
      continue;
    IRBuilder<> builder(call);
    Value *left = call->getArgOperand(0);
    Value *right = call->getArgOperand(1);
    Value *takesLeft = builder.CreateFCmp(
        call->getIntrinsicID() == Intrinsic::minnum ? CmpInst::FCMP_OLT
                                                    : CmpInst::FCMP_OGT,
        left, right);
    call->replaceAllUsesWith(
        builder.CreateSelect(builder.CreateFreeze(takesLeft), left, right));
    call->eraseFromParent();
    changed = true;
  }
  return changed;
}
