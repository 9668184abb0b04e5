#include "lowering/Kernels/Kernel.h"
#include "lowering/Kernels/Polynomial.h"

using namespace fmathc;

namespace {
#include "lowering/Kernels/Tanh.inc"
} // namespace

/// From here on, the result is 1.
constexpr float saturated = 12;

/// Write x = k * ln2/2 + r and tanh r = r / d. The addition theorem gives
/// tanh x = (g + r) / (g + d), with g = (2^k - 1) / 2 * (d + r).
/// As r < d, the quotient never passes 1. For x from -0 to `saturated`.
static Float tanhByAddition(const Float &x) {
  // The bias turns the low bits of the sum into the exponent of 2^(k - 1).
  constexpr float biasedRounder = rounder<float> + 126;
  Float rounded = mulAdd(x, inverseHalfLn2, biasedRounder);
  Float r = mulAdd(rounded - biasedRounder, -halfLn2, x);
  Float d = horner(r * r, coefficients);
  // Negated, it is -0 for k = 0, which keeps the sign of a zero r.
  Float growth = -(0.5F - fromBits(bitsOf(rounded) << fractionBits<float>));
  Float sum = d + r;
  return mulAdd(growth, sum, r) / mulAdd(growth, sum, d);
}

static Float tanhOfPositive(const Float &x) {
  return tanhByAddition(min(x, saturated));
}

llvm::ArrayRef<Kernel> fmathc::tanhKernels() {
  static constexpr Kernel kernels[] = {
      {.cut = "small",
       .domains = {Domain::within(1.001F)},
       .build =
           +[](const Float &x) {
             return x / horner(x * x, smallCoefficients);
           }},
      {.cut = "positive",
       .domains = {Domain{0, infinity}},
       .build = tanhOfPositive},
      {.cut = "unclamped",
       .domains = {Domain::within(saturated)},
       .build = odd<tanhByAddition, float>},
      {.build = odd<tanhOfPositive, float>},
  };
  return kernels;
}
