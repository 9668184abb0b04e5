// 1 / (1 + e^x) and log(1 + e^x), which fast-math lets stand for their
// formulas. With e^x as a fraction, each needs just one division.

#include "lowering/Kernels/Exponential/Exponential.h"
#include "lowering/Kernels/Polynomial.h"

using namespace fmathc;

namespace {
#include "lowering/Kernels/Exponential/Logistic.inc"
} // namespace

/// near(above, below), where e^x = above / below. Where either of those might
/// leave the exponent field, far(e^x).
template <typename T, typename Near, typename Far>
static Lanes<T> ofExponential(const Lanes<T> &x, Near near, Far far) {
  auto [power, r] = reduce(x, Base::E, Tier::Standard);
  Lanes<T> d = horner(r * r, forType<T>(floatCoth, doubleCoth));
  Lanes<T> usual = near(power.scaleInField(d + r), d - r);
  return rarely(power.mayBeFar(), usual, [&] {
    return select(abs(x) < farArgument<T> - 2, usual,
                  far(exponential(x, Base::E, Tier::Standard)));
  });
}

template <typename T>
static Lanes<T> logistic(const Lanes<T> &x) {
  return ofExponential(
      x,
      [](const Lanes<T> &above, const Lanes<T> &below) {
        return below / (above + below);
      },
      [](const Lanes<T> &whole) { return 1 / (1 + whole); });
}

/// max(x, 0) + log(1 + t), with t = e^-|x| and log(1 + t) = 2 atanh(t / (t +
/// 2)).
template <typename T>
static Lanes<T> softplus(const Lanes<T> &x) {
  return ofExponential(
      -abs(x),
      [&](const Lanes<T> &above, const Lanes<T> &below) {
        Lanes<T> s = above / mulAdd(below, 2, above);
        return mulAdd(s, horner(s * s, forType<T>(floatAtanh, doubleAtanh)),
                      max(x, 0));
      },
      [&](const Lanes<T> &whole) { return max(x, 0) + whole; });
}

llvm::ArrayRef<Kernel> fmathc::logisticKernels() {
  static constexpr Kernel kernels[] = {
      {.ulp = 5, .vectorsInFlight = 2, .build = logistic<float>},
      {.ulp = 5, .vectorsInFlight = 2, .build = logistic<double>}};
  return kernels;
}

llvm::ArrayRef<Kernel> fmathc::softplusKernels() {
  static constexpr Kernel kernels[] = {
      {.ulp = 5, .vectorsInFlight = 2, .build = softplus<float>},
      {.ulp = 5, .vectorsInFlight = 2, .build = softplus<double>}};
  return kernels;
}
