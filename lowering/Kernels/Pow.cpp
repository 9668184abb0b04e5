// x^y = 2^t, with t = y * log2 x. t needs more than a float's precision,
// because its absolute error becomes the relative error of the result.

#include "lowering/Kernels/Kernel.h"
#include "lowering/Kernels/Polynomial.h"
#include "lowering/Kernels/Power.h"
#include "lowering/Kernels/Splitter.h"
#include "lowering/Kernels/Tables.h"

using namespace fmathc;

namespace {
#include "lowering/Kernels/Pow.inc"
} // namespace

constexpr Splitter<float> split{11.0F / 16};

/// Exponents are kept times this.
constexpr float step = 8;

/// t times the step. log m = 2 * atanh(s), with s = (m - 1) / (m + 1).
static Double exponentInDouble(const Split<float> &x, const Float &y) {
  const auto &[m, e] = x;
  Double wide = convert<double>(m);
  Double s = (wide - 1) / (wide + 1);
  Double whole = convert<double>(e * (1 / splitUnit<float>));
  return convert<double>(y) * step *
         mulAdd(s, horner(s * s, wideLogCoefficients), whole);
}

static Float remainderOf(const Double &t, const Power<float> &power) {
  return convert<float>(t - convert<double>((power.k() * step)));
}

static Float powInDouble(const Split<float> &x, const Float &y) {
  Double t = exponentInDouble(x, y);
  Power<float> power(convert<float>(t), 1 / step);
  return power.scale(horner(remainderOf(t, power), expCoefficients));
}

/// Whether a result near 2^128 overflows takes more digits than a pair has.
static Float settleOverflow(const Float &r, const Power<float> &power,
                            const Split<float> &x, const Float &y) {
  Mask isClose = equal((power.k() * step), 128 * step) & (abs(r) < 0x1p-16F);
  return rarely(any(isClose), r, [&] {
    return select(isClose, remainderOf(exponentInDouble(x, y), power), r);
  });
}

/// log m = log c + 2 * atanh(s), with s = (m - c) / (m + c) and c from a table.
/// With an FMA, the rounding errors of s and of the largest term can be had
/// exactly, and carried in a second float.
static Float powInPairs(const Split<float> &x, const Float &y) {
  const auto &[m, e] = x;
  UInt quarter = split.sliceOf(m, 2);
  Float c = lookup<float>(centres, quarter);
  Float difference = m - c;
  Float sum = m + c;
  Float s = difference / sum;
  Float restOfS = mulAdd(-s, difference, mulAdd(-s, c + c, difference)) / sum;

  Float coarse = mulAdd(e, step / exponentStep<float>,
                        lookup<float>(logsOfCentres, quarter));
  Float high = mulAdd(s, slope, coarse);
  Float small =
      mulAdd(s, slope, coarse - high) + lookup<float>(restsOfLogs, quarter);
  Float low =
      mulAdd(s, horner(s * s, tailCoefficients), mulAdd(restOfS, slope, small));

  Power<float> power(y, (high + low) * (1 / step));
  Float r = mulAdd(y, low, mulAdd(y, high, -(power.k() * step)));
  Float settled = rarely(power.mayBeFar(), r,
                         [&] { return settleOverflow(r, power, x, y); });
  return power.scale(horner(settled, expCoefficients));
}

/// For a positive finite x.
static Float powOfSplit(const Split<float> &x, const Float &y) {
  return hasFma() ? powInPairs(x, y) : powInDouble(x, y);
}

/// |y|, rounded to an integer and moved up to where the lowest bit is worth 1.
static Float withUnitBit(const Float &y) {
  return select(abs(y) < 0x1p23F, abs(y) + 0x1p23F, abs(y));
}

static Mask hasFraction(const Float &y) {
  return (abs(y) < 0x1p23F) & (abs(withUnitBit(y) - 0x1p23F - abs(y)) > 0);
}

/// -0 where x has a minus sign and y is an odd integer, else +0.
static Float signOfResult(const Float &x, const Float &y) {
  Int parity = select(abs(y) < 0x1p24F, bitsOf(withUnitBit(y)) << 31, 0);
  return fromBits(select(hasFraction(y), 0, bitsOf(x) & parity));
}

/// The two parts of x, y, and the sign of the result.
using Operands = Floats<4>;

