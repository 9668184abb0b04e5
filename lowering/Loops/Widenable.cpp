#include "lowering/Loops/Widenable.h"

#include "lowering/LLVM/Marker.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace fmathc;

/// A column is a copy, so it adds to the object's size.
constexpr unsigned longestColumn = 4096;

static bool fitsLane(const Value *value) {
  Type *type = value->getType();
  return type->isFloatTy() || type->isDoubleTy() ||
         (type->isIntegerTy() &&
          is_contained({1U, 8U, 16U, 32U, 64U}, type->getIntegerBitWidth()));
}

bool fmathc::isWidenable(const Instruction &instruction) {
  if (instruction.isTerminator())
    return true;
  if (!fitsLane(&instruction))
    return false;
  if (isa<PHINode>(instruction) || callsAnyMarker(instruction))
    return true;
  if (!isSafeToSpeculativelyExecute(&instruction))
    return false;
  if (const auto *call = dyn_cast<IntrinsicInst>(&instruction))
    return isTriviallyVectorizable(call->getIntrinsicID()) &&
           all_of(call->args(), [&](const Use &argument) {
             return fitsLane(argument) && !isVectorIntrinsicWithScalarOpAtArg(
                                              call->getIntrinsicID(),
                                              argument.getOperandNo(), nullptr);
           });
  return isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst,
             FreezeInst>(instruction) &&
         all_of(instruction.operand_values(), fitsLane);
}

SmallPtrSet<Instruction *, 16> fmathc::uniformIn(const Loop &inner,
                                                 const Loop &outer) {
  SmallPtrSet<Instruction *, 16> uniform;
  SmallVector<Instruction *> varying;
  for (BasicBlock *block : inner.blocks()) {
    for (Instruction &each : *block) {
      bool takesVarying = any_of(each.operand_values(), [&](Value *operand) {
        return inner.isLoopInvariant(operand) &&
               !outer.isLoopInvariant(operand);
      });
      if (takesVarying || (isa<PHINode>(each) && block != inner.getHeader()))
        varying.push_back(&each);
      else
        uniform.insert(&each);
    }
  }
  while (!varying.empty())
    for (User *user : varying.pop_back_val()->users())
      if (uniform.erase(cast<Instruction>(user)))
        varying.push_back(cast<Instruction>(user));
  return uniform;
}

bool fmathc::isWidenable(const Loop &inner, const Body &body) {
  auto uniform = uniformIn(inner, body.loop);
  auto &dominators = body.analyses.getResult<DominatorTreeAnalysis>(
      *inner.getHeader()->getParent());
  SmallVector<BasicBlock *> exiting;
  inner.getExitingBlocks(exiting);
  return all_of(body.instructions, [&](Instruction *each) {
    if (body.innerLoopOf(*each) != &inner || isWidenable(*each))
      return true;
    // It runs once for all lanes, so some lane must be sure to reach it.
    return uniform.contains(each) && !each->mayHaveSideEffects() &&
           (isa<PHINode>(each) || all_of(exiting, [&](BasicBlock *block) {
              return dominators.dominates(each->getParent(), block);
            }));
  });
}

SmallVector<Constant *, 0> fmathc::columnOf(Instruction &load,
                                            const Body &body) {
  if (!isa<LoadInst>(load) || !fitsLane(&load) ||
      load.getType()->isIntegerTy(1))
    return {};
  ScalarEvolution &evolution = body.evolution;
  const SCEVAddRecExpr *address = body.progressionOf(load.getOperand(0));
  unsigned count = evolution.getSmallConstantMaxTripCount(&body.loop);
  if (!address || count > longestColumn)
    return {};
  const auto *base = dyn_cast<SCEVUnknown>(evolution.getPointerBase(address));
  auto *table = base ? dyn_cast<GlobalVariable>(base->getValue()) : nullptr;
  const auto *start =
      dyn_cast<SCEVConstant>(evolution.removePointerBase(address->getStart()));
  const auto *step = dyn_cast<SCEVConstant>(address->getOperand(1));
  if (!table || !table->isConstant() || !table->hasDefinitiveInitializer() ||
      !start || !step)
    return {};
  SmallVector<Constant *, 0> column;
  for (unsigned row : seq(count)) {
    Constant *entry = ConstantFoldLoadFromConst(
        table->getInitializer(), load.getType(),
        start->getAPInt() + step->getAPInt() * row, load.getDataLayout());
    if (!isa_and_present<ConstantInt, ConstantFP>(entry))
      return {};
    column.push_back(entry);
  }
  return column;
}
