// Times loops against each other, and samples their error.

#ifndef FMATH_BENCH_RACE_H
#define FMATH_BENCH_RACE_H

#include "bench/Entrant.h"
#include "test/accuracy/harness/Values.h"

namespace fmath::measure {

struct Workload {
  Format format;
  std::function<Arguments(Random &)> draw;
  size_t length = 1024;
  /// In elements, from the start of a page.
  size_t misalignment = 0;
};

struct Heat {
  std::vector<Entry> entries;
  Workload workload;
};

/// A heat on the function's timed range, with each entry's worst sampled error.
/// A time for code that misses fmathc's own bound would mean nothing, so that
/// ends the process.
Heat prepareHeat(llvm::ArrayRef<Entrant> entrants, const Task &task);

/// The greatest difference between the two loops' results, in ULPs.
double worstDistance(Loop loop, Loop reference, const Workload &workload);

/// Sets each entry's time to its least in many short rounds. In a round every
/// entry of every heat takes a turn, so a passing disturbance costs none of
/// them all its rounds.
void race(llvm::MutableArrayRef<Heat> heats);

} // namespace fmath::measure

#endif
