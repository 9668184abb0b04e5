#include "lowering/LLVM/ExactFlags.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/SROA.h"

using namespace llvm;

/// Clang writes "false" only where a pragma takes back the command line's word.
static bool hasPreciseRegion(const Function &function) {
  return any_of(
      std::array{"no-nans-fp-math", "no-infs-fp-math"}, [&](StringRef name) {
        return function.getFnAttribute(name).getValueAsString() == "false";
      });
}

template <typename FunctionOrCall>
static void dropClassAttributes(FunctionOrCall &holder) {
  holder.removeRetAttr(Attribute::NoFPClass);
  for (unsigned index = 0; index < holder.arg_size(); ++index)
    holder.removeParamAttr(index, Attribute::NoFPClass);
}

bool fmathc::letNaNReachPreciseCode(Module &module) {
  if (none_of(module, hasPreciseRegion))
    return false;
  for (Function &function : module) {
    dropClassAttributes(function);
    for (Instruction &instruction : instructions(function)) {
      auto *call = dyn_cast<CallBase>(&instruction);
      if (!call)
        continue;
      dropClassAttributes(*call);
      // A pure function from elsewhere is math, and counts as an operation.
      const Function *callee = call->getCalledFunction();
      if (isa<FPMathOperator>(call) &&
          !(callee && callee->isDeclaration() && call->doesNotAccessMemory())) {
        call->setHasNoNaNs(false);
        call->setHasNoInfs(false);
      }
    }
  }
  return true;
}

namespace {
class IfChains {
public:
  /// Before any pass, a branch right on a comparison is from one statement.
  explicit IfChains(Function &function) {
    for (BasicBlock &block : function)
      if (FCmpInst *comparison = comparisonEnding(block))
        if (comparison->hasNoNaNs() || comparison->hasNoSignedZeros())
          flagsOfIf[&block] = comparison->getFastMathFlags();
  }

  bool empty() const { return flagsOfIf.empty(); }

  /// Only a choice among the compared values counts. Any other value may be a
  /// NaN from precise code that merely passes by.
  void flagIfSelect(PHINode &phi, const DominatorTree &dominators) {
    FastMathFlags flags = FastMathFlags::getFast();
    SmallPtrSet<Value *, 8> compared;
    DomTreeNode *join = dominators.getNode(phi.getParent());
    for (BasicBlock *from : phi.blocks()) {
      DomTreeNode *node = dominators.getNode(from);
      for (unsigned steps = 0; node != join->getIDom()->getIDom();
           node = node->getIDom()) {
        if (!node || node == join || ++steps > longestChain)
          return;
        BasicBlock *block = node->getBlock();
        if (block->getSingleSuccessor())
          continue;
        FCmpInst *comparison = comparisonEnding(*block);
        if (!comparison || !flagsOfIf.contains(block))
          return;
        flags &= flagsOfIf.at(block);
        compared.insert_range(comparison->operand_values());
      }
    }
    if (all_of(phi.incoming_values(), [&](Value *value) {
          PatternMatch::match(
              value, PatternMatch::m_FNeg(PatternMatch::m_Value(value)));
          return isa<ConstantFP>(value) || compared.contains(value) ||
                 selects.contains(value);
        })) {
      phi.setFastMathFlags(flags);
      selects.insert(&phi);
    }
  }

private:
  static constexpr unsigned longestChain = 8;

  static FCmpInst *comparisonEnding(BasicBlock &block) {
    auto *branch = dyn_cast<BranchInst>(block.getTerminator());
    return branch && branch->isConditional()
               ? dyn_cast<FCmpInst>(branch->getCondition())
               : nullptr;
  }

  DenseMap<BasicBlock *, FastMathFlags> flagsOfIf;
  SmallPtrSet<Value *, 8> selects;
};
} // namespace

bool fmathc::flagSelectsWrittenAsIf(Function &function,
                                    FunctionAnalysisManager &analyses) {
  IfChains chains(function);
  if (chains.empty() || function.hasOptNone())
    return false;
  // The pipeline would begin with these anyway. They keep the blocks.
  FunctionPassManager toRegisters;
  toRegisters.addPass(SROAPass(SROAOptions::PreserveCFG));
  toRegisters.addPass(EarlyCSEPass());
  toRegisters.run(function, analyses);

  const DominatorTree &dominators =
      analyses.getResult<DominatorTreeAnalysis>(function);
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function))
    for (PHINode &phi : block->phis())
      if (phi.getType()->isFloatingPointTy() && phi.getNumIncomingValues() > 1)
        chains.flagIfSelect(phi, dominators);
  return true;
}
