#include "lowering/Loops/Rows.h"

#include "lowering/Loops/Trips.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;
using namespace fmathc;

namespace {
/// An address that moves by `step` within a row, and by `pitch` between rows.
struct Walk {
  Use *address;
  const SCEV *rowStart, *pitch;
  int64_t step;
};

class Nest {
public:
  Nest(Loop &outer, Function &function, FunctionAnalysisManager &analyses)
      : outer(outer), inner(*outer.getSubLoops().front()),
        evolution(analyses.getResult<ScalarEvolutionAnalysis>(function)),
        dominators(analyses.getResult<DominatorTreeAnalysis>(function)),
        expander(evolution, "") {}

  bool tryJoining() {
    if (!isCountedBefore(outer, outer, evolution) ||
        !isCountedBefore(inner, outer, evolution) || !onlyStepsInnerLoop() ||
        !countersOnlyMakeAddresses() || walks.empty())
      return false;
    join();
    return true;
  }

private:
  bool onlyStepsInnerLoop() const {
    return inner.isInnermost() && outer.getExitBlock()->phis().empty() &&
           all_of(outer.blocks(), [&](BasicBlock *block) {
             return inner.contains(block) ||
                    ((block == outer.getLoopLatch() ||
                      block->getSingleSuccessor()) &&
                     all_of(*block, [](Instruction &each) {
                       return isa<PHINode, BranchInst>(each) ||
                              isArithmetic(each);
                     }));
           });
  }

  static bool isArithmetic(const Instruction &instruction) {
    return !instruction.mayReadOrWriteMemory() &&
           isSafeToSpeculativelyExecute(&instruction);
  }

  bool addWalk(Use &address) {
    auto *inRow = dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(address));
    if (!inRow || inRow->getLoop() != &inner || !inRow->isAffine())
      return false;
    auto *rows = dyn_cast<SCEVAddRecExpr>(inRow->getStart());
    auto *step = dyn_cast<SCEVConstant>(inRow->getOperand(1));
    if (!rows || rows->getLoop() != &outer || !rows->isAffine() || !step ||
        !isKnownBefore(rows->getOperand(0), outer, evolution) ||
        !isKnownBefore(rows->getOperand(1), outer, evolution))
      return false;
    walks.push_back(
        {&address, rows, rows->getOperand(1), step->getAPInt().getSExtValue()});
    return true;
  }

  /// Past the end of the first row, what the loops carry means nothing.
  bool countersOnlyMakeAddresses() {
    SetVector<Instruction *> moving;
    for (Loop *loop : {&outer, &inner})
      moving.insert_range(make_pointer_range(loop->getHeader()->phis()));
    for (size_t next = 0; next < moving.size(); ++next)
      for (Use &use : moving[next]->uses()) {
        auto *user = cast<Instruction>(use.getUser());
        if (isa<LoadInst, StoreInst>(user)) {
          bool isStoredValue = isa<StoreInst>(user) && use.getOperandNo() == 0;
          if (isStoredValue || !addWalk(use))
            return false;
        } else if (isArithmetic(*user) ||
                   (isa<PHINode>(user) && !inner.contains(user))) {
          moving.insert(user);
        } else if (!moving.contains(user) &&
                   user != inner.getLoopLatch()->getTerminator() &&
                   user != outer.getLoopLatch()->getTerminator()) {
          return false;
        }
      }
    return true;
  }

  Value *expand(const SCEV *value, Loop &before) {
    return expander.expandCodeFor(value, nullptr,
                                  before.getLoopPreheader()->getTerminator());
  }

  /// Returns the number of the iteration, which goes up to `count`.
  static PHINode *countTo(Loop &loop, Value *count) {
    IRBuilder<> builder(&*loop.getHeader()->begin());
    PHINode *index = builder.CreatePHI(count->getType(), 2);
    builder.SetInsertPoint(loop.getLoopLatch()->getTerminator());
    Value *next = builder.CreateAdd(index, builder.getInt64(1), "", true, true);
    index->addIncoming(builder.getInt64(0), loop.getLoopPreheader());
    index->addIncoming(next, loop.getLoopLatch());
    auto *branch = cast<BranchInst>(loop.getLoopLatch()->getTerminator());
    branch->setCondition(builder.CreateICmp(
        branch->getSuccessor(0) == loop.getHeader() ? CmpInst::ICMP_NE
                                                    : CmpInst::ICMP_EQ,
        next, count));
    return index;
  }

  void join() {
    IRBuilder<> builder(outer.getLoopPreheader()->getTerminator());
    Value *rows = emitTrips(outer, expander, builder);
    Value *length = emitTrips(inner, expander, builder);
    Value *isDense = builder.getTrue();
    SmallVector<Value *> starts;
    for (const Walk &walk : walks) {
      starts.push_back(expand(walk.rowStart, inner));
      isDense = builder.CreateAnd(
          builder.CreateICmpEQ(
              builder.CreateSExt(expand(walk.pitch, outer), length->getType()),
              builder.CreateMul(length, builder.getInt64(walk.step))),
          isDense);
    }
    isDense = builder.CreateFreeze(isDense);
    countTo(outer, builder.CreateSelect(isDense, builder.getInt64(1), rows));
    Value *index = countTo(
        inner,
        builder.CreateSelect(isDense, builder.CreateMul(rows, length), length));

    for (auto [walk, start] : zip_equal(walks, starts)) {
      auto *access = cast<Instruction>(walk.address->getUser());
      builder.SetInsertPoint(access);
      // Under a condition, the row's first element may lie outside the array.
      bool isInBounds =
          dominators.dominates(access->getParent(), inner.getLoopLatch());
      *walk.address = builder.CreatePtrAdd(
          start,
          builder.CreateMul(index, builder.getInt64(walk.step), "", false,
                            isInBounds),
          "", isInBounds ? GEPNoWrapFlags::inBounds() : GEPNoWrapFlags::none());
    }
  }

  Loop &outer, &inner;
  ScalarEvolution &evolution;
  DominatorTree &dominators;
  SCEVExpander expander;
  SmallVector<Walk> walks;
};
} // namespace

/// After `*p++` in a row, says where the next row starts in terms that
/// ScalarEvolution can follow.
static bool spellOutRowEnds(Loop &outer, Function &function,
                            FunctionAnalysisManager &analyses) {
  auto &evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
  if (none_of(outer.getHeader()->phis(), [&](PHINode &phi) {
        return phi.getType()->isPointerTy() &&
               !isa<SCEVAddRecExpr>(evolution.getSCEV(&phi));
      }))
    return false;
  SCEVExpander expander(evolution, "");
  SmallVector<WeakTrackingVH, 16> unused;
  int count = rewriteLoopExitValues(
      outer.getSubLoops().front(), &analyses.getResult<LoopAnalysis>(function),
      &analyses.getResult<TargetLibraryAnalysis>(function), &evolution,
      &analyses.getResult<TargetIRAnalysis>(function), expander,
      &analyses.getResult<DominatorTreeAnalysis>(function), AlwaysRepl, unused);
  evolution.forgetLoop(&outer);
  return count > 0;
}

bool fmathc::joinRows(Loop &outer, FunctionAnalysisManager &analyses) {
  if (outer.getSubLoops().size() != 1 ||
      !outer.getSubLoops().front()->isLoopSimplifyForm())
    return false;
  Function &function = *outer.getHeader()->getParent();
  bool changed = spellOutRowEnds(outer, function, analyses);
  return Nest(outer, function, analyses).tryJoining() || changed;
}
