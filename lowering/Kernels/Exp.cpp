#include "lowering/Kernels/Kernel.h"

using namespace fmathc;

namespace {
#include "lowering/Kernels/Exp.inc"
} // namespace

/// k is kept times 8, which makes |k| >= 64 a test of bits.
constexpr float step = 8;

/// Mends a result whose exponent k left its field. `rounded` holds k.
static Float rescale(const Float &wrapped, const Float &rounded) {
  auto isBelow = [&](float k) { return rounded < (rounder + k) * step; };
  // With 2^64 held back the field fits, and the multiply rounds once.
  Float heldBack = select(isBelow(0), Float(0x1p-64F), 0x1p64F);
  Float inField = fromBits(bitsOf(wrapped) - bitsOf(heldBack) + bitsOf(1));
  Float result = select(isBelow(-150), 0, inField) * heldBack;
  return select(isBelow(129), result, rounded + infinity);
}

/// e^x = 2^k * e^r, with |r| <= ln2/2. k is added to the exponent field.
static Float expByExponentField(const Float &x) {
  Float rounded = mulAdd(x, log2OfE * step, rounder * step);
  Float k = rounded - rounder * step;
  AnyLane mayLeaveField = anyReachesPowerOfTwo(k, 9);
  Float r = mulAdd(k, -ln2Low / step, mulAdd(k, -ln2High / step, x));
  Float result = fromBits(bitsOf(horner(r, coefficients)) +
                          (bitsOf(rounded) << fractionBits));
  return rarely(mayLeaveField, result,
                [&] { return rescale(result, rounded); });
}

/// e^x = 2^k * e^r, with k a multiple of 1/32 and |r| <= ln2/64. The scaling
/// overflows and underflows by itself, and turns the NaN that an infinite x
/// leaves in r into +inf.
static Float expByTable(const Float &unclamped) {
  Float x = max(unclamped, -105);
  Float rounded = mulAdd(x, log2OfE, rounder / 32);
  Float k = rounded - rounder / 32;
  Float r = mulAdd(k, -ln2FusedLow, mulAdd(k, -ln2FusedHigh, x));
  return scaleByPowerOfTwo(lookup<float>(powersOfTwo, bitsOf(rounded)) *
                               horner(r, tableCoefficients),
                           k);
}

llvm::ArrayRef<Kernel> fmathc::expKernels() {
  static constexpr Kernel kernels[] = {
      {3.5, Features::avx512, expByTable},
      {3.5, Features::none, expByExponentField, 2},
  };
  return kernels;
}
