// The bar chart of the speed-ups over the best peer.

#ifndef FMATH_BENCH_CHART_H
#define FMATH_BENCH_CHART_H

#include "test/accuracy/harness/Functions.h"

namespace fmath::measure {

struct SpeedUp {
  const MathFunction *function;
  double bound;
  double ratio;
};

/// A panel for each format, a row for each function, a bar for each bound.
void drawChart(llvm::ArrayRef<SpeedUp> speedUps, llvm::StringRef title,
               llvm::StringRef path);

} // namespace fmath::measure

#endif
