#ifndef FMATHC_LOWERING_LOOPS_ROWS_H
#define FMATHC_LOWERING_LOOPS_ROWS_H

#include "llvm/IR/PassManager.h"

namespace llvm {
class Loop;
} // namespace llvm

namespace fmathc {

/// A few channels of a pixel or of a sample do not fill a vector. Where `outer`
/// only steps its inner loop from row to row, and the rows turn out to have no
/// gaps, this has the inner loop go through all of them at once. The accesses
/// keep their order, and no code is copied. Returns whether it changed the
/// nest; the function's analyses are then out of date.
bool joinRows(llvm::Loop &outer, llvm::FunctionAnalysisManager &analyses);

} // namespace fmathc

#endif // FMATHC_LOWERING_LOOPS_ROWS_H
