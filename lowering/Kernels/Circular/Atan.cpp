// atan and atan2, as the angle of a nearby direction plus atan q.

#include "lowering/Kernels/Moderate.h"
#include "lowering/Kernels/Pair.h"
#include "lowering/Kernels/Polynomial.h"
#include "lowering/Kernels/RoughQuotient.h"
#include "lowering/Kernels/Tables.h"
#include "lowering/Kernels/Tier.h"

#include <numbers>

using namespace fmathc;

namespace {
#include "lowering/Kernels/Circular/Atan.inc"

/// The angle offset + atan(above / below).
template <typename T>
struct Turn {
  Lanes<T> offset, above, below;

  auto members() { return std::tie(offset, above, below); }
};

template <typename T>
struct Precise {
  llvm::ArrayRef<T> tail;
  /// Its multiples up to pi are exact.
  T quarterPi;
  /// What those multiples lack, relative to their size.
  T restOfPi;
};
} // namespace

template <typename T>
static constexpr T pi = std::numbers::pi_v<T>;

template <typename T>
static constexpr Precise<T> precise = {floatTail, floatQuarterPi,
                                       floatRestOfPi};
template <>
constexpr Precise<double> precise<double> = {doubleTail, doubleQuarterPi,
                                             doubleRestOfPi};

// Ways to atan(q) / q from z = q^2, for |q| <= 1.

template <const auto &Terms>
static Float byPolynomial(const Float &z) {
  return horner(z, Terms);
}

static Double looseDouble(const Double &z) {
  return hornerInHalves(z, doubleLoose);
}

/// Fewer operations and a shorter chain, for a second division.
template <const auto &Above, const auto &Below, typename T>
static Lanes<T> byRational(const Lanes<T> &z) {
  Coefficients<T> below = Below;
  below.back() = z + below.back();
  return mulAdd(z, horner(z, Above) / horner(z, below), T(1));
}

template <auto AtanOverQ, typename T>
static Lanes<T> atanByAxis(const Lanes<T> &x) {
  Mask isSteep = abs(x) > T(1);
  Lanes<T> q = select(isSteep, T(-1) / x, x);
  Lanes<T> offset =
      flipSign(select(isSteep, pi<T> / 2, Lanes<T>(0)), signOf(x));
  return mulAdd(q, AtanOverQ(q * q), offset);
}

/// Equal magnitudes, 0 / 0 and inf / inf among them, need no quotient.
template <typename T>
static Turn<T> resolveTies(const Turn<T> &turn) {
  const auto &[offset, above, below] = turn;
  Mask isTie = equal(abs(above), abs(below));
  Lanes<T> diagonal =
      select(below < T(0), T(0.75 * std::numbers::pi), Lanes<T>(pi<T> / 4));
  Lanes<T> angle = select(isTie & (abs(above) > T(0)),
                          flipSign(diagonal, signOf(offset)), offset);
  return {angle, select(isTie, fromBits(signOf(offset)), above),
          select(isTie, T(1), below)};
}

/// The offset is the angle of the nearest axis, and q is y / x or -x / y. With
/// x positive and finite, there is no 0 / 0 or inf / inf.
template <auto AtanOverQ, typename T, bool IsRight = false>
static Lanes<T> atan2ByAxis(const Lanes<T> &y, const Lanes<T> &x) {
  Lanes<T> xSize = IsRight ? x : abs(x);
  AnyLane isTie = any(equal(xSize, abs(y)));
  Mask isSteep = abs(y) > xSize;
  Lanes<T> flat = IsRight ? T(0) : select(bitsOf(x) < 0, pi<T>, Lanes<T>(0));
  Turn<T> turn{flipSign(select(isSteep, pi<T> / 2, flat), signOf(y)),
               select(isSteep, x, y), select(isSteep, -y, x)};
  if (!IsRight)
    turn = rarely(isTie, turn, [&] { return resolveTies(turn); });
  Lanes<T> q = turn.above / turn.below;
  return mulAdd(q, AtanOverQ(q * q), turn.offset);
}

/// A quotient that does not show beside 1.
template <typename T>
static constexpr T negligible = twoTo<T>(-fractionBits<T> - 9);

