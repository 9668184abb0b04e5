#include "lowering/Kernels/Kernel.h"
#include "lowering/Kernels/Polynomial.h"
#include "lowering/Kernels/Power.h"
#include "lowering/Kernels/Tables.h"

#include <cmath>

using namespace fmathc;

namespace {
#include "lowering/Kernels/Exp.inc"
} // namespace

/// x - k * ln2, where `k` holds k times `step`.
static Float reduce(const Float &x, const Float &k, float step = 1) {
  return mulAdd(k, -ln2Low / step, mulAdd(k, -ln2High / step, x));
}

/// e^x = 2^k * e^r, with |r| <= ln2/2.
static Float expByExponentField(const Float &x) {
  Power power(x, log2OfE * Power::step);
  return power.scale(
      horner(reduce(x, power.kTimesStep, Power::step), coefficients));
}

/// The same where 2^(k + HeldBack) is a normal float. Multiplying by it lets a
/// NaN through. For |k| <= 32 and with an FMA, one part of ln2 is enough.
template <bool IsNear, int HeldBack = 0>
static Float expInField(const Float &x) {
  constexpr float biasedRounder = rounder<float> + 127 + HeldBack;
  Float rounded = mulAdd(x, log2OfE, biasedRounder);
  Float k = rounded - biasedRounder;
  Float r = IsNear ? mulAdd(k, -(ln2High + ln2Low), x) : reduce(x, k);
  auto lowered = llvm::map_to_vector(
      coefficients, [](float each) { return std::ldexp(each, -HeldBack); });
  return horner(r, lowered) * fromBits(bitsOf(rounded) << fractionBits<float>);
}

/// Below this, e^x rounds to zero.
constexpr float vanishing = -104.5F;

static Float expDecaying(const Float &x) {
  return expInField<false, 64>(max(x, vanishing));
}

/// e^x = 2^k * e^r, with k a multiple of 1/32 and |r| <= ln2/64. The scaling
/// overflows and underflows by itself, and turns the NaN that an infinite x
/// leaves in r into +inf.
static Float expByTable(const Float &x) {
  Float rounded = mulAdd(x, log2OfE, rounder<float> / 32);
  Float k = rounded - rounder<float> / 32;
  Float r = mulAdd(k, -ln2FusedLow, mulAdd(k, -ln2FusedHigh, x));
  return scaleByPowerOfTwo(lookup<float>(powersOfTwo, bitsOf(rounded)) *
                               horner(r, tableCoefficients),
                           k);
}

llvm::ArrayRef<Kernel> fmathc::expKernels() {
  static constexpr Kernel kernels[] = {
      {.cut = "tiny",
       .domains = {Domain::within(0.3466F)},
       .build = +[](const Float &x) { return horner(x, coefficients); }},
      {.cut = "small",
       .domains = {Domain::within(1)},
       .needs = Features::fma,
       .build = +[](const Float &x) { return horner(x, smallCoefficients); }},
      {.cut = "unclamped",
       .domains = {Domain{vanishing, infinity}},
       .needs = Features::avx512,
       .build = expByTable},
      {.needs = Features::avx512,
       .build = +[](const Float &x) { return expByTable(max(x, vanishing)); }},
      {.cut = "near",
       .domains = {Domain::within(22)},
       .needs = Features::fma,
       .build = expInField<true>},
      {.cut = "normal",
       .domains = {Domain{-87, 88}},
       .build = expInField<false>},
      {.cut = "decaying",
       .domains = {Domain{-infinity, 43}},
       .build = expDecaying},
      {.vectorsInFlight = 2, .build = expByExponentField},
  };
  return kernels;
}
