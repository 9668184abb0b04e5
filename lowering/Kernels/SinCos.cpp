// Both the sine and the cosine, from those of an r in [-pi/4, pi/4].

#include "lowering/Kernels/SinCos.h"

#include "lowering/Kernels/AngleReduction.h"
#include "lowering/Kernels/Kernel.h"
#include "lowering/Kernels/SineSeries.h"

using namespace fmathc;

namespace {
#include "lowering/Kernels/SinCos.inc"

enum Half : uint8_t { sine, cosine };
} // namespace

/// That half for r + k * pi/2, from both for r.
template <typename T>
static Lanes<T> rotate(Half half, const Lanes<T> &sin, const Lanes<T> &cos,
                       const AngleReducer<T> &reducer, const Lanes<T> &count) {
  Mask isOdd = reducer.isOdd(count);
  return flipSign(half == sine ? select(isOdd, cos, sin)
                               : select(isOdd, -sin, cos),
                  reducer.halfTurnSign(count));
}

template <Half Wanted, Precision Of, auto &Sine, auto &Cosine, typename T>
static Lanes<T> plain(const Lanes<T> &x) {
  AngleReducer<T> reducer(Multiples::all, Of);
  Angle<T> angle = reducer.split(x);
  auto [r, square] = reducer.remainder(angle);
  Lanes<T> sin = sineSeries(r, square, Sine);
  Lanes<T> cos = mulAdd(square, series(square, Cosine), 1);
  return rotate(Wanted, sin, cos, reducer, angle.count);
}

/// Before its last addition, each half is within 0.45 ULP.
template <typename T>
static Lanes<T> accurate(Half half, const Lanes<T> &x) {
  using Table = Coefficients<T>;
  auto [sineTail, cosineTail] = [] {
    if constexpr (isDouble<T>)
      return std::pair(Table(doubleSine), Table(doubleCosineTail));
    else
      return std::pair(Table(floatSine), Table(floatCosineTail));
  }();
  AngleReducer<T> reducer(Multiples::all);
  auto [r, excess, count] = reducer.longRemainder(x, Excess::ofOneHalf);
  Lanes<T> square = r * r;
  Lanes<T> cube = r * square;
  Lanes<T> sineSum = series(square, sineTail);
  Lanes<T> cosineSlope = mulAdd(cube, series(square, cosineTail), excess);
  if (hasFma())
    return rotate(half, r - mulAdd(-cube, sineSum, excess),
                  mulAdd(r, mulAdd(r, -0.5, cosineSlope), 1), reducer, count);
  // The products round too, so the cosine's first terms are added exactly, and
  // the excess meets the slope of the sine.
  auto [high, low] = orderedSum(Lanes<T>(1), square * -0.5);
  return rotate(half, r - (excess * high - cube * sineSum),
                high + (r * cosineSlope + low), reducer, count);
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
