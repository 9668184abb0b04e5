#include "test/accuracy/Samples.h"

#include "test/accuracy/Edges.h"

#include <numbers>

namespace fmath::measure {

namespace {

class Sampler {
public:
  explicit Sampler(const MathFunction &function)
      : function(function), format(function.format),
        landmarks(landmarksOf(function)) {}

  Arguments timed(Random &random) const {
    return drawTimedRange(function, random);
  }
  Arguments anyBits(Random &random) const {
    return drawAnyBits(function, random);
  }

  Arguments moderate(Random &random) const {
    return {upTo({0x1p-4, 0x1p11}, random), upTo({0x1p-4, 0x1p11}, random)};
  }
  Arguments anyScale(Random &random) const {
    Range scales = {format.epsilon / 256, 256 / format.epsilon};
    return {upTo(scales, random), upTo(scales, random)};
  }
  Arguments nearOne(Random &random) const {
    return {random.sign() * near(1, random), 0};
  }
  Arguments nearLandmark(Random &random) const {
    Arguments arguments = {random.sign() * landmark(random),
                           upTo({0x1p-4, 0x1p11}, random)};
    if (function.arity == 2 && random.below(2))
      std::swap(arguments.x, arguments.y);
    return arguments;
  }
  Arguments nearMultipleOfPi(Random &random) const {
    long double eighths =
        std::round(random.logUniform({1, 1 / format.epsilon}));
    double x = format.round(eighths * std::numbers::pi_v<long double> / 8);
    if (random.below(2))
      x += random.sign() * random.logUniform({format.epsilon, 0x1p-4});
    return {random.sign() * x, 0};
  }

  Arguments landmarkRatio(Random &random) const {
    return withRatio(landmark(random), random);
  }
  Arguments moderateRatio(Random &random) const {
    return withRatio(random.logUniform({0.1, 10}), random);
  }
  Arguments wideRatio(Random &random) const {
    return withRatio(random.logUniform({format.epsilon / 128, 1}), random);
  }
  /// Their quotient or their squares are near an end of the format's range.
  Arguments extremeSizes(Random &random) const {
    const double sizes[] = {format.smallestNormal,
                            std::sqrt(format.smallestNormal), 1,
                            std::sqrt(format.largest), format.largest};
    auto draw = [&] {
      double size = random.oneOf(sizes);
      return random.uniform({-size, size}) *
             (random.below(2) ? 1 : random.logUniform({format.epsilon, 4}));
    };
    return {draw(), draw()};
  }

  /// Results from below the subnormals to beyond overflow.
  Arguments anyPower(Random &random) const {
    return withPower(random.uniform({std::log2(format.smallest) - 4,
                                     format.maxExponent + 2.0}),
                     random);
  }
  Arguments powerAtLimit(Random &random) const {
    const double limits[] = {
        std::log2(format.smallest) - 1, std::log2(format.smallest),
        std::log2(format.smallestNormal), 1.0 * format.maxExponent};
    return withPower(random.oneOf(limits), random);
  }
  /// The exponent is odd or even, or one time in four fractional.
  Arguments negativeBase(Random &random) const {
    auto [x, y] = anyPower(random);
    return {-x, random.below(4) == 0 ? y : std::round(y)};
  }

private:
  /// Uniform up to a size from `scales`; mostly positive if the timed range is.
  double upTo(Range scales, Random &random) const {
    double size = random.logUniform(scales);
    return random.uniform({function.timedX.from > 0 ? -size / 8 : -size, size});
  }

  double near(double point, Random &random) const {
    double distance = random.below(2) ? random.logUniform({format.epsilon, 0.5})
                                      : random.uniform({0, 0.0625});
    return point * (1 + random.sign() * distance);
  }
  double landmark(Random &random) const {
    return near(random.oneOf(landmarks), random);
  }

  /// Of any size and signs, in either order.
  Arguments withRatio(double ratio, Random &random) const {
    Range sizes = random.below(2) ? Range{format.smallest, format.largest}
                                  : Range{0x1p-10, 0x1p10};
    double y = random.sign() * random.logUniform(sizes);
    double x = random.sign() * y * ratio;
    return random.below(2) ? Arguments{x, y} : Arguments{y, x};
  }

  /// Subnormal, of any size, moderate, at a seam, or so near 1 that the
  /// exponent is huge.
  double base(Random &random) const {
    switch (random.below(6)) {
    case 0:
      return random.logUniform({format.smallest, format.smallestNormal});
    case 1:
      return random.logUniform({format.smallestNormal, format.largest});
    case 2:
      return random.logUniform({0.25, 4});
    case 3:
      return landmark(random);
    default:
      return near(1, random);
    }
  }

  Arguments withPower(double log2Result, Random &random) const {
    double x = format.round(base(random));
    return {x, log2Result / std::log2(x)};
  }

  MathFunction function;
  Format format;
  std::vector<double> landmarks;
};

} // namespace

std::vector<Draw> distributionsFor(const MathFunction &function) {
  std::vector<Draw> draws;
  auto add = [&, sampler = Sampler(function)](auto... members) {
    (draws.emplace_back(std::bind_front(members, sampler)), ...);
  };
  add(&Sampler::timed, &Sampler::anyBits, &Sampler::moderate,
      &Sampler::anyScale, &Sampler::nearLandmark);
  if (function.arity == 1)
    add(function.isPeriodic() ? &Sampler::nearMultipleOfPi : &Sampler::nearOne);
  else if (function.math == "pow")
    add(&Sampler::anyPower, &Sampler::anyPower, &Sampler::powerAtLimit,
        &Sampler::negativeBase);
  else
    add(&Sampler::landmarkRatio, &Sampler::moderateRatio, &Sampler::wideRatio,
        &Sampler::extremeSizes);
  return draws;
}

} // namespace fmath::measure
