#include "lowering/Kernels/Exponential/Exponential.h"

#include "lowering/Kernels/Polynomial.h"
#include "lowering/Kernels/Tables.h"

using namespace fmathc;

namespace {
/// log_b 2 in several forms.
template <typename T>
struct Logarithm {
  T inverse;
  /// Rounded up, so that r has the right sign at the limits of the normal
  /// range.
  T whole;
  /// Their sum. The product of `high` with any k in use is exact.
  T high, low;
  /// Their product, which is right to 10 bits more than T has.
  T multiplier, cofactor;
};

template <typename T>
struct Scheme {
  int steps;
  /// For each base, the coefficients of b^r - 1 from the first power up.
  std::array<llvm::ArrayRef<T>, 3> polynomials;
};

#include "lowering/Kernels/Exponential/Exponential.inc"
} // namespace

template <typename T>
static const Logarithm<T> &logarithmOf(Base base) {
  return base == Base::E ? forType<T>(floatLogOfTwo, doubleLogOfTwo)
                         : forType<T>(floatLog10OfTwo, doubleLog10OfTwo);
}

template <typename T>
static const Scheme<T> &schemeOf(Tier tier) {
  return (targetHas(Features::avx512)
              ? forType<T>(floatAvx512Schemes, doubleAvx512Schemes)
              : forType<T>(floatSchemes, doubleSchemes))[size_t(tier)];
}

template <typename T>
int fmathc::stepsOf(Tier tier) {
  return schemeOf<T>(tier).steps;
}

template <typename T>
Reduced<T> fmathc::reduce(const Lanes<T> &x, Base base, Tier tier, int steps,
                          int bias) {
  if (base == Base::Two) {
    Power<T> power = Power<T>::nearest(x, steps, bias);
    return {power, x - power.k()};
  }
  const Logarithm<T> &log = logarithmOf<T>(base);
  // AVX-512 scales by k itself, so a multiple of it would save nothing.
  bool scalesByK = targetHas(Features::avx512) && steps > 1;
  if (tier != Tier::Loose && hasFma() && !scalesByK) {
    Power<T> power(x, log.inverse, steps);
    Lanes<T> r = mulAdd(power.multiple(log.multiplier), -log.cofactor, x);
    return {power, r};
  }
  Power<T> power(x, log.inverse, steps, bias);
  Lanes<T> k = power.k();
  if (tier == Tier::Loose)
    return {power, mulAdd(k, -log.whole, x)};
  return {power, mulAdd(k, -log.low, mulAdd(k, -log.high, x))};
}

template <typename T>
ReducedToPair<T> fmathc::reduceToPair(const Lanes<T> &x, int bias) {
  const Logarithm<T> &log = logarithmOf<T>(Base::E);
  Power<T> power(x, log.inverse, 1, bias);
  Lanes<T> k = power.k();
  Lanes<T> coarse = mulAdd(k, -log.high, x);
  Lanes<T> r = mulAdd(k, -log.low, coarse);
  return {power, {r, mulAdd(k, -log.low, coarse - r)}};
}

/// b^r - 1, plus the constant if there is one.
template <typename T>
static Lanes<T> polynomial(const Lanes<T> &r,
                           const std::optional<Like<T>> &constant, Base base,
                           Tier tier) {
  llvm::ArrayRef<T> coefficients = schemeOf<T>(tier).polynomials[size_t(base)];
  auto linear = [&](const Lanes<T> &slope) {
    return constant ? mulAdd(r, slope, *constant) : r * slope;
  };
  if (coefficients.size() <= 3)
    return linear(horner(r, coefficients));
  Lanes<T> curvature = hornerInGroups(r, coefficients.drop_front(), 2);
  if (coefficients.front() != 1)
    return mulAdd(r * r, curvature, linear(coefficients.front()));
  return mulAdd(r * r, curvature, constant ? r + *constant : r);
}

/// For a scheme with a table. The tight tier corrects for the entry's rounding.
template <typename T>
static Unrounded<T> byTable(const Reduced<T> &x, Base base, Tier tier,
                            bool isLowered = false) {
  const auto &rows = forType<T>(floatPowers, doublePowers);
  int steps = stepsOf<T>(tier);
  bool corrects = tier == Tier::Tight;
  llvm::SmallVector<T> entries;
  for (int step = 0; step < steps; ++step) {
    auto [entry, miss] = rows[step * std::size(rows) / steps];
    entries.push_back(isLowered ? x.power.lowered(entry, step) : entry);
    if (corrects)
      entries.push_back(miss);
  }
  Packs row = lookupPacks<T>(entries, corrects ? 2 : 1, x.power.index().pack());
  std::optional<Lanes<T>> correction;
  if (corrects)
    correction.emplace(row[1]);
  return {Lanes<T>(row[0]), polynomial(x.r, correction, base, tier)};
}

template <typename T>
Unrounded<T> fmathc::unroundedExponential(const Reduced<T> &x, Base base) {
  return byTable(x, base, Tier::Tight);
}

template <typename T>
Lanes<T> fmathc::unscaledExponential(const Reduced<T> &x, Base base,
                                     Tier tier) {
  if (stepsOf<T>(tier) == 1)
    return polynomial(x.r, 1, base, tier);
  auto [entry, growth] = byTable(x, base, tier);
  return mulAdd(entry, growth, entry);
}

template <typename T>
Lanes<T> fmathc::exponential(const Reduced<T> &x, Base base, Tier tier) {
  // A scalar gets the same bits sooner by a branch than by AVX-512's scaling.
  if (stepsOf<T>(tier) == 1 || (targetHas(Features::avx512) && !isScalar()))
    return x.power.scale(unscaledExponential(x, base, tier));
  auto [entry, growth] = byTable(x, base, tier, /*isLowered=*/true);
  return x.power.scale(entry, growth);
}

std::vector<double> fmathc::seamsOfPower(double period) {
  std::vector<double> seams = {farArgument<float>, farArgument<double>};
  for (int k = 0; k <= exponentBias<double> + fractionBits<double>; ++k)
    seams.push_back((k + 0.5) * period);
  // Those of the tables repeat, so one round of each will do.
  for (size_t steps = 2; steps <= std::size(doublePowers); steps *= 2)
    for (size_t half = 1; half < 2 * steps; half += 2)
      seams.push_back(double(half) / double(2 * steps) * period);
  return seams;
}

#define FMATH_INSTANTIATE(T)                                                   \
  template int fmathc::stepsOf<T>(Tier);                                       \
  template Reduced<T> fmathc::reduce(const Lanes<T> &, Base, Tier, int, int);  \
  template ReducedToPair<T> fmathc::reduceToPair(const Lanes<T> &, int);       \
  template Unrounded<T> fmathc::unroundedExponential(const Reduced<T> &,       \
                                                     Base);                    \
  template Lanes<T> fmathc::exponential(const Reduced<T> &, Base, Tier);       \
  template Lanes<T> fmathc::unscaledExponential(const Reduced<T> &, Base, Tier);
FMATH_INSTANTIATE(float)
FMATH_INSTANTIATE(double)