/// The size of the turn, with the sign of y, within 1 ULP. The offset is a
/// multiple of quarterPi, 0 <= above <= below, and `below` is of moderate size.
template <typename T>
static Lanes<T> turnPrecisely(const Turn<T> &turn, const Lanes<T> &y) {
  // Past a slope of 1/2, turn from the diagonal: the numerator is then exact.
  Mask isDiagonal = turn.above + turn.above > turn.below;
  auto ifDiagonal = [&](const Lanes<T> &x) {
    return select(isDiagonal, x, T(0));
  };
  Lanes<T> above = turn.above - ifDiagonal(turn.below);
  Pair<T> below = orderedSum(turn.below, ifDiagonal(turn.above));
  Lanes<T> offset = turn.offset + ifDiagonal(precise<T>.quarterPi);
  Lanes<T> q = above / below.high;

  // One remainder covers the roundings of the quotient and of the head.
  Lanes<T> head = offset + q;
  Lanes<T> taken = head - offset;
  Lanes<T> rest =
      mulAdd(-taken, below.low, residual(-taken, below.high, above));
  if (!hasFma()) // The partial products of a tiny quotient underflow.
    rest = select(abs(q) < negligible<T>, T(0), rest);
  // The slope of atan is between 0.8 and 1.
  Lanes<T> low = mulAdd(rest, roughQuotient(T(0.9), below.high),
                        offset * precise<T>.restOfPi);

  Lanes<T> z = q * q;
  Lanes<T> tail = mulAdd(
      q * z, hornerInGroups(z, precise<T>.tail, isDouble<T> ? 4 : 2), low);
  return flipSign(abs(head + tail), signOf(y));
}

template <typename T>
static Lanes<T> atanPrecisely(const Lanes<T> &x) {
  Lanes<T> size = abs(x);
  Lanes<T> axis = select(size > T(1), -2 * precise<T>.quarterPi, Lanes<T>(0));
  return turnPrecisely<T>(
      {axis, min(size, T(1)), min(max(size, T(1)), 1 / negligible<T>)}, x);
}

/// The same turn with a moderate `below`. Its numerator underflows only if the
/// quotient is zero anyway.
template <typename T>
static Turn<T> rescale(const Turn<T> &turn) {
  constexpr T least = twoTo<T>(-moderate<T>);
  Lanes<T> scale =
      scaleIfExtreme(turn.below, moderate<T> * 3 / 2, -moderate<T> / 2);
  Mask isInfinite = equal(turn.below, T(infinity));
  Lanes<T> overInfinity =
      select(turn.above < T(infinity), T(0), min(turn.above, T(1)));
  return {turn.offset, select(isInfinite, overInfinity, turn.above * scale),
          select(isInfinite, T(1), max(turn.below * scale, least))};
}

/// The axis is negated where the angle lies before it, so the turn only adds.
template <typename T>
static Turn<T> turnFromAxis(const Lanes<T> &y, const Lanes<T> &x, T quarterPi) {
  Lanes<T> axis =
      select(abs(y) > abs(x), flipSign(Lanes<T>(-2 * quarterPi), signOf(x)),
             select(bitsOf(x) < 0, -4 * quarterPi, Lanes<T>(0)));
  Turn<T> turn{axis, min(abs(y), abs(x)), max(abs(x), abs(y))};
  return rarely(anyIsExtreme(turn.below), turn, [&] { return rescale(turn); });
}

template <typename T>
static Lanes<T> atan2Precisely(const Lanes<T> &y, const Lanes<T> &x) {
  return turnPrecisely(turnFromAxis(y, x, precise<T>.quarterPi), y);
}

/// atan(above / below), from one of 16 directions, two to a binade. `slope` has
/// the bits of a number near that ratio, and is below 16. The directions are
/// chosen so that their angles have no rounding error to speak of.
template <typename T>
static Lanes<T> turnByTable(const Lanes<T> &above, const Lanes<T> &below,
                            const Bits<T> &slope) {
  auto [direction, angle] =
      lookupRow(forType<T>(floatDirections, doubleDirections),
                max(slope, bitsOf(T(0.0625))) >> (fractionBits<T> - 1));
  Lanes<T> q =
      mulAdd(-direction, below, above) / mulAdd(direction, above, below);
  Lanes<T> z = q * q;
  return angle + mulAdd(q * z, horner(z, forType<T>(floatNear, doubleNear)), q);
}

