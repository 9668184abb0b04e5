// Vector units that treat subnormals as zero, such as ARMv7's NEON. A scalar
// float operation moves onto one exactly when it is permitted to flush.
//
// LLVM's own rule is different: it wants every fast-math flag, overlooks
// comparisons, and yields to loop pragmas. Vector code that the user wrote is
// never touched.

#ifndef FMATHC_LOWERING_LLVM_FLUSHINGSIMD_H
#define FMATHC_LOWERING_LLVM_FLUSHINGSIMD_H

#include "llvm/IR/PassManager.h"

namespace llvm {
class Instruction;
class TargetMachine;
} // namespace llvm

namespace fmathc {

class FlushingSimd {
public:
  /// `keepsSubnormals`: the user asked for them, so fast-math permits nothing.
  explicit FlushingSimd(bool keepsSubnormals);
  ~FlushingSimd();

  /// Whether `instruction` must stay off its target's vector unit.
  bool forbids(const llvm::Instruction &instruction) const;

  /// Keeps the loop vectorizer off loops with a forbidden operation. Returns
  /// whether `function` changed.
  bool restrictLoops(llvm::Function &function,
                     llvm::FunctionAnalysisManager &analyses) const;

  /// Lifts LLVM's own rule for `function`, if it has permitted operations.
  /// This lasts until its analyses are cleared.
  void openVectorUnit(llvm::Function &function,
                      llvm::FunctionAnalysisManager &analyses);

  /// Whether the SLP vectorizer might group forbidden operations.
  bool forbidsSlp(const llvm::Function &function) const;

  /// ARMv7 has no scalar min or max, so the back end would borrow NEON's. This
  /// turns the forbidden ones into selects. Returns whether there were any.
  bool expandMinAndMax(llvm::Function &function) const;

private:
  bool needsOpening(const llvm::Function &function) const;

  bool keepsSubnormals;
  std::unique_ptr<llvm::TargetMachine> lenientMachine;
  /// The functions for which LLVM's own rule still holds.
  llvm::SmallPtrSet<const llvm::Function *, 8> closed;
};

} // namespace fmathc

#endif // FMATHC_LOWERING_LLVM_FLUSHINGSIMD_H
