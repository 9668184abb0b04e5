// hypot, as the root of a sum of squares that is scaled only where it must be.

#include "lowering/Kernels/Kernel.h"
#include "lowering/Kernels/Moderate.h"
#include "lowering/Kernels/Pair.h"
#include "lowering/Kernels/Polynomial.h"
#include "lowering/Kernels/RoughQuotient.h"

using namespace fmathc;

template <typename T>
static Lanes<T> plainSum(const Lanes<T> &x, const Lanes<T> &y) {
  return mulAdd(x, x, y * y);
}

/// long^2 + short^2, or 2 * long * short + (long - short)^2 if that square is
/// less. The square is rounded, but is at most a fifth of the sum: the root is
/// within 0.9 ULP, or 0.98 without an FMA.
template <typename T>
static Lanes<T> preciseSum(const Lanes<T> &x, const Lanes<T> &y) {
  Lanes<T> longer = max(abs(x), abs(y));
  Lanes<T> shorter = min(abs(y), abs(x));
  Lanes<T> factor = max(longer, shorter + shorter);
  Lanes<T> small = min(shorter, longer - shorter);
  if (hasFma())
    return mulAdd(longer, factor, small * small);
  Pair<T> product = exactProduct(longer, factor);
  return product.high + (product.low + small * small);
}

/// Whether the exact result rounds to infinity, if it is about that large.
/// With the sides scaled to 1 - gap and s, that is whether
/// (1 - gap)^2 + s^2 >= (1 - half)^2. Where that is close, each sum is exact.
template <typename T>
static Mask overflows(const Lanes<T> &x, const Lanes<T> &y) {
  constexpr T half = twoTo<T>(-fractionBits<T> - 2);
  auto scaled = [](const Lanes<T> &side) {
    return side * smallestNormal<T> * T(0.25);
  };
  Lanes<T> gap = T(1) - scaled(max(abs(x), abs(y)));
  Lanes<T> side = scaled(min(abs(x), abs(y)));
  Pair<T> ofGap = exactProduct(gap, gap);
  Pair<T> ofSide = exactProduct(side, side);
  Lanes<T> excess = ofSide.high - (gap - half) * T(2);
  return excess + ofGap.high + ofSide.low + ofGap.low >= half * half;
}

template <typename T>
static constexpr T nearTop = largestFinite<T> * T(0.75);

/// Settles a result that is NaN or near overflow. An infinity beats a NaN.
template <typename T>
static std::array<Lanes<T>, 3>
settleTop(const std::array<Lanes<T>, 3> &values) {
  const auto &[x, y, result] = values;
  Mask isNearTop = result > nearTop<T>;
  Mask isInfinite = equal(abs(x), T(infinity)) | equal(abs(y), T(infinity)) |
                    (isNearTop & overflows(x, y));
  return {x, y, select(isInfinite, T(infinity), min(result, largestFinite<T>))};
}

template <auto Sum, typename T>
static Lanes<T> hypotByScaling(const Lanes<T> &x, const Lanes<T> &y,
                               const Lanes<T> &sum) {
  // Enough for the least subnormal and for the largest finite number.
  constexpr int up = moderate<T> * 11 / 8, down = -moderate<T> * 9 / 8;
  Lanes<T> scale = scaleIfExtreme(sum, up, down);
  // For a power of two, the rough quotient is exact.
  Lanes<T> result =
      sqrt(Sum(x * scale, y * scale)) * roughQuotient(T(1), scale);
  return rarely(any(~(result < nearTop<T>)), result, [&] {
    return outOfLine("hypot.top", std::array{x, y, result}, settleTop<T>)[2];
  });
}

template <auto Sum, typename T>
static Lanes<T> hypotOf(const Lanes<T> &x, const Lanes<T> &y) {
  Lanes<T> sum = Sum(x, y);
  return rarely(anyIsExtreme(sum), sqrt(sum),
                [&] { return hypotByScaling<Sum>(x, y, sum); });
}

/// Within 0.64 ULP for a moderate x, and without the divider. With g near the
/// root, that is g + (x - g^2) / (g + root).
template <typename T>
static Lanes<T> rootByEstimate(const Lanes<T> &x) {
  Lanes<T> inverse = estimateInverseRoot(x);
  Lanes<T> guess = x * inverse;
  Lanes<T> step = mulAdd(-guess, guess, x) * inverse;
  if (!isDouble<T>)
    return mulAdd(step, 0.5, guess);
  // The series of 1 / (1 - e + sqrt(1 - e)). For |e| <= 2^-13, its cubic term
  // is nearest to 3/4 * 2^-26 times a linear one.
  constexpr T terms[] = {0.5, 3.0 / 8 + 35.0 / 128 * 0x3p-28, 5.0 / 16};
  return mulAdd(step, horner(mulAdd(-guess, inverse, 1), terms), guess);
}

template <typename T>
static Lanes<T> hypotByEstimate(const Lanes<T> &x, const Lanes<T> &y) {
  Lanes<T> sum = plainSum(x, y);
  Lanes<T> usual = rootByEstimate(sum);
  return rarely(anyIsExtreme(sum), usual, [&] {
    return select(equal(scaleIfExtreme(sum, 1, 1), T(1)), usual,
                  hypotByScaling<plainSum<T>>(x, y, sum));
  });
}

llvm::ArrayRef<Kernel> fmathc::hypotKernels() {
  static constexpr Kernel kernels[] = {
      {.needs = Features::avx512, .build = hypotByEstimate<float>},
      {.needs = Features::avx512, .build = hypotByEstimate<double>},
      {.vectorsInFlight = 2, .build = hypotOf<plainSum<float>, float>},
      {.ulp = 1,
       .vectorsInFlight = 2,
       .build = hypotOf<preciseSum<float>, float>},
      {.vectorsInFlight = 2, .build = hypotOf<plainSum<double>, double>},
      {.ulp = 1,
       .vectorsInFlight = 2,
       .build = hypotOf<preciseSum<double>, double>},
  };
  return kernels;
}

llvm::ArrayRef<double> fmathc::hypotSeams() { return {}; }
