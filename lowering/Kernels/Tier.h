// For a kernel that is written once for all bounds and both types.

#ifndef FMATHC_LOWERING_KERNELS_TIER_H
#define FMATHC_LOWERING_KERNELS_TIER_H

#include "lowering/Kernels/Kernel.h"

namespace fmathc {

/// The bounds 1 ULP, 3.5 ULP and `looseUlp`.
enum class Tier : uint8_t { Tight, Standard, Loose };

template <typename T>
constexpr double ulpOf(Tier tier) {
  if (tier == Tier::Loose)
    return looseUlp<T>;
  return tier == Tier::Tight ? 1 : 3.5;
}

/// The entry for a kernel that takes every input.
template <typename T>
constexpr Kernel wholeKernel(Tier tier, UnaryBuild<T> build,
                             unsigned vectorsInFlight = 2) {
  return {.ulp = ulpOf<T>(tier),
          .vectorsInFlight = vectorsInFlight,
          .build = build};
}

/// Of two constants, the one for T.
template <typename T>
constexpr const auto &forType(const auto &ofFloat, const auto &ofDouble) {
  if constexpr (isDouble<T>)
    return ofDouble;
  else
    return ofFloat;
}

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_TIER_H
