// Arguments to measure on.

#ifndef FMATH_TEST_ACCURACY_HARNESS_VALUES_H
#define FMATH_TEST_ACCURACY_HARNESS_VALUES_H

#include "test/accuracy/harness/Functions.h"

#include <random>

namespace fmath::measure {

/// Zeros, infinities, NaNs and the ends of the subnormal and normal ranges.
llvm::ArrayRef<float> specialValues();

class Random {
public:
  explicit Random(uint64_t seed) : engine(seed) {}

  size_t below(size_t limit) { return engine() % limit; }
  double uniform(Range range);
  /// Every binade of the (positive) range is as likely as the next.
  double logUniform(Range range);
  double sign() { return below(2) ? 1 : -1; }
  float anyBits();
  float special() { return specialValues()[below(specialValues().size())]; }

private:
  std::mt19937_64 engine;
};

struct Arguments {
  float x;
  float y;
};

using Distribution = Arguments (*)(const MathFunction &, Random &);

/// Uniform on the ranges that the function's row gives.
Arguments drawTimedRange(const MathFunction &function, Random &random);
Arguments drawAnyBits(const MathFunction &function, Random &random);

} // namespace fmath::measure

#endif
