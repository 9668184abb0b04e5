#include "lowering/Loops/Invariants.h"

#include "lowering/LLVM/Marker.h"
#include "lowering/Transforms/KernelChoice.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace fmathc;

/// It gives the same bits as the whole kernel, with no branch on the base.
constexpr StringLiteral ordinaryBase = "normal";

static void hoist(CallInst &call, LoopInfo &loops) {
  bool changed = false;
  for (Loop *loop = loops.getLoopFor(call.getParent());
       loop && loop->getLoopPreheader() &&
       all_of(call.args(),
              [&](Value *argument) {
                return loop->makeLoopInvariant(argument, changed);
              });
       loop = loop->getParentLoop()) {
    call.moveBefore(loop->getLoopPreheader()->getTerminator()->getIterator());
    call.dropUBImplyingAttrsAndMetadata();
  }
}

static void splitOnBase(CallInst &call, Marker marker) {
  IRBuilder<> builder(&call);
  Value *isOrdinary = builder.createIsFPClass(
      builder.CreateFreeze(call.getArgOperand(0)), fcPosNormal);
  Instruction *ordinary = nullptr;
  Instruction *other = nullptr;
  SplitBlockAndInsertIfThenElse(isOrdinary, call.getIterator(), &ordinary,
                                &other);
  builder.SetInsertPoint(&call);
  PHINode *result = builder.CreatePHI(call.getType(), 2);
  call.replaceAllUsesWith(result);
  call.moveBefore(other->getIterator());
  auto *cut = cast<CallInst>(call.clone());
  cut->insertBefore(ordinary->getIterator());
  marker.cut = ordinaryBase;
  cut->setCalledFunction(&marker.declare(*call.getModule(), call.getType()));
  result->addIncoming(cut, cut->getParent());
  result->addIncoming(&call, call.getParent());
}

void fmathc::exploitInvariants(Function &function, TargetAttr target,
                               FunctionAnalysisManager &analyses) {
  LoopInfo &loops = analyses.getResult<LoopAnalysis>(function);
  SmallVector<std::pair<CallInst *, Marker>> calls, powers;
  for (Instruction &each : instructions(function))
    if (std::optional<Marker> marker = Marker::calledBy(each))
      calls.emplace_back(cast<CallInst>(&each), *marker);
  for (auto [call, marker] : calls) {
    hoist(*call, loops);
    Loop *loop = loops.getLoopFor(call->getParent());
    Value *base = call->getArgOperand(0);
    if (loop && marker.function.math->name == "pow" && marker.cut.empty() &&
        !base->getType()->isVectorTy() && loop->isLoopInvariant(base) &&
        findKernel(marker.function, marker.ulp, target, ordinaryBase))
      powers.emplace_back(call, marker);
  }
  for (auto [call, marker] : powers)
    splitOnBase(*call, marker);
}
