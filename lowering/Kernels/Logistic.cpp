// 1 / (1 + e^x) and log(1 + e^x), which fast-math lets stand for their
// formulas. With e^x as a fraction, each needs just one division.

#include "lowering/Kernels/Kernel.h"
#include "lowering/Kernels/Polynomial.h"

#include <numbers>

using namespace fmathc;

namespace {
#include "lowering/Kernels/Logistic.inc"

/// e^x = power * above / below.
template <typename T>
struct Fraction {
  Lanes<T> power, above, below;
};
} // namespace

template <typename T>
static llvm::ArrayRef<T> ofType(llvm::ArrayRef<float> floats,
                                llvm::ArrayRef<double> doubles) {
  return std::get<llvm::ArrayRef<T>>(std::tuple(floats, doubles));
}

/// At these, the power is zero and infinite.
template <typename T>
constexpr T lowest = -exponentBias<T> * std::numbers::ln2;
template <typename T>
constexpr T highest = (exponentBias<T> + 1) * std::numbers::ln2;

template <typename T>
static Fraction<T> exponentialOf(const Lanes<T> &x) {
  constexpr T biasedRounder = rounder<T> + exponentBias<T>;
  llvm::ArrayRef<T> ln2 = ofType<T>(floatLn2, doubleLn2);
  Lanes<T> rounded = mulAdd(x, std::numbers::log2e_v<T>, biasedRounder);
  Lanes<T> k = rounded - biasedRounder;
  Lanes<T> r = mulAdd(k, -ln2[1], mulAdd(k, -ln2[0], x));
  Lanes<T> d = horner(r * r, ofType<T>(floatCoth, doubleCoth));
  return {fromBits(bitsOf(rounded) << fractionBits<T>), mulAdd(r, 0.5, d),
          mulAdd(r, -0.5, d)};
}

template <typename T>
static Lanes<T> logistic(const Lanes<T> &x) {
  auto [power, above, below] =
      exponentialOf(min(max(x, lowest<T>), highest<T>));
  return below / mulAdd(power, above, below);
}

/// max(x, 0) + log(1 + t), with t = e^-|x| and log(1 + t) = 2 atanh(t / (t +
/// 2)).
template <typename T>
static Lanes<T> softplus(const Lanes<T> &x) {
  auto [power, above, below] = exponentialOf(max(-abs(x), lowest<T>));
  Lanes<T> scaled = power * above;
  Lanes<T> s = scaled / mulAdd(below, 2, scaled);
  return mulAdd(s, horner(s * s, ofType<T>(floatAtanh, doubleAtanh)),
                max(x, 0));
}

llvm::ArrayRef<Kernel> fmathc::logisticKernels() {
  static constexpr Kernel kernels[] = {
      {.ulp = 5, .build = logistic<float>},
      {.ulp = 5, .vectorsInFlight = 2, .build = logistic<double>}};
  return kernels;
}

llvm::ArrayRef<Kernel> fmathc::softplusKernels() {
  static constexpr Kernel kernels[] = {
      {.ulp = 5, .build = softplus<float>},
      {.ulp = 5, .vectorsInFlight = 2, .build = softplus<double>}};
  return kernels;
}
