#include "lowering/Loops/Body.h"

#include "lowering/Loops/Trips.h"

#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace fmathc;

/// The dependences between memory accesses are found pair by pair.
constexpr size_t mostInstructions = 2000;

static bool canBeCopied(const Instruction &instruction) {
  if (instruction.isTerminator())
    return isa<BranchInst, SwitchInst>(instruction);
  if (const auto *call = dyn_cast<CallInst>(&instruction))
    return !call->cannotDuplicate() && !call->isConvergent() &&
           !call->canReturnTwice() &&
           call->getIntrinsicID() != Intrinsic::stacksave;
  return !isa<AllocaInst>(instruction) && !instruction.isAtomic() &&
         !instruction.isVolatile();
}

static bool isPlainInnerLoop(Loop *inner, ScalarEvolution &evolution) {
  return inner->isInnermost() && inner->isLoopSimplifyForm() &&
         inner->getUniqueExitBlock() &&
         (isMustProgress(inner) ||
          evolution.hasLoopInvariantBackedgeTakenCount(inner));
}

Body::Body(Loop &loop, FunctionAnalysisManager &analyses)
    : loop(loop), analyses(analyses),
      evolution(analyses.getResult<ScalarEvolutionAnalysis>(
          *loop.getHeader()->getParent())),
      postDominators(analyses.getResult<PostDominatorTreeAnalysis>(
          *loop.getHeader()->getParent())) {}

std::optional<Body> Body::of(Loop &loop, FunctionAnalysisManager &analyses) {
  Body body(loop, analyses);
  ScalarEvolution &evolution = body.evolution;
  BasicBlock *latch = loop.getLoopLatch();
  if (!isCountedBefore(loop, loop, evolution) ||
      !all_of(loop,
              [&](Loop *inner) { return isPlainInnerLoop(inner, evolution); }))
    return std::nullopt;

  LoopInfo &loops = analyses.getResult<LoopAnalysis>(*latch->getParent());
  LoopBlocksRPO order(&loop);
  order.perform(&loops);
  if (containsIrreducibleCFG<const BasicBlock *>(order, loops))
    return std::nullopt;
  for (BasicBlock *block : order) {
    if (!all_of(*block, canBeCopied) || block->hasAddressTaken() ||
        (block != latch && !loop.contains(body.joinOf(block))))
      return std::nullopt;
    body.blocks.push_back(block);
    for (Instruction &each : *block)
      if (!isa<AssumeInst, NoAliasScopeDeclInst>(each) &&
          &each != latch->getTerminator())
        body.instructions.push_back(&each);
  }
  if (body.instructions.size() > mostInstructions)
    return std::nullopt;
  for (BasicBlock *block : drop_end(body.blocks))
    for (BasicBlock *taken : successors(block))
      for (BasicBlock *guarded = taken; guarded != body.joinOf(block);
           guarded = body.joinOf(guarded))
        body.guards[guarded].push_back({block->getTerminator(), taken});
  return body;
}

BasicBlock *Body::joinOf(BasicBlock *block) const {
  return postDominators.getNode(block)->getIDom()->getBlock();
}

ArrayRef<Body::Guard> Body::guardsOf(BasicBlock *block) const {
  auto found = guards.find(block);
  return found == guards.end() ? ArrayRef<Guard>() : found->second;
}

Instructions Body::branchesFor(Instruction &instruction) const {
  Instructions branches;
  for (const Guard &guard : guardsOf(instruction.getParent()))
    branches.push_back(guard.branch);
  if (auto *phi = dyn_cast<PHINode>(&instruction); phi && !isCarried(*phi))
    for (BasicBlock *from : phi->blocks())
      branches.push_back(from->getTerminator());
  return branches;
}

Instructions Body::operandsOf(Instruction &instruction) const {
  Instructions operands;
  if (!isCounter(instruction))
    for (Value *operand : instruction.operands())
      if (!loop.isLoopInvariant(operand))
        operands.push_back(cast<Instruction>(operand));
  return operands;
}

const SCEVAddRecExpr *Body::progressionOf(Value *value) const {
  if (!evolution.isSCEVable(value->getType()))
    return nullptr;
  const auto *progression = dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(value));
  if (!progression || progression->getLoop() != &loop ||
      !progression->isAffine())
    return nullptr;
  return all_of(progression->operands(),
                [&](const SCEV *part) {
                  return isKnownBefore(part, loop, evolution);
                })
             ? progression
             : nullptr;
}

bool Body::isCarried(const Instruction &instruction) const {
  return isa<PHINode>(instruction) &&
         instruction.getParent() == loop.getHeader();
}

bool Body::isCounter(Instruction &instruction) const {
  return isCarried(instruction) && progressionOf(&instruction);
}

Loop *Body::innerLoopOf(const Instruction &instruction) const {
  for (Loop *inner : loop)
    if (inner->contains(&instruction) ||
        (isa<PHINode>(instruction) &&
         instruction.getParent() == inner->getUniqueExitBlock()))
      return inner;
  return nullptr;
}
