// Interval arithmetic in double, rounded outward.

#ifndef FMATHC_LOWERING_FITTING_INTERVAL_H
#define FMATHC_LOWERING_FITTING_INTERVAL_H

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace fmathc::fitting {

/// Holds a real number. One that may be infinite or undefined is unknown, and
/// so is all that is computed from it.
struct Interval {
  double low = 0, high = 0;

  Interval() = default;
  Interval(double point) : low(point), high(point) {}
  Interval(double low, double high) : low(low), high(high) {}
  static Interval unknown() { return NAN; }

  bool isKnown() const { return std::isfinite(low) && std::isfinite(high); }
  bool is(double point) const { return low == point && high == point; }
  double middle() const { return low / 2 + high / 2; }
  double largestSize() const {
    return isKnown() ? std::max(-low, high) : INFINITY;
  }
  double leastSize() const {
    return isKnown() ? std::max({low, -high, 0.0}) : 0;
  }

  bool operator==(const Interval &) const = default;
};

inline double stepUp(double x) {
  if (x == 0)
    return 0x1p-1074;
  if (!std::isfinite(x))
    return x;
  return std::bit_cast<double>(std::bit_cast<int64_t>(x) + (x > 0 ? 1 : -1));
}

/// Holds every real that rounds to `x`.
inline Interval around(double x) { return {-stepUp(-x), stepUp(x)}; }

inline Interval hull(Interval a, Interval b) {
  if (!a.isKnown() || !b.isKnown())
    return Interval::unknown();
  return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

inline Interval operator-(Interval a) { return {-a.high, -a.low}; }

inline Interval operator+(Interval a, Interval b) {
  // An exact sum stays exact, so that 1 - x does not reach below zero.
  auto sumUp = [](double x, double y) {
    double sum = x + y;
    return sum - x == y && sum - y == x ? sum : stepUp(sum);
  };
  return {-sumUp(-a.low, -b.low), sumUp(a.high, b.high)};
}

inline Interval operator-(Interval a, Interval b) { return a + -b; }

/// Widens the hull of four rounded products or quotients, but not across zero.
inline Interval fromCorners(Interval a, Interval b,
                            std::initializer_list<double> corners) {
  Interval all(-stepUp(-std::min(corners)), stepUp(std::max(corners)));
  if ((a.low >= 0 && b.low >= 0) || (a.high <= 0 && b.high <= 0))
    all.low = std::max(all.low, 0.0);
  if ((a.low >= 0 && b.high <= 0) || (a.high <= 0 && b.low >= 0))
    all.high = std::min(all.high, 0.0);
  return all;
}

inline Interval operator*(Interval a, Interval b) {
  if (!a.isKnown() || !b.isKnown())
    return Interval::unknown();
  if (a.is(0) || b.is(0))
    return 0;
  return fromCorners(
      a, b, {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
}

inline Interval operator/(Interval a, Interval b) {
  if (!a.isKnown() || b.leastSize() == 0)
    return Interval::unknown();
  if (a.is(0))
    return 0;
  return fromCorners(
      a, b, {a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high});
}

} // namespace fmathc::fitting

#endif // FMATHC_LOWERING_FITTING_INTERVAL_H
