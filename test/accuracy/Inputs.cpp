#include "test/accuracy/Inputs.h"

#include "test/accuracy/harness/KernelTable.h"

#include "llvm/Support/MathExtras.h"

#include <bit>
#include <cfloat>
#include <cmath>
#include <numbers>

namespace fmath::measure {

constexpr uint64_t floatCount = 1ULL << 32;
constexpr uint64_t quickSamples = 1 << 21;
constexpr uint64_t exhaustiveSamples = 100'000'000;
/// A prime, so that the sweep meets every pattern of low bits.
constexpr uint64_t quickStride = 4093;

/// The inputs at(0) to at(count - 1), repeated to fill the last block.
template <typename At>
static InputSet enumerated(uint64_t count, const At &at) {
  return {llvm::divideCeil(count, blockSize),
          [=](uint64_t index, Block &block) {
            for (size_t i = 0; i < blockSize; ++i) {
              uint64_t position = index * blockSize + i;
              block.set(i, at(position < count ? position : position % count));
            }
          }};
}

static InputSet sweep(uint32_t stride, uint32_t offset) {
  return {llvm::divideCeil(floatCount / stride, blockSize),
          [=](uint64_t index, Block &block) {
            auto bits =
                static_cast<uint32_t>(index * blockSize * stride + offset);
            for (size_t i = 0; i < blockSize; ++i, bits += stride)
              block.set(i, {std::bit_cast<float>(bits), 0});
          },
          /*isSweep=*/true};
}

/// The special values, and the floats around each point where an algorithm is
/// likely to change course.
static std::vector<float> edgeValues(const MathFunction &function) {
  std::vector<float> values = specialValues();
  auto addAround = [&](double point) {
    auto nearest = static_cast<float>(point);
    for (float value : {std::nextafter(nearest, -INFINITY), nearest,
                        std::nextafter(nearest, INFINITY)})
      values.insert(values.end(), {value, -value});
  };
  for (int exponent = FLT_MIN_EXP - FLT_MANT_DIG; exponent < FLT_MAX_EXP;
       ++exponent)
    addAround(std::ldexp(1.0, exponent));
  for (double limit : {0x1p128, 0x1p-126, 0x1p-149, 0x1p-150})
    addAround(std::log(limit));
  addAround(std::numbers::sqrt2);
  addAround(std::numbers::sqrt2 / 2);
  // pow tells odd exponents from even and fractional ones.
  for (double exponent : {1.5, 3.0, 6.0, 127.0, 149.0, 150.0})
    addAround(exponent);
  for (const Cut &cut : cutsOf(function))
    for (float end : {cut.x.lowest, cut.x.highest, cut.y.lowest, cut.y.highest})
      if (!llvm::is_contained(values, end))
        addAround(end);
  return values;
}

static InputSet edges(const MathFunction &function) {
  std::vector<float> values = edgeValues(function);
  uint64_t count = values.size();
  return enumerated(function.arity == 1 ? count : count * count,
                    [=](uint64_t i) {
                      return Arguments{values[i % count], values[i / count]};
                    });
}

/// Range reduction cancels most of the bits of these.
static InputSet multiplesOfHalfPi() {
  return enumerated(1 << 18, [](uint64_t i) {
    double multiple = static_cast<double>(i) * std::numbers::pi / 2;
    return Arguments{static_cast<float>(multiple), 0};
  });
}

/// Arguments of any magnitude and signs whose quotient is about `ratio`.
static Arguments withRatio(double ratio, Random &random) {
  double y = random.sign() * random.logUniform({FLT_TRUE_MIN, FLT_MAX});
  return {static_cast<float>(random.sign() * y * ratio), static_cast<float>(y)};
}

static Arguments drawRatioNearOne(const MathFunction &, Random &random) {
  double distance = random.logUniform({0x1p-24, 0.25});
  return withRatio(1 + random.sign() * distance, random);
}

static Arguments drawModerateRatio(const MathFunction &, Random &random) {
  return withRatio(random.logUniform({0.1, 10}), random);
}

static Arguments drawWideRatio(const MathFunction &, Random &random) {
  return withRatio(random.logUniform({0x1p-30, 0x1p30}), random);
}

/// With the exponent that takes `base` to about 2^`log2Result`.
static Arguments withPower(double base, double log2Result) {
  auto x = static_cast<float>(base);
  return {x, static_cast<float>(log2Result / std::log2(std::abs(double{x})))};
}

/// From below the subnormals to beyond overflow.
constexpr Range log2Results = {-153, 130};

/// Subnormal, of any size, moderate, or so near 1 that the exponent is huge.
static double drawBase(Random &random) {
  switch (random.below(4)) {
  case 0:
    return random.logUniform({FLT_TRUE_MIN, FLT_MIN});
  case 1:
    return random.logUniform({FLT_MIN, FLT_MAX});
  case 2:
    return random.logUniform({0.25, 4});
  default:
    return 1 + random.sign() * random.logUniform({0x1p-24, 0.25});
  }
}

static Arguments drawAnyPower(const MathFunction &, Random &random) {
  double base = drawBase(random);
  return withPower(base, random.uniform(log2Results));
}

static Arguments drawPowerAtLimit(const MathFunction &, Random &random) {
  constexpr double limits[] = {128, -126, -149, -150};
  double base = drawBase(random);
  return withPower(base, limits[random.below(std::size(limits))]);
}

/// The exponent is odd or even, or one time in four fractional.
static Arguments drawNegativeBase(const MathFunction &function,
                                  Random &random) {
  auto [x, y] = drawAnyPower(function, random);
  return {-x, random.below(4) == 0 ? y : std::round(y)};
}

static std::vector<Distribution>
distributionsFor(const MathFunction &function) {
  if (function.arity == 1)
    return {drawTimedRange, drawAnyBits};
  if (function.name == "pow")
    return {drawTimedRange, drawAnyBits, drawAnyPower, drawPowerAtLimit,
            drawNegativeBase};
  return {drawTimedRange, drawAnyBits, drawRatioNearOne, drawModerateRatio,
          drawWideRatio};
}

static InputSet samples(const MathFunction &function, uint64_t count,
                        uint64_t seed) {
  std::vector<Distribution> distributions = distributionsFor(function);
  return {llvm::divideCeil(count, blockSize),
          [=](uint64_t index, Block &block) {
            Random random(seed * floatCount + index);
            Distribution draw = distributions[index % distributions.size()];
            for (size_t i = 0; i < blockSize; ++i)
              block.set(i, draw(function, random));
          }};
}

std::vector<InputSet> quickInputs(const MathFunction &function, uint64_t seed) {
  std::vector<InputSet> sets = {edges(function),
                                samples(function, quickSamples, seed)};
  if (function.arity == 1)
    sets.insert(sets.end(),
                {sweep(quickStride, seed % quickStride), multiplesOfHalfPi()});
  return sets;
}

std::vector<InputSet> exhaustiveInputs(const MathFunction &function,
                                       uint64_t seed) {
  if (function.arity == 1)
    return {sweep(1, 0)};
  return {edges(function), samples(function, exhaustiveSamples, seed)};
}

} // namespace fmath::measure
