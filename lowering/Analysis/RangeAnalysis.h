// The range of each number in a function, at each of its uses.
//
// Ranges assume that the program has no undefined behaviour, and that it rounds
// to nearest. For a value that serves only one arm of a select, the range holds
// where that arm is chosen.

#ifndef FMATHC_LOWERING_ANALYSIS_RANGEANALYSIS_H
#define FMATHC_LOWERING_ANALYSIS_RANGEANALYSIS_H

#include "lowering/Analysis/Range.h"

#include "mlir/IR/Operation.h"

namespace fmathc {

class RangeAnalysis {
public:
  /// A function with more operations than this is not analyzed.
  static constexpr size_t budget = 250000;

  explicit RangeAnalysis(mlir::Operation *function);

  /// `use` must have existed when the analysis ran. Its value may since have
  /// been replaced by an equal one.
  Range at(mlir::OpOperand &use) const;

private:
  llvm::DenseMap<mlir::OpOperand *, Range> ranges;
};

} // namespace fmathc

#endif // FMATHC_LOWERING_ANALYSIS_RANGEANALYSIS_H