static Operands ordinary(const Float &x, const Float &y) {
  auto [m, e] = split.ofNormal(x);
  return {m, e, y, fromBits(bitsOf(x) & 0)};
}

/// A logarithm that is infinite or NaN moves into y, and leaves a positive one.
static Operands anyMagnitude(const Float &x, const Float &y) {
  auto [m, e] = split.ofAny(abs(x));
  Mask isFinite = abs(e) < infinity;
  return {m, select(isFinite, e, 64 * splitUnit<float>),
          select(isFinite, y, y * e), signOfResult(x, y)};
}

/// Annex F's cases that do not come out of the arithmetic by themselves.
static Operands anyOperands(const Float &x, const Float &y) {
  auto [m, e, exponent, sign] = anyMagnitude(x, y);
  Mask isOne =
      equal(y, 0) | equal(x, 1) | (equal(x, -1) & equal(abs(y), infinity));
  Mask isComplex = (x < 0) & (x > -infinity) & hasFraction(y);
  return {m, e, select(isOne, 0, select(isComplex, notANumber, exponent)),
          sign};
}

static Float powOfOperands(const Operands &operands) {
  const auto &[m, e, y, sign] = operands;
  return flipSign(powOfSplit({m, e}, y), bitsOf(sign));
}

static Float powOfAny(const Float &x, const Float &y) {
  Mask isWild = bitsOf(abs(y)) > bitsOf(largestFinite<float>);
  AnyLane isUnusual = split.anyIsUnusual(x) | any(isWild);
  return powOfOperands(
      rarely(isUnusual, ordinary(x, y), [&] { return anyOperands(x, y); }));
}

static Float powOfPositive(const Float &x, const Float &y) {
  AnyLane isUnusual = split.anyIsUnusual(x);
  return powOfOperands(
      rarely(isUnusual, ordinary(x, y), [&] { return anyMagnitude(x, y); }));
}

// Constant exponents. LLVM has such forms too, but a marker hides the call from
// it. In each, a step that overflows or underflows takes the result with it.

static Float square(const Float &x) { return x * x; }
static Float fourthPower(const Float &x) { return square(square(x)); }
static Float inverse(const Float &x) { return 1 / x; }
static Float inverseSquare(const Float &x) { return square(1 / x); }

static Float cube(const Float &x) {
  // The square of the last x with a finite cube rounds up too far.
  constexpr float last = 0x1.965feap42F;
  constexpr float lowered = std::bit_cast<float>(bitsOf(last * last) - 1);
  return select(equal(square(x), last * last), lowered, square(x)) * x;
}

/// Unlike sqrt, pow drops the sign of -0 and of -inf.
static Float root(const Float &x) {
  return select(equal(x, -infinity), infinity, abs(sqrt(x)));
}

static Float inverseRoot(const Float &x) { return 1 / root(x); }

template <Float (*OfBase)(const Float &)>
static constexpr Kernel withExponent(llvm::StringLiteral cut, float y,
                                     Features needs = Features::none) {
  return {.cut = cut,
          .domains = {Domain{}, Domain{y, y, false}},
          .needs = needs,
          .build = +[](const Float &x, const Float &) { return OfBase(x); }};
}

llvm::ArrayRef<Kernel> fmathc::powKernels() {
  static constexpr Domain normal{smallestNormal<float>, largestFinite<float>,
                                 false};
  static constexpr Kernel kernels[] = {
      withExponent<square>("square", 2),
      withExponent<cube>("cube", 3),
      withExponent<fourthPower>("fourth", 4),
      withExponent<inverse>("inverse", -1),
      withExponent<inverseSquare>("inversesquare", -2),
      withExponent<root>("root", 0.5F, Features::sqrt),
      withExponent<inverseRoot>("inverseroot", -0.5F, Features::sqrt),
      {.cut = "normal",
       .domains = {normal,
                   Domain{-largestFinite<float>, largestFinite<float>, false}},
       .build =
           +[](const Float &x, const Float &y) {
             return powOfSplit(split.ofNormal(x), y);
           }},
      {.cut = "positive",
       .domains = {Domain{0, infinity}, normal},
       .build = powOfPositive},
      {.build = powOfAny},
  };
  return kernels;
}
