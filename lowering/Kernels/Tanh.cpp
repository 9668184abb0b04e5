#include "lowering/Kernels/Kernel.h"

using namespace fmathc;

namespace {
#include "lowering/Kernels/Tanh.inc"
} // namespace

/// Write |x| = k * ln2/2 + r and tanh r = r / d. The addition theorem gives
/// tanh |x| = (g + r) / (g + d), with g = (2^k - 1) / 2 * (d + r).
/// As r < d, the quotient never passes 1; from the clamp on, it is 1.
static Float tanhByAddition(const Float &x) {
  // The bias turns the low bits of the sum into the exponent of 2^(k - 1).
  constexpr float biasedRounder = rounder + 126;
  Float magnitude = min(abs(x), 12);
  Float rounded = mulAdd(magnitude, inverseHalfLn2, biasedRounder);
  Float r = mulAdd(rounded - biasedRounder, -halfLn2, magnitude);
  Float d = horner(r * r, coefficients);
  Float growth = fromBits(bitsOf(rounded) << fractionBits) - 0.5F;
  Float sum = d + r;
  return flipSign(mulAdd(growth, sum, r) / mulAdd(growth, sum, d), signOf(x));
}

llvm::ArrayRef<Kernel> fmathc::tanhKernels() {
  static constexpr Kernel kernels[] = {{3.5, Features::none, tanhByAddition}};
  return kernels;
}
