#include "lowering/Kernels/Splitter.h"

using namespace fmathc;

/// e + 64 in the place of the exponent field, with other bits below it.
static Int biasedExponent(const Int &bits, float lowest) {
  return bits - (bitsOf(lowest) - splitBias);
}

static Split splitBits(const Int &bits, float lowest) {
  Int e = biasedExponent(bits, lowest) & -exponentStep<float>;
  return {fromBits(bits - e), convert<float>(e)};
}

Split Splitter::ofNormal(const Float &x) const {
  return splitBits(bitsOf(x), lowest);
}

AnyLane Splitter::anyIsUnusual(const Float &x) const {
  return anyHasBit(biasedExponent(bitsOf(x), lowest), -2 * splitBias);
}

Split Splitter::ofAny(const Float &x) const {
  Int normalized = bitsOf(x * float(exponentStep<float>)) -
                   fractionBits<float> * exponentStep<float>;
  auto [m, e] = splitBits(
      select(x < smallestNormal<float>, normalized, bitsOf(x)), lowest);
  Float notPositive = select(x < 0, Float(notANumber), -infinity);
  Float special = select(x < infinity, notPositive, x);
  return {m, select((x > 0) & (x < infinity), e, special)};
}

Int Splitter::quarterOf(const Split &parts) const {
  return biasedExponent(bitsOf(parts[0]), lowest) >> (fractionBits<float> - 2);
}
