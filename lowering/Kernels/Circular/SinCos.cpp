// Both the sine and the cosine, from those of an r in [-pi/4, pi/4].

#include "lowering/Kernels/Circular/SinCos.h"

#include "lowering/Kernels/Circular/AngleReduction.h"
#include "lowering/Kernels/Circular/SineSeries.h"
#include "lowering/Kernels/Kernel.h"

using namespace fmathc;

namespace {
#include "lowering/Kernels/Circular/SinCos.inc"

enum Half : uint8_t { sine, cosine };
} // namespace

template <Half Wanted, Precision Of, auto &Sine, auto &Cosine, typename T>
static Lanes<T> plain(const Lanes<T> &x) {
  AngleReducer<T> reducer(Multiples::all, Of);
  Angle<T> angle = reducer.split(x);
  auto [r, square] = reducer.remainder(angle);
  Lanes<T> sin = sineSeries(r, square, Sine);
  Lanes<T> cos = mulAdd(square, series(square, Cosine), 1);
  return flipSign(reducer.turnIfOdd(sin, cos, angle.count)[Wanted],
                  reducer.halfTurnSign(angle.count));
}

/// Before its last addition, each is within 0.45 ULP.
template <typename T>
static std::array<Lanes<T>, 2> accurateHalves(const LongRemainder<T> &rest) {
  using Table = Coefficients<T>;
  Table sineTail, cosineTail;
  if constexpr (isDouble<T>) {
    sineTail = Table(doubleSine);
    cosineTail = Table(doubleCosineTail);
  } else {
    sineTail = Table(floatSine);
    cosineTail = Table(floatCosineTail);
  }
  const auto &[r, excess, count] = rest;
  Lanes<T> square = r * r;
  Lanes<T> cube = r * square;
  Lanes<T> sineSum = series(square, sineTail);
  Lanes<T> cosineSlope = mulAdd(cube, series(square, cosineTail), excess);
  if (hasFma())
    return {r - mulAdd(-cube, sineSum, excess),
            mulAdd(r, mulAdd(r, -0.5, cosineSlope), 1)};
  // The products round too, so the cosine's first terms are added exactly, and
  // the excess meets the slope of the sine.
  auto [high, low] = orderedSum(Lanes<T>(1), square * -0.5);
  return {r - (excess * high - cube * sineSum), high + (r * cosineSlope + low)};
}

template <typename T>
static Lanes<T> accurate(Half half, const Lanes<T> &x) {
  AngleReducer<T> reducer(Multiples::all);
  LongRemainder<T> rest = reducer.longRemainder(x, Excess::ofOneHalf);
  auto [sin, cos] = accurateHalves(rest);
  // For one half alone, this is cheaper than turnIfOdd.
  Mask isOdd = reducer.isOdd(rest.count);
  return flipSign(half == sine ? select(isOdd, cos, sin)
                               : select(isOdd, -sin, cos),
                  reducer.halfTurnSign(rest.count));
}

template <typename T>
Lanes<T> fmathc::accurateSine(const Lanes<T> &x) {
  return accurate(sine, x);
}
template <typename T>
Lanes<T> fmathc::accurateCosine(const Lanes<T> &x) {
  return accurate(cosine, x);
}
template Float fmathc::accurateSine(const Float &);
template Double fmathc::accurateSine(const Double &);
template Float fmathc::accurateCosine(const Float &);
template Double fmathc::accurateCosine(const Double &);

Float fmathc::sineOfEighthTurn(const Float &x) {
  return sineSeries(x, x * x, floatSine);
}

template <Half Wanted>
static llvm::ArrayRef<Kernel> kernelsOf() {
  using enum Precision;
  constexpr auto looseDouble =
      plain<Wanted, loose, doubleLooseSine, doubleLooseCosine, double>;
  static constexpr Kernel kernels[] = {
      {.ulp = looseUlp<float>,
       .vectorsInFlight = 2,
       .build = plain<Wanted, loose, floatLooseSine, floatLooseCosine, float>},
      {.vectorsInFlight = 2,
       .build = plain<Wanted, full, floatSine, floatCosine, float>},
      {.ulp = 1,
       .needs = Features::fma,
       .vectorsInFlight = 2,
       .build = +[](const Float &x) { return accurate(Wanted, x); }},
      {.ulp = 1, .vectorsInFlight = 1, .build = inDouble<looseDouble, Float>},

      {.ulp = looseUlp<double>, .vectorsInFlight = 2, .build = looseDouble},
      {.vectorsInFlight = 2,
       .build = plain<Wanted, full, doubleSine, doubleCosine, double>},
      {.ulp = 1,
       .vectorsInFlight = 2,
       .build = +[](const Double &x) { return accurate(Wanted, x); }},
  };
  return kernels;
}

llvm::ArrayRef<Kernel> fmathc::sincos_sinKernels() { return kernelsOf<sine>(); }
llvm::ArrayRef<Kernel> fmathc::sincos_cosKernels() {
  return kernelsOf<cosine>();
}
