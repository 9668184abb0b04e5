#include "lowering/Kernels/Exponential/Expm1.h"
#include "lowering/Kernels/Exponential/Exponential.h"
#include "lowering/Kernels/Polynomial.h"
#include "lowering/Kernels/Tables.h"

using namespace fmathc;

namespace {
#include "lowering/Kernels/Exponential/Tanh.inc"
} // namespace

/// From here on, the result is 1.
template <typename T>
constexpr T saturated = isDouble<T> ? 22 : 12;

/// Write x = k * ln2/2 + r and tanh r = r / d. The addition theorem gives
/// tanh x = (g + r) / (g + d), with g = (2^k - 1) / 2 * (d + r).
/// As r < d, the quotient never passes 1. For x from -0 to `saturated`.
template <typename T>
static Lanes<T> byAddition(const Lanes<T> &x) {
  Power<T> power(x, forType<T>(floatInverseHalfLn2, doubleInverseHalfLn2), 1,
                 exponentBias<T> - 1);
  Lanes<T> r = mulAdd(power.k(), -forType<T>(floatHalfLn2, doubleHalfLn2), x);
  Lanes<T> d = horner(r * r, forType<T>(floatDivisor, doubleDivisor));
  // Negated, it is -0 for k = 0, which keeps the sign of a zero r.
  Lanes<T> growth = -(T(0.5) - power.timesTwoTo(-1));
  Lanes<T> sum = d + r;
  return mulAdd(growth, sum, r) / mulAdd(growth, sum, d);
}

template <typename T>
static Lanes<T> ofPositive(const Lanes<T> &x) {
  return byAddition(min(x, saturated<T>));
}

/// tanh x = e / (e + 2), with e = e^2x - 1. For an x that is not negative.
template <typename T>
static Lanes<T> inPairs(const Lanes<T> &x) {
  Lanes<T> clamped = min(x, saturated<T>);
  auto [power, r] = reduceToPair(clamped + clamped, exponentBias<T>);
  Pair<T> parts = expm1InParts(power, r);
  Pair<T> e = orderedSum(parts.high, parts.low);
  Pair<T> divisor = orderedSum(max(e.high, 2), min(e.high, 2));
  auto [high, low] = e / Pair<T>{divisor.high, divisor.low + e.low};
  return high + low;
}

/// The first piece adds to x itself, and the others to their value at an
/// origin.
static Float byPieces(const Float &size) {
  Float x = min(size, saturated<float>);
  Coefficients<float> row =
      lookupRow(floatPieces,
                max(bitsOf(x), bitsOf(0.0625F)) >> (fractionBits<float> - 2));
  Float t = x - row[0];
  return mulAdd(t, horner(t, llvm::drop_begin(row, 2)), min(x, row[1]));
}

/// Beyond the fitted interval the quotient stays, and the product passes 1.
template <typename T>
static Lanes<T> byQuotient(const Lanes<T> &x) {
  Lanes<T> square = min(x * x, forType<T>(floatLooseSquare, doubleLooseSquare));
  Lanes<T> quotient =
      horner(square, forType<T>(floatLooseNumerator, doubleLooseNumerator)) /
      horner(square, forType<T>(floatLooseDenominator, doubleLooseDenominator));
  return max(min(x * quotient, 1), -1);
}

llvm::ArrayRef<Kernel> fmathc::tanhKernels() {
  static constexpr Kernel kernels[] = {
      {.cut = "small",
       .domains = {Domain::within(1.001F)},
       .build =
           +[](const Float &x) { return x / horner(x * x, smallDivisor); }},
      wholeKernel<float>(Tier::Loose, byQuotient),
      {.cut = "positive",
       .domains = {Domain{0, HUGE_VAL}},
       .build = ofPositive<float>},
      {.cut = "unclamped",
       .domains = {Domain::within(saturated<float>)},
       .build = odd<byAddition<float>, float>},
      {.vectorsInFlight = 2,
       .keepsOrder = false,
       .build = odd<ofPositive<float>, float>},
      {.ulp = 1, .needs = Features::avx512, .build = odd<byPieces, float>},
      {.ulp = 1,
       .vectorsInFlight = 2,
       .keepsOrder = false,
       .build = odd<inPairs<float>, float>},
      wholeKernel<double>(Tier::Loose, byQuotient),
      wholeKernel<double>(Tier::Standard, odd<ofPositive<double>>, 4),
      wholeKernel<double>(Tier::Tight, odd<inPairs<double>>, 4),
  };
  return kernels;
}

llvm::ArrayRef<double> fmathc::tanhSeams() {
  static const std::vector<double> seams = [] {
    std::vector<double> all = seamsOfPower(doubleHalfLn2);
    llvm::erase_if(all, [](double x) { return x > saturated<double>; });
    all.insert(all.end(), {saturated<float>, saturated<double>});
    return all;
  }();
  return seams;
}
