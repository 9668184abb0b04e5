#include "test/accuracy/harness/Values.h"

namespace fmath::measure {

std::array<double, 16> specialValues(const Format &format) {
  using Limits = std::numeric_limits<double>;
  std::array<double, 16> values = {0,
                                   format.smallest,
                                   format.smallestNormal - format.smallest,
                                   format.smallestNormal,
                                   format.largest,
                                   Limits::infinity(),
                                   Limits::quiet_NaN(),
                                   Limits::signaling_NaN()};
  for (size_t half = values.size() / 2, i = 0; i < half; ++i)
    values[half + i] = -values[i];
  return values;
}

/// In a wider type, or the results near zero would end in zero bits.
double Random::uniform(Range range) {
  long double fraction = static_cast<long double>(engine()) * 0x1p-64L;
  long double from = range.from;
  return static_cast<double>(from + fraction * (range.to - from));
}

double Random::logUniform(Range range) {
  double rough =
      std::exp2(uniform({std::log2(range.from), std::log2(range.to)}));
  // The exponent was rounded, which leaves gaps between the results.
  return rough * uniform({1 - 0x1p-40, 1});
}

Arguments drawTimedRange(const MathFunction &function, Random &random) {
  return {random.uniform(function.timedX), random.uniform(function.timedY)};
}

Arguments drawAnyBits(const MathFunction &function, Random &random) {
  return {random.anyBits(function.format), random.anyBits(function.format)};
}

} // namespace fmath::measure
