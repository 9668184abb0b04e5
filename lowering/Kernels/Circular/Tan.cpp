// With D = r / tan r for an r in [-pi/4, pi/4], the tangent of r + k * pi/2 is
// r / D for an even k and -D / r for an odd one. Unlike sine over cosine, this
// leaves one side of the division free of rounding errors.

#include "lowering/Kernels/Circular/AngleReduction.h"
#include "lowering/Kernels/Circular/SineSeries.h"
#include "lowering/Kernels/Kernel.h"

using namespace fmathc;

namespace {
#include "lowering/Kernels/Circular/Tan.inc"
} // namespace

template <typename T, Precision Of, auto &Series>
static Lanes<T> tangent(const Lanes<T> &x) {
  AngleReducer<T> reducer(Multiples::all, Of);
  Angle<T> angle = reducer.split(x);
  auto [r, square] = reducer.remainder(angle);
  Lanes<T> ratio = mulAdd(square, series(square, Series), 1);
  auto [sine, cosine] = reducer.turnIfOdd(r, ratio, angle.count);
  return sine / cosine;
}

/// A polynomial on both sides makes two short chains of one long one. With an
/// FMA, and every rounding at its worst, that is off by 3.42 ULP, at r = pi/4.
static Double rationalTangent(const Double &x) {
  AngleReducer<double> reducer(Multiples::all);
  Angle<double> angle = reducer.split(x);
  auto [r, square] = reducer.remainder(angle);
  Double below = mulAdd(square, horner(square, doubleDenominator), 1);
  Double above = sineSeries(r, square, doubleNumerator);
  auto [sine, cosine] = reducer.turnIfOdd(above, below, angle.count);
  return sine / cosine;
}

/// With one division, and without losing the sign of a zero over 1.
template <typename T>
static Lanes<T> divide(const Pair<T> &a, const Pair<T> &b) {
  Lanes<T> inverse = 1 / b.high;
  Lanes<T> quotient = a.high * inverse;
  Lanes<T> excess = residual(quotient, b.high, -a.high);
  return mulAdd(-(excess + mulAdd(quotient, b.low, -a.low)), inverse, quotient);
}

template <typename T, auto &Series>
static Lanes<T> accurateTangent(const Lanes<T> &x) {
  AngleReducer<T> reducer(Multiples::all);
  LongRemainder<T> rest = reducer.longRemainder(x, Excess::ofHighPart);
  Pair<T> r{rest.high, -rest.excess};
  auto [square, squareLow] = exactProduct(r.high, r.high);
  squareLow = mulAdd(r.high + r.high, r.low, squareLow);
  Lanes<T> sum = series(square, Series);
  Pair<T> ratio = orderedMulAdd(square, sum, 1);
  ratio.low = mulAdd(squareLow, sum, ratio.low);

  auto [sine, cosine] = reducer.turnIfOdd(r.high, ratio.high, rest.count);
  auto [sineLow, cosineLow] = reducer.turnIfOdd(r.low, ratio.low, rest.count);
  return divide<T>({sine, sineLow}, {cosine, cosineLow});
}

llvm::ArrayRef<Kernel> fmathc::tanKernels() {
  using enum Precision;
  constexpr auto looseDouble = tangent<double, loose, doubleLooseCoefficients>;
  static constexpr Kernel kernels[] = {
      // At the pole near 48039.66, a loose remainder would miss the bound.
      {.ulp = looseUlp<float>,
       .build = tangent<float, full, floatLooseCoefficients>},
      {.build = tangent<float, full, floatCoefficients>},
      {.ulp = 1,
       .needs = Features::fma,
       .vectorsInFlight = 2,
       .build = accurateTangent<float, floatCoefficients>},
      {.ulp = 1, .vectorsInFlight = 2, .build = inDouble<looseDouble, Float>},

      {.ulp = looseUlp<double>, .build = looseDouble},
      {.needs = Features::fma, .build = rationalTangent},
      {.build = tangent<double, full, doubleCoefficients>},
      {.ulp = 1,
       .vectorsInFlight = 2,
       .build = accurateTangent<double, doubleCoefficients>},
  };
  return kernels;
}

llvm::ArrayRef<double> fmathc::tanSeams() { return angleSeams(); }
