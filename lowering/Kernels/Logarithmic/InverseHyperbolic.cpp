// asinh, acosh and atanh, each as log(1 + t) of a t that does not cancel.

#include "lowering/Kernels/Kernel.h"
#include "lowering/Kernels/Logarithmic/Log1p.h"
#include "lowering/Kernels/RoughQuotient.h"

#include <cmath>

using namespace fmathc;

/// above / below, within a twentieth.
template <typename T>
static Lanes<T> centredQuotient(T above, const Lanes<T> &below) {
  return roughQuotient(above * T(0.95), below);
}

/// Far from 0, asinh and acosh are log(2x).
template <typename T>
static Split<T> splitTwice(const Lanes<T> &x) {
  auto [m, e] = centredSplit<T>.ofAny(x);
  return {m, e + splitUnit<T>};
}

/// t = x + (r - 1), with r = sqrt(x^2 + 1). For small x, r - 1 has lost digits,
/// which a Newton step restores.
template <typename T>
static Lanes<T> asinhOfMagnitude(const Lanes<T> &x) {
  Lanes<T> r = sqrt(mulAdd(x, x, 1));
  Lanes<T> rise = hasFma() ? mulAdd(mulAdd(x, x, mulAdd(-r, r, 1)),
                                    roughQuotient(0.5, r), r - 1)
                           : x * x / (r + 1);
  return tightLog1p(
      reduceOnePlus(x + rise, x + r, [&] { return splitTwice(x); }));
}

/// The Newton step goes into the low part. It is relatively large for a small
/// x, but there r is near 1, where the rough quotient is exact.
template <typename T>
static Lanes<T> preciseAsinhOfMagnitude(const Lanes<T> &x) {
  Lanes<T> r = sqrt(mulAdd(x, x, 1));
  Lanes<T> rise = r - 1;
  Lanes<T> miss = residual(-rise, rise, residual(x, x, mulAdd(r, -2, 2)));
  Pair<T> t = orderedSum(x, rise);
  t.low = mulAdd(miss, roughQuotient(0.5, r), t.low);
  return preciseLog1p<true>(t, x + r, [&] { return splitTwice(x); });
}

template <typename T>
static Split<T> splitForAcosh(const Lanes<T> &x) {
  return splitTwice(select(x < 1, notANumber, x));
}

/// sqrt(x^2 - 1). Below 1, its sum with x is anything but a positive finite
/// number, and so is unusual.
template <typename T>
static Lanes<T> rootForAcosh(const Lanes<T> &x) {
  if (hasFma())
    return sqrt(mulAdd(x, x, -1));
  Lanes<T> rise = max(x, 0) - 1;
  return sqrt(rise * rise + (rise + rise));
}

/// t = (x - 1) + sqrt(x^2 - 1).
template <typename T>
static Lanes<T> acoshByRoot(const Lanes<T> &x) {
  Lanes<T> r = rootForAcosh(x);
  return tightLog1p(
      reduceOnePlus((x - 1) + r, x + r, [&] { return splitForAcosh(x); }));
}

template <typename T>
static Lanes<T> preciseAcosh(const Lanes<T> &x) {
  Lanes<T> r = rootForAcosh(x);
  Pair<T> square = exactProduct(x, x);
  Lanes<T> miss = residual(-r, r, square.high - 1) + square.low;
  Pair<T> t = orderedSum(r, x - 1);
  t.low = mulAdd(miss, centredQuotient(T(0.5), r), t.low);
  return preciseLog1p<true>(t, x + r, [&] { return splitForAcosh(x); });
}

