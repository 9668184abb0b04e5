#include "lowering/Kernels/Exponential.h"
#include "lowering/Kernels/Polynomial.h"
#include "lowering/Kernels/Tables.h"

#include <cmath>
#include <numbers>

using namespace fmathc;

namespace {
#include "lowering/Kernels/Erf.inc"
} // namespace

/// From here on, the result rounds to zero.
template <typename T>
constexpr T vanishing = isDouble<T> ? 27.29 : 10.0625;

/// Values are kept 2^heldBack times too large, so that only the last product
/// can be subnormal.
constexpr int heldBack = 64;

constexpr float firstPoint = -4;
constexpr float pointStep = 0x1p-6F;

/// From the nearest point p of a table, erfc(p + r) = erfc p + r * erfc' p * g,
/// where g is the mean of e^(-2pt - t^2) for t from 0 to r. That is nearly the
/// mean of e^(-2t) from 0 to v = r * (p + r/3).
template <Tier Bound>
static Float erfcBySlope(const Float &argument) {
  constexpr float origin = rounder<float> * pointStep - firstPoint;
  Float x = min(max(argument, firstPoint), vanishing<float>);
  Float rounded = x + origin;
  Float point = rounded - origin;
  Float r = x - point;
  if constexpr (Bound == Tier::Standard) {
    auto [value, slope] = lookupRow(erfcSlopes, bitsOf(rounded));
    Float v = r * mulAdd(r, 1.0F / 3, point);
    return mulAdd(slope * r, horner(v, meanDecay), value) *
           twoTo<float>(-heldBack);
  } else {
    auto [value, slope, rest] = lookupRow(erfcSlopesAndRests, bitsOf(rounded));
    Float v = r * mulAdd(r, mulAdd(r * point, -1.0F / 18, 1.0F / 3), point);
    Float bend = mulAdd(slope * r * v, horner(v, meanDecayTail), rest);
    return (value + mulAdd(slope, r, bend)) * twoTo<float>(-heldBack);
  }
}

/// erfc(-x) = 2 - erfc x.
template <typename T, Lanes<T> (*OfSize)(const Lanes<T> &)>
static Lanes<T> reflected(const Lanes<T> &x) {
  Lanes<T> tail = OfSize(min(abs(x), vanishing<T>));
  return select(bitsOf(x) < 0, 2 - tail, tail);
}

/// erfc x = e^(-x^2) / (1 + x * N(x) / D(x)).
template <typename T, const auto &Numerator, const auto &Denominator>
static Lanes<T> erfcByQuotient(const Lanes<T> &x) {
  Reduced<T> decay =
      reduce(-x * x, Base::E, Tier::Loose, stepsOf<T>(Tier::Loose),
             exponentBias<T> + heldBack);
  Lanes<T> denominator = horner(x, Denominator);
  Lanes<T> quotient =
      denominator / mulAdd(x, horner(x, Numerator), denominator);
  return quotient * twoTo<T>(-heldBack) *
         unscaledExponential(decay, Base::E, Tier::Loose) *
         decay.power.timesTwoTo(heldBack);
}

/// The pieces of `scaledErfcLogs` split each binade of x + offset evenly.
constexpr double pieceOffset = 2;
constexpr int pieceBits = 6;

/// erfc x = e^(L(x) - x^2), where L is nearly flat and comes in pieces.
static Double erfcByLogarithm(const Double &x) {
  Double moved = x + pieceOffset;
  Double start = leadingBits(moved, pieceBits + 1) - pieceOffset;
  auto row = lookupRow(scaledErfcLogs, unsignedBitsOf(moved) >>
                                           (fractionBits<double> - pieceBits));
  const Double &high = row.front();
  Double low = hornerInGroups(x - start, llvm::drop_begin(row), 2);

  Power<double> power(mulAdd(-x, x, high) + low, std::numbers::log2e,
                      stepsOf<double>(Tier::Tight),
                      exponentBias<double> + heldBack);
  Double k = power.k();
  Double r =
      residual(-x, x, mulAdd(k, -ln2High, high)) + mulAdd(k, -ln2Low, low);
  return unscaledExponential<double>({power, r}, Base::E, Tier::Tight) *
         power.timesTwoTo(heldBack) * twoTo<double>(-heldBack);
}

llvm::ArrayRef<Kernel> fmathc::erfcKernels() {
  static constexpr Kernel kernels[] = {
      wholeKernel<float>(
          Tier::Loose,
          reflected<float, erfcByQuotient<float, floatErfcNumerator,
                                          floatErfcDenominator>>),
      wholeKernel<float>(Tier::Standard, erfcBySlope<Tier::Standard>),
      wholeKernel<float>(Tier::Tight, erfcBySlope<Tier::Tight>),
      wholeKernel<double>(
          Tier::Loose,
          reflected<double, erfcByQuotient<double, doubleErfcNumerator,
                                           doubleErfcDenominator>>),
      wholeKernel<double>(Tier::Tight, reflected<double, erfcByLogarithm>),
  };
  return kernels;
}

llvm::ArrayRef<double> fmathc::erfcSeams() {
  static const std::vector<double> seams = [] {
    std::vector<double> all = {vanishing<float>, vanishing<double>};
    for (int point = 0; float(point) * pointStep < vanishing<float>; ++point)
      all.push_back((point + 0.5) * pointStep);
    for (int64_t row = 1; row < std::ssize(scaledErfcLogs); ++row)
      all.push_back(
          std::bit_cast<double>(bitsOf(pieceOffset) +
                                (row << (fractionBits<double> - pieceBits))) -
          pieceOffset);
    return all;
  }();
  return seams;
}
