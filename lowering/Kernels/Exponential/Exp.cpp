// exp, exp2 and exp10.

#include "lowering/Kernels/Exponential/Exponential.h"
#include "lowering/Kernels/Polynomial.h"

#include <numbers>

using namespace fmathc;

namespace {
#include "lowering/Kernels/Exponential/Exp.inc"
} // namespace

template <typename T, Base Of, Tier Bound>
constexpr Kernel whole = {
    .ulp = ulpOf<T>(Bound),
    .vectorsInFlight = 2,
    .keepsOrder = Bound == Tier::Loose,
    .build = +[](const Lanes<T> &x) { return exponential(x, Of, Bound); }};

/// Where the result is normal. As e^x > x, the maximum only lets a NaN through.
template <Tier Reduction>
static Float expInField(const Float &x) {
  Reduced<float> reduced = reduce(x, Base::E, Reduction);
  return max(x, reduced.power.scaleInField(
                    unscaledExponential(reduced, Base::E, Tier::Standard)));
}

/// Below this, e^x rounds to zero.
constexpr float vanishing = -104.5F;

/// Without a branch: 2^(k + 64) is normal, and the last product rounds once.
static Float expDecaying(const Float &x) {
  constexpr int heldBack = 64;
  Reduced<float> reduced = reduce(max(x, vanishing), Base::E, Tier::Standard, 1,
                                  exponentBias<float> + heldBack);
  Coefficients<float> lowered;
  for (float coefficient : tinyCoefficients)
    lowered.push_back(coefficient * twoTo<float>(-heldBack));
  return horner(reduced.r, lowered) * reduced.power.timesTwoTo(heldBack);
}

/// AVX-512's parabola is positive however large r is, and the scaling turns the
/// NaN that an infinite x leaves in r into +inf.
static Float expUnclamped(const Float &x) {
  Reduced<float> reduced =
      reduce(x, Base::E, Tier::Standard, stepsOf<float>(Tier::Standard));
  return scaleByPowerOfTwo(
      unscaledExponential(reduced, Base::E, Tier::Standard), reduced.power.k());
}

llvm::ArrayRef<Kernel> fmathc::expKernels() {
  static constexpr Kernel kernels[] = {
      {.cut = "tiny",
       .domains = {Domain::within(0.3466F)},
       .build = +[](const Float &x) { return horner(x, tinyCoefficients); }},
      whole<float, Base::E, Tier::Loose>,
      {.cut = "small",
       .domains = {Domain::within(1)},
       .needs = Features::fma,
       .build = +[](const Float &x) { return horner(x, smallCoefficients); }},
      {.cut = "unclamped",
       .domains = {Domain{vanishing, HUGE_VAL}},
       .needs = Features::avx512,
       .build = expUnclamped},
      // The cuts below are for the scheme without a table.
      {.needs = Features::avx512,
       .vectorsInFlight = 2,
       .build = whole<float, Base::E, Tier::Standard>.build},
      // For |k| <= 32 and with an FMA, one part of ln2 is enough.
      {.cut = "near",
       .domains = {Domain::within(22)},
       .needs = Features::fma,
       .vectorsInFlight = 2,
       .build = expInField<Tier::Loose>},
      {.cut = "normal",
       .domains = {Domain{-87, 88}},
       .vectorsInFlight = 2,
       .build = expInField<Tier::Standard>},
      {.cut = "decaying",
       .domains = {Domain{-HUGE_VAL, 43}},
       .build = expDecaying},
      whole<float, Base::E, Tier::Standard>,
      whole<float, Base::E, Tier::Tight>,
      whole<double, Base::E, Tier::Loose>,
      whole<double, Base::E, Tier::Standard>,
      whole<double, Base::E, Tier::Tight>,
  };
  return kernels;
}

template <Base Of>
static constexpr Kernel wholeKernels[] = {
    whole<float, Of, Tier::Loose>,     whole<float, Of, Tier::Standard>,
    whole<float, Of, Tier::Tight>,     whole<double, Of, Tier::Loose>,
    whole<double, Of, Tier::Standard>, whole<double, Of, Tier::Tight>,
};

llvm::ArrayRef<Kernel> fmathc::exp2Kernels() { return wholeKernels<Base::Two>; }

llvm::ArrayRef<Kernel> fmathc::exp10Kernels() {
  return wholeKernels<Base::Ten>;
}

llvm::ArrayRef<double> fmathc::expSeams() {
  static const std::vector<double> seams = seamsOfPower(std::numbers::ln2);
  return seams;
}

llvm::ArrayRef<double> fmathc::exp2Seams() {
  static const std::vector<double> seams = seamsOfPower(1);
  return seams;
}

llvm::ArrayRef<double> fmathc::exp10Seams() {
  static const std::vector<double> seams =
      seamsOfPower(std::numbers::ln2 / std::numbers::ln10);
  return seams;
}