/// With a = 1 + x and b = 1 - x, atanh x = log(a / b) / 2 = atanh s - k * log 2
/// / 2, where s = (a * 2^k - b) / (a * 2^k + b). The difference of their bits
/// is near enough to the logarithm to give k, so one division does.
template <typename T>
static Lanes<T> atanhByOneDivision(const Lanes<T> &x) {
  Lanes<T> a = 1 + x;
  Lanes<T> b = 1 - x;
  // Beyond this reach, 2^k + 1 may round.
  Exponent<T> k(bitsOf(b) - bitsOf(a) + exponentStep<T> / 2,
                std::bit_floor<unsigned>(fractionBits<T>));
  AnyLane isUnusual = k.anyIsUnusual();
  Lanes<T> scale = k.power();
  Lanes<T> sum = 1 + scale;
  Lanes<T> difference = 1 - scale;
  std::array usual{mulAdd(x, sum, -difference) / mulAdd(-x, difference, sum),
                   k.number()};
  auto [s, power] = rarely(isUnusual, usual, [&] {
    Lanes<T> nearPole = (a * scale - b) / (a * scale + b);
    Lanes<T> special = select(abs(x) > 1, notANumber, x * -infinity);
    Mask isInside = abs(x) < 1;
    return std::array{
        select(isInside, select(k.isUnusual(), nearPole, usual[0]), 0),
        select(isInside, usual[1], special)};
  });
  Lanes<T> z = s * s;
  Lanes<T> linear =
      mulAdd(power, -LogBase<T, Radix::e>::ofTwo / 2 / splitUnit<T>, s);
  return mulAdd(s * z, logSeries(z, scaled<T>(LogFits<T>::wideTail, 0.5)),
                linear);
}

/// t = 2x / (1 - x).
template <typename T>
static Lanes<T> atanhOfMagnitude(const Lanes<T> &x) {
  Lanes<T> t = (x + x) / (1 - x);
  return tightLog1p(reduceOnePlus(t, t + 1,
                                  [&] { return centredSplit<T>.ofAny(t); })) *
         T(0.5);
}

template <typename T>
static Lanes<T> preciseAtanhOfMagnitude(const Lanes<T> &x) {
  Pair<T> b = orderedSum(Lanes<T>(1), -x);
  Lanes<T> high = (x + x) / b.high;
  Lanes<T> miss = mulAdd(-high, b.low, residual(-high, b.high, x + x));
  Pair<T> t{high, miss * centredQuotient(T(1), b.high)};
  return preciseLog1p<true>(t, high + 1,
                            [&] { return centredSplit<T>.ofAny(high); }) *
         T(0.5);
}

llvm::ArrayRef<Kernel> fmathc::asinhKernels() {
  static constexpr Kernel kernels[] = {
      {.build = odd<asinhOfMagnitude<float>, float>},
      {.ulp = 1, .build = odd<preciseAsinhOfMagnitude<float>, float>},
      {.build = odd<asinhOfMagnitude<double>, double>},
      {.ulp = 1, .build = odd<preciseAsinhOfMagnitude<double>, double>},
  };
  return kernels;
}

llvm::ArrayRef<Kernel> fmathc::acoshKernels() {
  static constexpr Kernel kernels[] = {
      {.build = acoshByRoot<float>},
      {.ulp = 1, .build = preciseAcosh<float>},
      {.build = acoshByRoot<double>},
      {.ulp = 1, .build = preciseAcosh<double>},
  };
  return kernels;
}

llvm::ArrayRef<Kernel> fmathc::atanhKernels() {
  static constexpr Kernel kernels[] = {
      {.needs = Features::fma, .build = atanhByOneDivision<float>},
      {.build = odd<atanhOfMagnitude<float>, float>},
      {.ulp = 1, .build = odd<preciseAtanhOfMagnitude<float>, float>},
      {.needs = Features::fma, .build = atanhByOneDivision<double>},
      {.build = odd<atanhOfMagnitude<double>, double>},
      {.ulp = 1, .build = odd<preciseAtanhOfMagnitude<double>, double>},
  };
  return kernels;
}

/// The x that give the seams of log1p, from 1 + t.
static std::vector<double> seamsBy(double (*argumentOf)(double)) {
  std::vector<double> seams;
  for (double t : onePlusSeams())
    if (t > 0)
      seams.push_back(argumentOf(1 + t));
  return seams;
}

llvm::ArrayRef<double> fmathc::asinhSeams() {
  static const auto seams = seamsBy([](double w) { return (w - 1 / w) / 2; });
  return seams;
}

llvm::ArrayRef<double> fmathc::acoshSeams() {
  static const auto seams = seamsBy([](double w) { return (w + 1 / w) / 2; });
  return seams;
}

llvm::ArrayRef<double> fmathc::atanhSeams() {
  static const auto seams = [] {
    auto all = seamsBy([](double w) { return (w - 1) / (w + 1); });
    // Where the bits of a and b differ by half an exponent step.
    llvm::append_range(all, std::array{1.0 / 6, 0.5, 0.7, 5.0 / 6});
    for (int power : {4, 5, 32, 33})
      all.push_back(1 - 3 / (std::ldexp(1, power + 1) + 2));
    return all;
  }();
  return seams;
}
