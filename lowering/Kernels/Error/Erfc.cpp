#include "lowering/Kernels/Error/ErfTangent.h"
#include "lowering/Kernels/Exponential/Exponential.h"
#include "lowering/Kernels/Tables.h"

#include <numbers>

using namespace fmathc;

namespace {
#include "lowering/Kernels/Error/Erfc.inc"
} // namespace

/// From here on, the result rounds to zero.
template <typename T>
constexpr T vanishing = isDouble<T> ? 27.29 : 10.0625;

/// Values are kept 2^heldBack times too large, so that only the last product
/// can be subnormal.
constexpr int heldBack = 64;

/// erfc(-x) = 2 - erfc x.
template <typename T>
static Lanes<T> reflect(const Lanes<T> &x, const Lanes<T> &ofSize) {
  return select(bitsOf(x) < 0, 2 - ofSize, ofSize);
}

/// Here the exponent field of e^(-x^2) * 2^heldBack is zero, so that a larger x
/// gives zero without a slow underflow.
constexpr float fieldRunsOut = 11.5;

/// erfc x = e^(-x^2) * P(x) / Q(x).
static Float erfcByQuotient(const Float &argument) {
  Float x = min(abs(argument), fieldRunsOut);
  Float factor = x * -std::numbers::log2e_v<float>;
  Power<float> power(x, factor, stepsOf<float>(Tier::Loose),
                     exponentBias<float> + heldBack);
  Float decay = unscaledExponential<float>(
      {power, mulAdd(x, factor, -power.k())}, Base::Two, Tier::Loose);
  return reflect(argument, decay * power.timesTwoTo(heldBack) *
                               (horner(x, numerator) / horner(x, denominator)));
}

/// Within 3.5 ULP the value needs no low part, and a shorter row loads faster.
template <typename T, size_t Rows>
static std::array<Lanes<T>, 2> valueAndSlope(const T (&tangents)[Rows][3],
                                             const NearestPoint<T> &x) {
  llvm::SmallVector<T> entries;
  for (const auto &row : tangents)
    entries.append(row, row + 2);
  Packs row = lookupPacks<T>(entries, 2, x.index.pack());
  return {Lanes<T>(row[0]), Lanes<T>(row[1])};
}

/// To a float's precision, the mean is that of e^(-2t) from 0 to r * (p + r/3).
template <typename T, size_t Rows>
static Lanes<T> roughlyAlongTangent(const T (&tangents)[Rows][3],
                                    const NearestPoint<T> &x) {
  auto [value, slope] = valueAndSlope(tangents, x);
  Lanes<T> v = x.r * mulAdd(x.r, T(1) / 3, x.point);
  return mulAdd(slope * x.r,
                horner(v, forType<T>(floatMeanDecay, doubleMeanDecay)), value);
}

/// The same, with one more term in v.
static Float bendOf(const NearestPoint<float> &x) {
  Float share = mulAdd(x.r * x.point, -1.0F / 18, 1.0F / 3);
  Float v = x.r * mulAdd(x.r, share, x.point);
  return v * horner(v, meanDecayTail);
}

template <typename T, size_t Rows>
static Lanes<T> alongTangent(const T (&tangents)[Rows][3],
                             const NearestPoint<T> &x) {
  auto [value, slope, restOfValue] = lookupRow(tangents, x.index);
  return value +
         mulAdd(slope, x.r, mulAdd(slope * x.r, bendOf(x), restOfValue));
}

constexpr float firstFloatPoint = -4;
constexpr float floatStep = 0x1p-6F;

template <Tier Bound>
static Float erfcOfFloat(const Float &argument) {
  NearestPoint<float> x(min(max(argument, firstFloatPoint), vanishing<float>),
                        floatStep, firstFloatPoint);
  return (Bound == Tier::Tight ? alongTangent(floatTangents, x)
                               : roughlyAlongTangent(floatTangents, x)) *
         twoTo<float>(-heldBack);
}

constexpr double lastDoublePoint =
    (std::size(doubleTangents) - 1) * tangentStep;

/// erfc x = e^(L - x^2) / x, where L is nearly constant.
static Double farErfc(const Double &x) {
  Double inverse = 1 / x;
  Double low = hornerInHalves(inverse * inverse, farLog);
  Power<double> power(mulAdd(-x, x, farLogHigh) + low, std::numbers::log2e,
                      stepsOf<double>(Tier::Tight));
  Double k = power.k();
  Double r = residual(-x, x, mulAdd(k, -ln2High, farLogHigh)) +
             mulAdd(k, -ln2Low, low);
  auto [entry, growth] = unroundedExponential<double>({power, r}, Base::E);
  Double quotient = entry * inverse;
  Double rest = mulAdd(entry, growth, residual(-quotient, x, entry));
  return mulAdd(rest, inverse, quotient) * power.timesTwoTo(heldBack) *
         twoTo<double>(-heldBack);
}

template <Tier Bound>
static Double nearErfc(const Double &size) {
  NearestPoint<double> x(size, tangentStep);
  if (Bound == Tier::Tight)
    return alongTangent(doubleTangents, x);
  if (Bound == Tier::Loose)
    return roughlyAlongTangent(doubleTangents, x);
  auto [value, slope] = valueAndSlope(doubleTangents, x);
  Double rise = slope * x.r;
  return mulAdd(rise, bendOf(x), value + rise);
}

template <Tier Bound>
static Double erfcOfDouble(const Double &x) {
  Double near = reflect(x, nearErfc<Bound>(min(abs(x), lastDoublePoint)));
  Mask isPast = x > lastDoublePoint;
  return rarely(any(isPast), near, [&] {
    Mask isFar = isPast & (x < vanishing<double>);
    return rarely(any(isFar), select(isPast, 0, near), [&] {
      Double far = farErfc(select(isFar, x, lastDoublePoint));
      return select(isFar, far, select(isPast, 0, near));
    });
  });
}

llvm::ArrayRef<Kernel> fmathc::erfcKernels() {
  static constexpr Kernel kernels[] = {
      {.ulp = looseUlp<float>, .build = erfcByQuotient},
      {.build = erfcOfFloat<Tier::Standard>},
      {.ulp = 1, .build = erfcOfFloat<Tier::Tight>},
      {.ulp = looseUlp<double>, .build = erfcOfDouble<Tier::Loose>},
      {.build = erfcOfDouble<Tier::Standard>},
      {.ulp = 1, .build = erfcOfDouble<Tier::Tight>},
  };
  return kernels;
}

llvm::ArrayRef<double> fmathc::erfcSeams() {
  static const std::vector<double> seams = [] {
    std::vector<double> all = {vanishing<float>, vanishing<double>,
                               fieldRunsOut, lastDoublePoint};
    for (int point = 0; float(point) * floatStep < vanishing<float>; ++point)
      all.push_back((point + 0.5) * floatStep);
    for (size_t point = 0; point < std::size(doubleTangents); ++point)
      all.push_back((double(point) + 0.5) * tangentStep);
    return all;
  }();
  return seams;
}
