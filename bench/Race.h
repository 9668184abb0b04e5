// Times loops against each other, and samples their error.

#ifndef FMATH_BENCH_RACE_H
#define FMATH_BENCH_RACE_H

#include "bench/Entrant.h"
#include "test/accuracy/harness/Values.h"

namespace fmath::measure {

struct Workload {
  size_t length = 1024;
  Distribution draw = drawTimedRange;
  /// In elements, from the start of a page.
  size_t misalignment = 0;
};

struct Heat {
  const MathFunction *function;
  std::vector<Entry> entries;
  Workload workload = {};
};

/// Sets each entry's time to its least in 40 rounds. In a round every entry of
/// every heat takes a turn, so a passing disturbance costs none of them all
/// its rounds.
void race(llvm::MutableArrayRef<Heat> heats);

/// Sets each entry's error to the worst found on the timed range.
void sampleErrors(Heat &heat);

} // namespace fmath::measure

#endif
