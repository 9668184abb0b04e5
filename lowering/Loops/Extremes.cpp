#include "lowering/Loops/Extremes.h"

#include "lowering/LLVM/FlushingSimd.h"
#include "lowering/LLVM/Marker.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace fmathc;

namespace {
struct Search {
  Loop *loop;
  /// After the loop, and in it.
  PHINode *result, *best;
  SelectInst *choice;
  /// How the choice's first value must compare with `best` to replace it.
  CmpInst::Predicate predicate;
};
} // namespace

/// The loop must do nothing else, since it may run twice.
static bool onlyReads(const Loop &loop) {
  return loop.getNumBlocks() == 1 &&
         none_of(*loop.getHeader(), [](Instruction &each) {
           return each.mayHaveSideEffects() || callsAnyMarker(each);
         });
}

static std::optional<Search> asSearch(Loop &loop) {
  BasicBlock *exit = loop.getExitBlock();
  if (!exit || !loop.isLoopSimplifyForm() || !onlyReads(loop) ||
      hasVectorizeTransformation(&loop) != TM_Unspecified ||
      !hasSingleElement(exit->phis()))
    return std::nullopt;
  PHINode &result = *exit->phis().begin();
  auto *choice = dyn_cast<SelectInst>(result.getIncomingValue(0));
  auto *best = choice ? dyn_cast<PHINode>(choice->getFalseValue()) : nullptr;
  if (!best || best->getParent() != loop.getHeader() ||
      !(best->getType()->isFloatTy() || best->getType()->isDoubleTy()) ||
      best->getIncomingValueForBlock(loop.getHeader()) != choice ||
      !best->hasNUses(2) || !choice->hasNUses(2))
    return std::nullopt;
  auto *test = dyn_cast<FCmpInst>(choice->getCondition());
  if (!test || !test->hasOneUse() || !is_contained(test->operands(), best) ||
      !is_contained(test->operands(), choice->getTrueValue()))
    return std::nullopt;
  CmpInst::Predicate predicate = test->getOperand(1) == best
                                     ? test->getPredicate()
                                     : test->getSwappedPredicate();
  if (!is_contained({CmpInst::FCMP_OGT, CmpInst::FCMP_OGE, CmpInst::FCMP_OLT,
                     CmpInst::FCMP_OLE},
                    predicate))
    return std::nullopt;
  return Search{&loop, &result, best, choice, predicate};
}

static void putFreeSearchFirst(const Search &search) {
  BasicBlock *body = search.loop->getHeader();
  BasicBlock *before = search.loop->getLoopPreheader();
  BasicBlock *exit = search.result->getParent();
  Function *function = body->getParent();
  IRBuilder<> builder(before->getTerminator());
  Value *start =
      builder.CreateFreeze(search.best->getIncomingValueForBlock(before));
  Value *zero = ConstantFP::getZero(start->getType());
  Value *isOrdered = builder.CreateFCmpORD(start, start);
  Value *number = builder.CreateSelect(isOrdered, start, zero);

  ValueToValueMapTy copies;
  BasicBlock *free = CloneBasicBlock(body, copies, "", function);
  BasicBlock *check =
      BasicBlock::Create(function->getContext(), "", function, body);
  free->moveBefore(check);
  copies[body] = free;
  copies[exit] = check;
  remapInstructionsInBlocks(free, copies);
  before->getTerminator()->replaceSuccessorWith(body, free);
  body->replacePhiUsesWith(before, check);

  auto *best = cast<PHINode>(copies[search.best]);
  auto *choice = cast<SelectInst>(copies[search.choice]);
  best->setIncomingValueForBlock(before, number);
  builder.SetInsertPoint(choice);
  // What does not beat the start, NaN included, counts as the start. A freeze
  // of the result would make LLVM drop the flags below.
  Value *value = builder.CreateFreeze(choice->getTrueValue());
  value = builder.CreateSelect(
      builder.CreateFCmp(search.predicate, value, number), value, number);
  bool isMaximum =
      is_contained({CmpInst::FCMP_OGT, CmpInst::FCMP_OGE}, search.predicate);
  FastMathFlags flags;
  flags.setNoNaNs();
  flags.setNoSignedZeros();
  Value *found = builder.CreateBinaryIntrinsic(
      isMaximum ? Intrinsic::maxnum : Intrinsic::minnum, best, value, flags);
  choice->replaceAllUsesWith(found);
  RecursivelyDeleteTriviallyDeadInstructions(choice);

  builder.SetInsertPoint(check);
  builder.CreateCondBr(
      builder.CreateAnd(isOrdered, builder.CreateFCmpUNE(found, zero)), exit,
      body);
  search.result->addIncoming(found, check);
}

void fmathc::freeSearchesForExtremes(Function &function,
                                     const FlushingSimd &simd,
                                     FunctionAnalysisManager &analyses) {
  // Below this, the scalar search is done before the lanes are joined.
  constexpr unsigned fewestTrips = 16;
  SmallVector<Search> searches;
  auto &evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
  for (Loop *loop :
       analyses.getResult<LoopAnalysis>(function).getLoopsInPreorder()) {
    std::optional<Search> search = asSearch(*loop);
    if (!search ||
        simd.forbids(*cast<Instruction>(search->choice->getCondition())) ||
        !evolution.hasLoopInvariantBackedgeTakenCount(loop))
      continue;
    if (unsigned trips = evolution.getSmallConstantMaxTripCount(loop);
        trips == 0 || trips >= fewestTrips)
      searches.push_back(*search);
  }
  for (const Search &search : searches)
    putFreeSearchFirst(search);
  if (!searches.empty())
    analyses.invalidate(function, PreservedAnalyses::none());
}
