#include "lowering/Kernels/Kernel.h"

using namespace fmathc;

namespace {
#include "lowering/Kernels/Log.inc"
} // namespace

constexpr float smallestNormal = std::numeric_limits<float>::min();
constexpr int32_t exponentStep = 1 << fractionBits;

/// Splitting off 2^(e + 64) and not 2^e makes 2^-64 < x < 2^63 a test of bits.
constexpr int32_t bias = 64 * exponentStep;
constexpr float biasedOne = 0x1p-64F;

/// For the float m * 2^e with these bits, m in [sqrt(1/2), sqrt(2)): e + 64 in
/// the place of the exponent field, and other bits below it.
static Int biasedExponent(const Int &bits) {
  return bits - (bitsOf(halfRootTwo) - bias);
}

/// m * 2^-64 and (e + 64) * 2^23.
static Floats<2> split(const Int &bits) {
  Int e = biasedExponent(bits) & -exponentStep;
  return {fromBits(bits - e), convert<float>(e)};
}

/// The same for any x. An infinite or NaN result is put in e, and comes
/// through.
static Floats<2> splitAny(const Float &x) {
  auto [m, e] = split(
      select(x < smallestNormal,
             bitsOf(x * float(exponentStep)) - fractionBits * exponentStep,
             bitsOf(x)));
  Float notPositive = select(x < 0, Float(notANumber), -infinity);
  Float special = select(x < infinity, notPositive, x);
  return {m, select((x > 0) & (x < infinity), e, special)};
}

/// log x = e * ln2 + 2 * atanh(s), with s = (m - 1) / (m + 1).
static Float logByQuotient(const Float &x) {
  AnyLane isUnusual = anyHasBit(biasedExponent(bitsOf(x)), -2 * bias);
  auto [m, e] =
      rarely(isUnusual, split(bitsOf(x)), [&] { return splitAny(x); });
  Float s = (m - biasedOne) / (m + biasedOne);
  Float coarse = hasFma(x) ? mulAdd(e, ln2 / exponentStep, -64 * ln2)
                           : (e - float(bias)) * (ln2 / exponentStep);
  return mulAdd(s, horner(s * s, coefficients), coarse);
}

/// log x = e * ln2 - log(c) + log(1 + r), with c from a table and r = m*c - 1.
/// Zero, infinity, NaN and negative x come through e and m.
static Float logByTable(const Float &x) {
  Float m = significandOf(x);
  Int slice = bitsOf(m) >> (fractionBits - 5);
  Float r = mulAdd(m, lookup<float>(inverses, slice), -1);
  Float coarse = mulAdd(exponentOf(x), ln2, lookup<float>(logarithms, slice));
  return mulAdd(r, horner(r, tableCoefficients), coarse);
}

llvm::ArrayRef<Kernel> fmathc::logKernels() {
  static constexpr Kernel kernels[] = {
      {3.5, Features::avx512, logByTable},
      {3.5, Features::none, logByQuotient, 2},
  };
  return kernels;
}
