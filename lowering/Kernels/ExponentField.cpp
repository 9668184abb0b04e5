#include "lowering/Kernels/ExponentField.h"

using namespace fmathc;

Power::Power(const Float &x, const Float &factor)
    : rounded(mulAdd(x, factor, rounder * step)),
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
static Int biasedExponent(const Int &bits, float lowest) {
  return bits - (bitsOf(lowest) - splitBias);
}

static Split splitBits(const Int &bits, float lowest) {
  Int e = biasedExponent(bits, lowest) & -exponentStep;
  return {fromBits(bits - e), convert<float>(e)};
}

Split Splitter::ofNormal(const Float &x) const {
  return splitBits(bitsOf(x), lowest);
}

AnyLane Splitter::anyIsUnusual(const Float &x) const {
  return anyHasBit(biasedExponent(bitsOf(x), lowest), -2 * splitBias);
}

Split Splitter::ofAny(const Float &x) const {
  Int normalized =
      bitsOf(x * float(exponentStep)) - fractionBits * exponentStep;
  auto [m, e] =
      splitBits(select(x < smallestNormal, normalized, bitsOf(x)), lowest);
  Float notPositive = select(x < 0, Float(notANumber), -infinity);
  Float special = select(x < infinity, notPositive, x);
  return {m, select((x > 0) & (x < infinity), e, special)};
}

Int Splitter::quarterOf(const Split &parts) const {
  return biasedExponent(bitsOf(parts[0]), lowest) >> (fractionBits - 2);
}
