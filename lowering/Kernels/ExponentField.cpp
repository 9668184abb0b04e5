#include "lowering/Kernels/ExponentField.h"

#include <numbers>

using namespace fmathc;

Power::Power(const Float &x, float factor)
    : rounded(mulAdd(x, factor * step, rounder * step)),
      kTimesStep(rounded - rounder * step),
      mayLeaveField(anyReachesPowerOfTwo(kTimesStep, 9)) {}

Float Power::scale(const Float &p) const {
  Float wrapped = fromBits(bitsOf(p) + (bitsOf(rounded) << fractionBits));
  return rarely(mayLeaveField, wrapped, [&] {
    auto isBelow = [&](float k) { return rounded < (rounder + k) * step; };
    // With 2^64 held back the field fits, and the multiply rounds once.
    Float heldBack = select(isBelow(0), Float(0x1p-64F), 0x1p64F);
    Float inField = fromBits(bitsOf(wrapped) - bitsOf(heldBack) + bitsOf(1));
    Float result = select(isBelow(-150), 0, inField) * heldBack;
    return select(isBelow(129), result, rounded + infinity);
  });
}

/// e + 64 in the place of the exponent field, with other bits below it.
static Int biasedExponent(const Int &bits) {
  return bits - (bitsOf(std::numbers::sqrt2_v<float> / 2) - splitBias);
}

static Split splitBits(const Int &bits) {
  Int e = biasedExponent(bits) & -exponentStep;
  return {fromBits(bits - e), convert<float>(e)};
}

Split fmathc::split(const Float &x) { return splitBits(bitsOf(x)); }

AnyLane fmathc::anyNeedsSplitAny(const Float &x) {
  return anyHasBit(biasedExponent(bitsOf(x)), -2 * splitBias);
}

Split fmathc::splitAny(const Float &x) {
  auto [m, e] = splitBits(
      select(x < smallestNormal,
             bitsOf(x * float(exponentStep)) - fractionBits * exponentStep,
             bitsOf(x)));
  Float notPositive = select(x < 0, Float(notANumber), -infinity);
  Float special = select(x < infinity, notPositive, x);
  return {m, select((x > 0) & (x < infinity), e, special)};
}
