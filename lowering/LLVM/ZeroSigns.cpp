#include "lowering/LLVM/ZeroSigns.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

/// x86's min and max are selects on a strict comparison. Without NaN, the back
/// end takes them for an inclusive one too, so that is inverted.
static bool makeStrict(SelectInst &select, FCmpInst &comparison) {
  if (!comparison.hasNoNaNs() || comparison.isEquality() ||
      !(comparison.getPredicate() & CmpInst::FCMP_OEQ))
    return false;
  select.setCondition(IRBuilder<>(&select).CreateFCmpFMF(
      comparison.getInversePredicate(), comparison.getOperand(0),
      comparison.getOperand(1), &comparison));
  select.swapValues();
  select.swapProfMetadata();
  return true;
}

/// Elsewhere they put -0 below +0, and the back end takes them for a strict
/// comparison. A frozen condition hides that from it.
static bool hideComparison(SelectInst &select, FCmpInst &comparison) {
  Value *left = nullptr;
  Value *right = nullptr;
  SelectPatternResult pattern = matchSelectPattern(&select, left, right);
  if ((pattern.Flavor != SPF_FMINNUM && pattern.Flavor != SPF_FMAXNUM) ||
      pattern.NaNBehavior == SPNB_RETURNS_NAN)
    return false;
  // x > 0 ? x : 0 comes out right.
  Value *onTie = comparison.getPredicate() & CmpInst::FCMP_OEQ
                     ? select.getTrueValue()
                     : select.getFalseValue();
  if (pattern.Flavor == SPF_FMAXNUM ? match(onTie, m_PosZeroFP())
                                    : match(onTie, m_NegZeroFP()))
    return false;
  select.setCondition(IRBuilder<>(&select).CreateFreeze(&comparison));
  return true;
}

bool fmathc::keepZeroSignsOfSelects(Function &function) {
  bool isX86 = function.getParent()->getTargetTriple().isX86();
  bool changed = false;
  for (Instruction &instruction : instructions(function)) {
    auto *select = dyn_cast<SelectInst>(&instruction);
    if (!select || !select->getType()->isFPOrFPVectorTy() ||
        select->hasNoSignedZeros())
      continue;
    auto *comparison = dyn_cast<FCmpInst>(select->getCondition());
    if (!comparison || any_of(comparison->operand_values(), [](Value *side) {
          return match(side, m_NonZeroFP());
        }))
      continue;
    changed |= isX86 ? makeStrict(*select, *comparison)
                     : hideComparison(*select, *comparison);
  }
  return changed;
}
