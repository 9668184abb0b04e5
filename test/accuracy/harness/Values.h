// Arguments to measure on.

#ifndef FMATH_TEST_ACCURACY_HARNESS_VALUES_H
#define FMATH_TEST_ACCURACY_HARNESS_VALUES_H

#include "test/accuracy/harness/Functions.h"

#include <array>
#include <random>

namespace fmath::measure {

/// Zeros, infinities, NaNs and the ends of the subnormal and normal ranges.
std::array<double, 16> specialValues(const Format &format);

class Random {
public:
  explicit Random(uint64_t seed) : engine(seed) {}

  uint64_t below(uint64_t limit) { return engine() % limit; }
  template <typename Values>
  auto oneOf(const Values &values) {
    return values[below(std::size(values))];
  }
  double uniform(Range range);
  /// Every binade of the (positive) range is as likely as the next.
  double logUniform(Range range);
  double sign() { return below(2) ? 1 : -1; }
  double anyBits(const Format &format) { return format.ofBits(engine()); }
  double special(const Format &format) { return oneOf(specialValues(format)); }

private:
  std::mt19937_64 engine;
};

/// The arguments are yet to be rounded to the function's format.
using Distribution = Arguments (*)(const MathFunction &, Random &);

/// Uniform on the ranges that the function's row gives.
Arguments drawTimedRange(const MathFunction &function, Random &random);
Arguments drawAnyBits(const MathFunction &function, Random &random);

} // namespace fmath::measure

#endif