template <typename T>
static Lanes<T> atanByTable(const Lanes<T> &x) {
  Lanes<T> size = min(abs(x), 1 / negligible<T>);
  return flipSign(turnByTable<T>(size, 1, min(bitsOf(size), bitsOf(T(12)))),
                  signOf(x));
}

static Double atan2ByTable(const Double &y, const Double &x) {
  auto [axis, above, below] = turnFromAxis(y, x, pi<double> / 4);
  // A rough quotient, centred: it is within 7%.
  Long slope = bitsOf(above) - bitsOf(below) + bitsOf(0.96);
  return flipSign(abs(axis + turnByTable(above, below, slope)), signOf(y));
}

constexpr auto looseFloat = byPolynomial<floatLoose>;
constexpr auto polynomialFloat = byPolynomial<floatLong>;
constexpr auto rationalFloat = byRational<floatAbove, floatBelow, float>;
constexpr auto rationalDouble = byRational<doubleAbove, doubleBelow, double>;

// AVX-512 gets the kernels that divide once: Intel's cores divide no more lanes
// a cycle at 512 bits than at 256.

llvm::ArrayRef<Kernel> fmathc::atanKernels() {
  static constexpr Kernel kernels[] = {
      {.ulp = looseUlp<float>,
       .vectorsInFlight = 2,
       .build = atanByAxis<looseFloat, float>},
      {.ulp = 1, .needs = Features::avx512, .build = atanByTable<float>},
      {.vectorsInFlight = 2, .build = atanByAxis<rationalFloat, float>},
      {.ulp = 1, .vectorsInFlight = 2, .build = atanPrecisely<float>},

      {.ulp = looseUlp<double>, .build = atanByAxis<looseDouble, double>},
      {.ulp = 1, .needs = Features::avx512, .build = atanByTable<double>},
      {.vectorsInFlight = 2, .build = atanByAxis<rationalDouble, double>},
      {.ulp = 1, .vectorsInFlight = 2, .build = atanPrecisely<double>},
  };
  return kernels;
}

llvm::ArrayRef<Kernel> fmathc::atan2Kernels() {
  constexpr std::array<Domain, 2> rightHalf = {
      Domain{}, Domain{smallestNormal<float>, largestFinite<float>}};
  static constexpr Kernel kernels[] = {
      {.ulp = looseUlp<float>,
       .vectorsInFlight = 2,
       .build = atan2ByAxis<looseFloat, float>},
      {.cut = "right",
       .domains = rightHalf,
       .needs = Features::avx512,
       .build = atan2ByAxis<polynomialFloat, float, true>},
      {.needs = Features::avx512, .build = atan2ByAxis<polynomialFloat, float>},
      {.cut = "right",
       .domains = rightHalf,
       .vectorsInFlight = 2,
       .build = atan2ByAxis<rationalFloat, float, true>},
      {.vectorsInFlight = 2, .build = atan2ByAxis<rationalFloat, float>},
      {.ulp = 1, .vectorsInFlight = 2, .build = atan2Precisely<float>},

      {.ulp = looseUlp<double>,
       .vectorsInFlight = 2,
       .build = atan2ByAxis<looseDouble, double>},
      {.needs = Features::avx512, .build = atan2ByTable},
      {.vectorsInFlight = 2, .build = atan2ByAxis<rationalDouble, double>},
      {.ulp = 1, .vectorsInFlight = 2, .build = atan2Precisely<double>},
  };
  return kernels;
}

/// Where the table's direction changes.
llvm::ArrayRef<double> fmathc::atanSeams() {
  static const auto seams = [] {
    llvm::SmallVector<double> all;
    for (int power = -4; power < 4; ++power)
      all.append({twoTo<double>(power), 1.5 * twoTo<double>(power)});
    return all;
  }();
  return seams;
}
llvm::ArrayRef<double> fmathc::atan2Seams() { return atanSeams(); }
