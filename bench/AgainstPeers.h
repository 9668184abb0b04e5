// The tables of fmathc against every installed peer, on the timed ranges.

#ifndef FMATH_BENCH_AGAINSTPEERS_H
#define FMATH_BENCH_AGAINSTPEERS_H

#include "test/accuracy/harness/Functions.h"
#include "test/accuracy/harness/Isa.h"

namespace fmath::measure {

/// A loose tier is compared with fmathc's own 3.5 ULP. Draws a chart too,
/// unless its path is empty.
void compareWithPeers(llvm::ArrayRef<MathFunction> functions, const Isa &isa,
                      llvm::StringRef chartPath);

} // namespace fmath::measure

#endif
