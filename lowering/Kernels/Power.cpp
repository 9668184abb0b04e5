#include "lowering/Kernels/Power.h"

using namespace fmathc;

Power::Power(const Float &x, const Float &factor)
    : rounded(mulAdd(x, factor, rounder<float> * step)),
      kTimesStep(rounded - rounder<float> * step),
      mayLeaveField(anyReachesPowerOfTwo(kTimesStep, 9)) {}

Float Power::scale(const Float &p) const {
  Float wrapped =
      fromBits(bitsOf(p) + (bitsOf(rounded) << fractionBits<float>));
  return rarely(mayLeaveField, wrapped, [&] {
    auto isBelow = [&](float k) {
      return rounded < (rounder<float> + k) * step;
    };
    // With 2^64 held back the field fits, and the multiply rounds once.
    Float heldBack = select(isBelow(0), Float(0x1p-64F), 0x1p64F);
    Float inField = fromBits(bitsOf(wrapped) - bitsOf(heldBack) + bitsOf(1.0F));
    Float result = select(isBelow(-150), 0, inField) * heldBack;
    return select(isBelow(129), result, rounded + infinity);
  });
}
