// The core of the exponential functions: b^x = 2^k * b^r, with k a multiple of
// 1/steps and r = x - k * log_b 2. The fraction of k is looked up in a table.

#ifndef FMATHC_LOWERING_KERNELS_EXPONENTIAL_EXPONENTIAL_H
#define FMATHC_LOWERING_KERNELS_EXPONENTIAL_EXPONENTIAL_H

#include "lowering/Kernels/Exponential/Power.h"
#include "lowering/Kernels/Pair.h"
#include "lowering/Kernels/Tier.h"

#include <vector>

namespace fmathc {

enum class Base : uint8_t { E, Two, Ten };

/// The steps that the tier takes on this target.
template <typename T>
int stepsOf(Tier tier);

template <typename T>
struct Reduced {
  Power<T> power;
  Lanes<T> r;
};

/// r has one rounding error, and in the loose tier that of log_b 2 as well. The
/// power gets the `bias` only where that is free.
template <typename T>
Reduced<T> reduce(const Lanes<T> &x, Base base, Tier tier, int steps = 1,
                  int bias = 0);

/// For base e and one step, with r to twice the precision.
template <typename T>
struct ReducedToPair {
  Power<T> power;
  Pair<T> r;
};
template <typename T>
ReducedToPair<T> reduceToPair(const Lanes<T> &x, int bias);

/// b^x / 2^floor(k), ready for `Power::scale`. The power has the tier's steps.
/// In base 2, |r| may be 2% more than half a step.
template <typename T>
Lanes<T> unscaledExponential(const Reduced<T> &x, Base base, Tier tier);

/// The same before its last rounding, as entry * (1 + growth), for the tight
/// tier. That is within 0.25 ULP in float and 0.1 ULP in double.
template <typename T>
struct Unrounded {
  Lanes<T> entry, growth;
};
template <typename T>
Unrounded<T> unroundedExponential(const Reduced<T> &x, Base base);

/// b^x for any x.
template <typename T>
Lanes<T> exponential(const Reduced<T> &x, Base base, Tier tier);

template <typename T>
Lanes<T> exponential(const Lanes<T> &x, Base base, Tier tier) {
  return exponential(reduce(x, base, tier, stepsOf<T>(tier)), base, tier);
}

/// Beyond this size of x, k is far in base e. Up to it, k is at most
/// `farthest`.
template <typename T>
constexpr T farArgument = T(0.6931) * Power<T>::farthest;

/// `usual`, but large(x) where x is above `farArgument`. Only the few binades
/// in which e^x / 2 may still be finite take that way, which is out of line.
template <typename T, typename Large>
Lanes<T> withLargeLanes(llvm::StringRef name, const Lanes<T> &x,
                        const Lanes<T> &usual, Large large) {
  constexpr T overflowing = T(0.6932) * (exponentBias<T> + 2);
  auto isLarge = [](const Lanes<T> &y) {
    return (y > farArgument<T>)&(y < overflowing);
  };
  auto mend = [&](const std::array<Lanes<T>, 2> &values) {
    const auto &[argument, result] = values;
    return std::array{argument,
                      select(isLarge(argument), large(argument), result)};
  };
  Lanes<T> rough = select(x < overflowing, usual, x + infinity);
  return rarely(any(isLarge(x)), rough,
                [&] { return outOfLine(name, std::array{x, rough}, mend)[1]; });
}

/// The arguments at which k changes, where each unit of k takes `period`.
std::vector<double> seamsOfPower(double period);

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_EXPONENTIAL_EXPONENTIAL_H
