#include "test/accuracy/harness/Values.h"

#include <bit>
#include <cmath>
#include <limits>

namespace fmath::measure {

llvm::ArrayRef<float> specialValues() {
  static const std::vector<float> values = [] {
    using Limits = std::numeric_limits<float>;
    std::vector<float> both;
    for (float value :
         {0.0F, Limits::denorm_min(), Limits::min() - Limits::denorm_min(),
          Limits::min(), Limits::max(), Limits::infinity(), Limits::quiet_NaN(),
          Limits::signaling_NaN()})
      both.insert(both.end(), {value, -value});
    return both;
  }();
  return values;
}

double Random::uniform(Range range) {
  double fraction = static_cast<double>(engine() >> 11) * 0x1p-53;
  return range.from + fraction * (range.to - range.from);
}

double Random::logUniform(Range range) {
  return std::exp2(uniform({std::log2(range.from), std::log2(range.to)}));
}

float Random::anyBits() {
  return std::bit_cast<float>(static_cast<uint32_t>(engine()));
}

Arguments drawTimedRange(const MathFunction &function, Random &random) {
  return {static_cast<float>(random.uniform(function.timedX)),
          static_cast<float>(random.uniform(function.timedY))};
}

Arguments drawAnyBits(const MathFunction &function, Random &random) {
  return {random.anyBits(), random.anyBits()};
}

} // namespace fmath::measure
