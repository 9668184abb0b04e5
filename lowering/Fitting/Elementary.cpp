#include "lowering/Fitting/Elementary.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"

#include <mpfr.h>

using namespace llvm;
using namespace fmathc::fitting;

using Exact = function_ref<int(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t)>;

static Interval valueAt(Exact function, double x) {
  MPFR_DECL_INIT(argument, 53);
  MPFR_DECL_INIT(result, 53);
  mpfr_set_d(argument, x, MPFR_RNDN);
  bool isExact = function(result, argument, MPFR_RNDN) == 0;
  double value = mpfr_get_d(result, MPFR_RNDN);
  return isExact && mpfr_cmp_d(result, value) == 0 ? value : around(value);
}

/// For a function that is monotonic on its domain, which is an interval.
static Interval monotonic(Exact function, Interval x) {
  if (!x.isKnown())
    return Interval::unknown();
  Interval first = valueAt(function, x.low);
  return hull(first, x.low == x.high ? first : valueAt(function, x.high));
}

/// For the sine and the cosine, whose slope is at most 1.
static Interval wave(Exact function, Interval x) {
  if (!x.isKnown())
    return Interval::unknown();
  Interval values =
      valueAt(function, x.middle()) + (x - x.middle()) * Interval(-1, 1);
  return {std::max(values.low, -1.0), std::min(values.high, 1.0)};
}

/// One term of f(a), from the lower terms of f'(a).
static Interval chainTerm(const Series &a, const Series &slope,
                          unsigned power) {
  Interval sum = 0;
  for (unsigned i = 1; i <= power; ++i)
    sum = sum + a[i] * slope[power - i] * i;
  return sum / power;
}

/// f(a), where each term of f'(a) follows from the terms of f(a) up to it.
static Series solve(Interval value, const Series &a,
                    function_ref<Interval(const Series &, unsigned)> slopeOf) {
  Series result(value, a.size), slope(0, a.size);
  for (unsigned power = 1; power < a.size; ++power) {
    slope[power - 1] = slopeOf(result, power - 1);
    result[power] = chainTerm(a, slope, power);
  }
  return result;
}

/// f(a), where f' is known.
static Series integrate(Interval value, const Series &a,
                        function_ref<Series()> slopeOf) {
  Series slope = a.size > 1 ? slopeOf() : a;
  return solve(value, a,
               [&](const Series &, unsigned power) { return slope[power]; });
}

/// f(a), where f' = rate * (f + shift).
static Series growth(Exact function, const Series &a, Interval rate = 1,
                     double shift = 0) {
  return solve(monotonic(function, a[0]), a,
               [&](const Series &f, unsigned power) {
                 return (f[power] + (power == 0 ? shift : 0)) * rate;
               });
}

/// Its slope is 1 - f * f, which would cancel far from zero.
static Series hyperbolicTangent(const Series &a) {
  return solve(
      monotonic(mpfr_tanh, a[0]), a, [&](const Series &f, unsigned power) {
        if (power > 0)
          return -productTerm(f, f, power);
        Interval secant =
            monotonic(mpfr_sech, {a[0].leastSize(), a[0].largestSize()});
        return secant * secant;
      });
}

/// f(a), where f' = exponent * f / a.
static Series root(Exact function, const Series &a, Interval exponent) {
  Series rate = Series(exponent, a.size) / a;
  return solve(monotonic(function, a[0]), a,
               [&](const Series &f, unsigned power) {
                 return productTerm(f, rate, power);
               });
}

/// f(a), where f' = factor / divisor.
static Series inverse(Exact function, const Series &a, const Series &divisor,
                      Interval factor = 1) {
  return integrate(monotonic(function, a[0]), a,
                   [&] { return Series(factor, a.size) / divisor; });
}

static std::pair<Series, Series> sineAndCosine(const Series &a) {
  Series sine(wave(mpfr_sin, a[0]), a.size);
  Series cosine(wave(mpfr_cos, a[0]), a.size);
  for (unsigned power = 1; power < a.size; ++power) {
    sine[power] = chainTerm(a, cosine, power);
    cosine[power] = -chainTerm(a, sine, power);
  }
  return {sine, cosine};
}

