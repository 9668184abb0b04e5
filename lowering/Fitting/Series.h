// Truncated Taylor series whose coefficients are intervals.

#ifndef FMATHC_LOWERING_FITTING_SERIES_H
#define FMATHC_LOWERING_FITTING_SERIES_H

#include "lowering/Fitting/Interval.h"

#include <array>

namespace fmathc::fitting {

struct Series {
  static constexpr unsigned mostTerms = 7;

  /// A constant.
  Series(Interval value, unsigned size) : size(size) { terms[0] = value; }

  /// A function of which only the values are known, as at a kink.
  static Series rough(Interval values, unsigned size) {
    Series series(values, size);
    std::fill_n(&series[1], size - 1, Interval::unknown());
    return series;
  }

  Interval &operator[](unsigned power) { return terms[power]; }
  Interval operator[](unsigned power) const { return terms[power]; }

  unsigned size;
  std::array<Interval, mostTerms> terms;
};

/// One term of a * b.
inline Interval productTerm(const Series &a, const Series &b, unsigned power) {
  Interval sum = a[0] * b[power];
  for (unsigned i = 1; i <= power; ++i)
    sum = sum + a[i] * b[power - i];
  return sum;
}

inline Series operator-(Series a) {
  for (unsigned power = 0; power < a.size; ++power)
    a[power] = -a[power];
  return a;
}

inline Series operator+(Series a, const Series &b) {
  for (unsigned power = 0; power < a.size; ++power)
    a[power] = a[power] + b[power];
  return a;
}

inline Series operator-(const Series &a, const Series &b) { return a + -b; }

inline Series operator*(const Series &a, const Series &b) {
  Series product(0, a.size);
  for (unsigned power = 0; power < a.size; ++power)
    product[power] = productTerm(a, b, power);
  return product;
}

inline Series operator/(const Series &a, const Series &b) {
  Series quotient(0, a.size);
  for (unsigned power = 0; power < a.size; ++power)
    quotient[power] = (a[power] - productTerm(quotient, b, power)) / b[0];
  return quotient;
}

/// By Taylor's theorem, the values on a box. Both series are in a variable that
/// stays within [-1, 1]: one at its zero, and one at any point of the box.
inline Interval enclose(const Series &atCentre, const Series &onBox) {
  unsigned last = onBox.size - 1;
  Interval sum = atCentre[0];
  for (unsigned power = 1; power <= last; ++power)
    sum = sum + (power == last ? onBox : atCentre)[power] * Interval(-1, 1);
  if (last == 0 || !sum.isKnown() || !onBox[0].isKnown())
    return onBox[0];
  return {std::max(sum.low, onBox[0].low), std::min(sum.high, onBox[0].high)};
}

} // namespace fmathc::fitting

#endif // FMATHC_LOWERING_FITTING_SERIES_H
