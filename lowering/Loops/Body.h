// One iteration of a loop that runs a known number of times.

#ifndef FMATHC_LOWERING_LOOPS_BODY_H
#define FMATHC_LOWERING_LOOPS_BODY_H

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/PassManager.h"

namespace llvm {
class PostDominatorTree;
class SCEVAddRecExpr;
class ScalarEvolution;
} // namespace llvm

namespace fmathc {

using Instructions = llvm::SmallVector<llvm::Instruction *, 4>;

class Body {
public:
  /// For a loop that is left only at its end, whose inner loops are innermost
  /// and end in one place, and whose code can be copied.
  static std::optional<Body> of(llvm::Loop &loop,
                                llvm::FunctionAnalysisManager &analyses);

  /// Where the paths from `block` meet again.
  llvm::BasicBlock *joinOf(llvm::BasicBlock *block) const;

  struct Guard {
    llvm::Instruction *branch;
    llvm::BasicBlock *taken;
  };
  /// A block runs if any of these edges is taken, or always if there is none.
  llvm::ArrayRef<Guard> guardsOf(llvm::BasicBlock *block) const;

  /// The branches that decide whether `instruction` runs, or what a phi gives.
  Instructions branchesFor(llvm::Instruction &instruction) const;
  /// Those of its operands that the loop computes. A counter has none.
  Instructions operandsOf(llvm::Instruction &instruction) const;

  /// start + step * iteration, if `value` is that.
  const llvm::SCEVAddRecExpr *progressionOf(llvm::Value *value) const;

  /// A phi that passes a value from one iteration to the next.
  bool isCarried(const llvm::Instruction &instruction) const;
  /// One that can be computed from the number of the iteration instead.
  bool isCounter(llvm::Instruction &instruction) const;

  /// The inner loop that `instruction` is in, or is a result of.
  llvm::Loop *innerLoopOf(const llvm::Instruction &instruction) const;

  llvm::Loop &loop;
  llvm::FunctionAnalysisManager &analyses;
  llvm::ScalarEvolution &evolution;
  /// Definitions come before their uses, but for phis.
  llvm::SmallVector<llvm::BasicBlock *> blocks;
  /// Without the closing branch and mere hints.
  llvm::SmallVector<llvm::Instruction *, 0> instructions;

private:
  Body(llvm::Loop &loop, llvm::FunctionAnalysisManager &analyses);

  llvm::PostDominatorTree &postDominators;
  llvm::DenseMap<llvm::BasicBlock *, llvm::SmallVector<Guard, 1>> guards;
};

} // namespace fmathc

#endif // FMATHC_LOWERING_LOOPS_BODY_H
