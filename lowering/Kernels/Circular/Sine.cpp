// Alone, sine and cosine both reduce to the sine of an r in [-pi/2, pi/2].

#include "lowering/Kernels/Circular/AngleReduction.h"
#include "lowering/Kernels/Circular/SinCos.h"
#include "lowering/Kernels/Circular/SineSeries.h"
#include "lowering/Kernels/Kernel.h"

using namespace fmathc;

namespace {
#include "lowering/Kernels/Circular/Sine.inc"
} // namespace

template <typename T>
static Coefficients<T> fullCoefficients() {
  using Table = Coefficients<T>;
  if constexpr (isDouble<T>)
    return hasFma() ? Table(doubleFused) : Table(doubleUnfused);
  else
    return hasFma() ? Table(floatFused) : Table(floatUnfused);
}

/// sin(n * pi + r) = sin((-1)^n * r).
template <typename T>
static Lanes<T>
sineOfAngle(const AngleReducer<T> &reducer, const Angle<T> &angle,
            const CoefficientsLike<T> &coefficients = fullCoefficients<T>()) {
  auto [r, square] = reducer.remainder(angle);
  return sineSeries(flipSign(r, reducer.halfTurnSign(angle.count)), square,
                    coefficients);
}

/// cos((n + 1/2) * pi + r) = sin(n * pi - r). The negations cost nothing.
template <typename T>
static Lanes<T>
cosineOfAngle(const AngleReducer<T> &reducer, const Angle<T> &angle,
              const CoefficientsLike<T> &coefficients = fullCoefficients<T>()) {
  return sineOfAngle(reducer, {-angle.x, -angle.multiple, angle.count},
                     coefficients);
}

template <typename T, auto Split = &AngleReducer<T>::split,
          Precision Of = Precision::full>
static Lanes<T> sine(const Lanes<T> &x) {
  AngleReducer<T> reducer(Multiples::even, Of);
  return sineOfAngle(reducer, (reducer.*Split)(x));
}

template <typename T, auto Split = &AngleReducer<T>::split>
static Lanes<T> cosine(const Lanes<T> &x) {
  AngleReducer<T> reducer(Multiples::odd);
  return cosineOfAngle(reducer, (reducer.*Split)(x));
}

/// Programs take 1 - cos x of small angles, where the last bit is all there is.
static Double cosineRoundedNearOne(const Double &x) {
  AnyLane anyIsSmall =
      anyHasBit(bitsOf(mulAdd(x, x, -0x1p-26)), signBit<double>);
  Double usual = cosine(x);
  return rarely(anyIsSmall, usual, [&] {
    return select(abs(x) < 0x1p-13, mulAdd(x * x, -0.5, 1), usual);
  });
}

template <typename T, auto &Series>
static Lanes<T> looseSine(const Lanes<T> &x) {
  AngleReducer<T> reducer(Multiples::even, Precision::loose);
  return sineOfAngle(reducer, reducer.split(x), Series);
}

/// The series peaks a little above 1. Dropping bits makes that exactly 1.
template <typename T, auto &Series>
static Lanes<T> looseCosine(const Lanes<T> &x) {
  AngleReducer<T> reducer(Multiples::odd, Precision::loose);
  return leadingBits(cosineOfAngle(reducer, reducer.split(x), Series),
                     isDouble<T> ? 30 : 16);
}

static Float sineOfQuarterTurn(const Float &x) {
  return sineSeries(x, x * x, fullCoefficients<float>());
}

static Float cosineOfHalfTurn(const Float &x) {
  return sineOfQuarterTurn((halfPiParts[0] - abs(x)) + halfPiParts[1]);
}

constexpr Domain ordinary = Domain::within(102000);

llvm::ArrayRef<Kernel> fmathc::sinKernels() {
  constexpr auto looseDouble = looseSine<double, doubleLooseSine>;
  static constexpr Kernel kernels[] = {
      {.ulp = 1,
       .cut = "eighth",
       .domains = {Domain::within(0.786F)},
       .build = sineOfEighthTurn},
      {.cut = "quarter",
       .domains = {Domain::within(1.58F)},
       .build = sineOfQuarterTurn},
      {.ulp = looseUlp<float>, .build = looseSine<float, floatLooseSine>},
      // Up to 2 pi, no float is near enough to a zero to need the last part.
      {.cut = "turn",
       .domains = {Domain::within(7.8F)},
       .needs = Features::fma,
       .build =
           sine<float, &AngleReducer<float>::splitSmall, Precision::loose>},
      {.cut = "ordinary",
       .domains = {ordinary},
       .build = sine<float, &AngleReducer<float>::splitOrdinary>},
      {.build = sine<float>},
      {.ulp = 1, .needs = Features::fma, .build = accurateSine<float>},
      {.ulp = 1, .vectorsInFlight = 2, .build = inDouble<looseDouble, Float>},

      {.ulp = looseUlp<double>, .build = looseDouble},
      {.build = sine<double>},
      {.ulp = 1, .build = accurateSine<double>},
  };
  return kernels;
}

llvm::ArrayRef<Kernel> fmathc::cosKernels() {
  constexpr auto looseDouble = looseCosine<double, doubleLooseCosine>;
  static constexpr Kernel kernels[] = {
      {.cut = "small",
       .domains = {Domain::within(1.001F)},
       .build = +[](const Float &x) { return horner(x * x, smallCosine); }},
      {.cut = "half",
       .domains = {Domain::within(3.15F)},
       .build = cosineOfHalfTurn},
      {.ulp = looseUlp<float>, .build = looseCosine<float, floatLooseCosine>},
      {.cut = "ordinary",
       .domains = {ordinary},
       .build = cosine<float, &AngleReducer<float>::splitOrdinary>},
      {.build = cosine<float>},
      {.ulp = 1,
       .needs = Features::fma,
       .vectorsInFlight = 2,
       .build = accurateCosine<float>},
      {.ulp = 1, .vectorsInFlight = 2, .build = inDouble<looseDouble, Float>},

      {.ulp = looseUlp<double>, .build = looseDouble},
      {.build = cosineRoundedNearOne},
      {.ulp = 1, .build = accurateCosine<double>},
  };
  return kernels;
}

llvm::ArrayRef<double> fmathc::sinSeams() { return angleSeams(); }
llvm::ArrayRef<double> fmathc::cosSeams() { return angleSeams(); }