static Series one(const Series &like) { return {1, like.size}; }
static Series squareRoot(const Series &a) { return root(mpfr_sqrt, a, 0.5); }

static Series hyperbolic(const Series &a, double sign) {
  Series half = growth(mpfr_exp, a) * Series(0.5, a.size);
  return half + Series(sign / 4, a.size) / half;
}

static Series errorFunction(Exact function, const Series &a, double sign) {
  return integrate(monotonic(function, a[0]), a, [&] {
    return growth(mpfr_exp, -(a * a)) *
           Series(around(sign * M_2_SQRTPI), a.size);
  });
}

using Rule = Series (*)(const Series &);

static const StringMap<Rule> &rules() {
  using A = const Series &;
  static const StringMap<Rule> all = {
      {"exp", [](A a) { return growth(mpfr_exp, a); }},
      {"exp2", [](A a) { return growth(mpfr_exp2, a, around(M_LN2)); }},
      {"exp10", [](A a) { return growth(mpfr_exp10, a, around(M_LN10)); }},
      {"expm1", [](A a) { return growth(mpfr_expm1, a, 1, 1); }},
      {"log", [](A a) { return inverse(mpfr_log, a, a); }},
      {"log2", [](A a) { return inverse(mpfr_log2, a, a, around(M_LOG2E)); }},
      {"log10",
       [](A a) { return inverse(mpfr_log10, a, a, around(M_LOG10E)); }},
      {"log1p", [](A a) { return inverse(mpfr_log1p, a, one(a) + a); }},
      {"sin", [](A a) { return sineAndCosine(a).first; }},
      {"cos", [](A a) { return sineAndCosine(a).second; }},
      {"tan",
       [](A a) {
         auto [sine, cosine] = sineAndCosine(a);
         return sine / cosine;
       }},
      {"asin",
       [](A a) { return inverse(mpfr_asin, a, squareRoot(one(a) - a * a)); }},
      {"acos",
       [](A a) { return inverse(mpfr_acos, a, -squareRoot(one(a) - a * a)); }},
      {"atan", [](A a) { return inverse(mpfr_atan, a, one(a) + a * a); }},
      {"sinh", [](A a) { return hyperbolic(a, -1); }},
      {"cosh", [](A a) { return hyperbolic(a, 1); }},
      {"tanh", hyperbolicTangent},
      {"asinh",
       [](A a) { return inverse(mpfr_asinh, a, squareRoot(a * a + one(a))); }},
      {"acosh",
       [](A a) { return inverse(mpfr_acosh, a, squareRoot(a * a - one(a))); }},
      {"atanh", [](A a) { return inverse(mpfr_atanh, a, one(a) - a * a); }},
      {"erf", [](A a) { return errorFunction(mpfr_erf, a, 1); }},
      {"erfc", [](A a) { return errorFunction(mpfr_erfc, a, -1); }},
      {"cbrt", [](A a) { return root(mpfr_cbrt, a, Interval(1) / 3); }},
      {"sqrt", squareRoot}};
  return all;
}

bool fmathc::fitting::isElementary(StringRef function) {
  return function == "pow" || rules().contains(function);
}

Series fmathc::fitting::elementary(StringRef function, const Series &argument) {
  return rules().at(function)(argument);
}

Series fmathc::fitting::power(const Series &base, const Series &exponent) {
  double fixed = exponent[0].low;
  bool isFixed = exponent[0].is(fixed);
  for (unsigned power = 1; power < exponent.size; ++power)
    isFixed &= exponent[power].is(0);
  if (isFixed && fixed == std::trunc(fixed) && fixed != 0 &&
      std::abs(fixed) <= 16) {
    Series product = base;
    for (int factors = 1; factors < std::abs(fixed); ++factors)
      product = product * base;
    return fixed < 0 ? one(base) / product : product;
  }
  if (!isFixed || !(base[0].low >= 0))
    return elementary("exp", exponent * elementary("log", base));
  auto raise = [&](mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding) {
    MPFR_DECL_INIT(y, 53);
    mpfr_set_d(y, fixed, MPFR_RNDN);
    return mpfr_pow(result, x, y, rounding);
  };
  return root(raise, base, fixed);
}
