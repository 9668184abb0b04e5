#include "lowering/Kernels/Kernel.h"

using namespace fmathc;

namespace {
#include "lowering/Kernels/Log.inc"
} // namespace

constexpr float smallestNormal = std::numeric_limits<float>::min();
constexpr int32_t exponentStep = 1 << fractionBits;

/// Splits the float with these bits into m * 2^e, with m in [sqrt(1/2),
/// sqrt(2)). Returns m and e * 2^23, which spares a shift.
static FloatPair split(const Int &bits) {
  Int e = (bits - bitsOf(halfRootTwo)) & -exponentStep;
  return {fromBits(bits - e), convert<float>(e)};
}

/// The same for any x. An infinite or NaN result is put in e, and comes through.
static FloatPair splitAny(const Float &x) {
  auto [m, e] = split(select(
      x < smallestNormal,
      bitsOf(x * float(exponentStep)) - fractionBits * exponentStep,
      bitsOf(x)));
  Float notPositive = select(x < 0, Float(notANumber), -infinity);
  Float special = select(x < infinity, notPositive, x);
  return {m, select((x > 0) & (x < infinity), e, special)};
}

/// log x = e * ln2 + 2 * atanh(s), with s = (m - 1) / (m + 1).
static Float logByQuotient(const Float &x) {
  UInt aboveSubnormals = convert<uint32_t>(bitsOf(x) - bitsOf(smallestNormal));
  Mask isSpecial =
      aboveSubnormals > bitsOf(infinity) - bitsOf(smallestNormal) - 1;
  auto [m, e] = rarely(isSpecial, split(bitsOf(x)), [&] { return splitAny(x); });
  Float s = (m - 1) / (m + 1);
  return mulAdd(s, horner(s * s, coefficients), e * (ln2 / exponentStep));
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
      {3.5, Features::none, logByQuotient},
  };
  return kernels;
}
