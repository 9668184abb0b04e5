#include "lowering/Kernels/Branches.h"
#include "lowering/Kernels/Exact/Exact.h"

using namespace fmathc;

template <typename T>
static Lanes<T> timesNormalPower(const Lanes<T> &x, const Lanes<T> &n) {
  return x * fromBits(bitsOf(n + (rounder<T> + exponentBias<T>))
                      << fractionBits<T>);
}

/// x * 2^n, for an integer n.
template <typename T>
static Lanes<T> scale(const Lanes<T> &x, const Lanes<T> &n) {
  if (targetHas(Features::avx512))
    return scaleByPowerOfTwo(x, n);
  constexpr T most = exponentBias<T> - 1;
  // A step down that is inexact leaves so many more that the result is zero.
  // So there is one rounding.
  constexpr T stepDown = fractionBits<T> + 1 - most;
  using Operands = std::array<Lanes<T>, 2>;
  auto takeStep = [](const Operands &operands) {
    const auto &[x, n] = operands;
    Lanes<T> step =
        select(n > most, most, select(n < -most, Lanes<T>(stepDown), 0));
    return Operands{timesNormalPower(x, step), n - step};
  };
  auto [near, rest] = rarely(any(abs(n) > most), Operands{x, n}, [&] {
    auto [near, rest] = takeStep(takeStep({x, n}));
    return Operands{near, max(min(rest, most), -most)};
  });
  return timesNormalPower(near, rest);
}

FMATH_EXACT_KERNELS(ldexp, scale)
