#include "lowering/Kernels/Kernel.h"
#include "lowering/Kernels/Polynomial.h"
#include "lowering/Kernels/Splitter.h"
#include "lowering/Kernels/Tables.h"

#include <numbers>

using namespace fmathc;

namespace {
#include "lowering/Kernels/Log.inc"
} // namespace

/// log x = 2 * atanh(s), with s = (x - 1) / (x + 1).
template <const auto &Coefficients>
static Float logNearOne(const Float &x) {
  Float s = (x - 1) / (x + 1);
  return s * horner(s * s, Coefficients);
}

/// The same on m, plus e * ln2.
static Float logOfSplit(const Split &parts) {
  const auto &[m, e] = parts;
  Float s = (m - splitOne) / (m + splitOne);
  Float coarse = hasFma()
                     ? mulAdd(e, ln2 / exponentStep<float>, -64 * ln2)
                     : (e - float(splitBias)) * (ln2 / exponentStep<float>);
  return mulAdd(s, horner(s * s, coefficients), coarse);
}

constexpr Splitter split{std::numbers::sqrt2_v<float> / 2};

static Float logByQuotient(const Float &x) {
  AnyLane isUnusual = split.anyIsUnusual(x);
  return logOfSplit(
      rarely(isUnusual, split.ofNormal(x), [&] { return split.ofAny(x); }));
}

/// Only infinity and NaN are left. Without the branch, it would be slower.
static Float logAboveSubnormals(const Float &x) {
  AnyLane isUnusual = split.anyIsUnusual(x);
  auto [m, e] = split.ofNormal(x);
  return logOfSplit(
      {m, rarely(isUnusual, e, [&] { return select(x < infinity, e, x); })});
}

/// log x = e * ln2 - log(c) + log(1 + r), with c from a table and r = m*c - 1.
/// Zero, infinity, NaN and negative x come through e and m.
static Float logByTable(const Float &x) {
  Float m = significandOf(x);
  Int slice = bitsOf(m) >> (fractionBits<float> - 5);
  Float r = mulAdd(m, lookup<float>(inverses, slice), -1);
  Float coarse = mulAdd(exponentOf(x), ln2, lookup<float>(logarithms, slice));
  return mulAdd(r, horner(r, tableCoefficients), coarse);
}

llvm::ArrayRef<Kernel> fmathc::logKernels() {
  static constexpr Kernel kernels[] = {
      {.cut = "nearest",
       .domains = {Domain{0.7072F, 1.4142F}},
       .build = logNearOne<coefficients>},
      {.cut = "near",
       .domains = {Domain{0.5F, 2}},
       .build = logNearOne<octaveCoefficients>},
      {.needs = Features::avx512, .build = logByTable},
      {.cut = "normal",
       .domains = {Domain{smallestNormal<float>, largestFinite<float>, false}},
       .vectorsInFlight = 2,
       .build = +[](const Float &x) { return logOfSplit(split.ofNormal(x)); }},
      {.cut = "positive",
       .domains = {Domain{smallestNormal<float>, infinity}},
       .vectorsInFlight = 2,
       .build = logAboveSubnormals},
      {.vectorsInFlight = 2, .build = logByQuotient},
  };
  return kernels;
}
