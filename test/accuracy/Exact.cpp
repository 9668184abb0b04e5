#include "test/accuracy/Exact.h"

#include "test/accuracy/harness/Ulp.h"

#include "llvm/Support/MathExtras.h"

#include <mpfr.h>

namespace fmath::measure {

constexpr mpfr_prec_t precision = 192;

#define OPERANDS_1 x
#define OPERANDS_2 x, y

/// Rounds toward zero, which never leaves the exact value's binade.
static void evaluate(llvm::StringRef function, mpfr_ptr out, mpfr_srcptr x,
                     mpfr_srcptr y) {
#define FMATH_FUNCTION(name, op, arity, ...)                                   \
  if (function == #name)                                                       \
    mpfr_##name(out, OPERANDS_##arity, MPFR_RNDZ);
#include "lowering/MathFunctions.def"
}

double exactError(const MathFunction &function, Arguments arguments,
                  double result) {
  MPFR_DECL_INIT(x, precision);
  MPFR_DECL_INIT(y, precision);
  MPFR_DECL_INIT(value, precision);
  mpfr_set_d(x, arguments.x, MPFR_RNDN);
  mpfr_set_d(y, arguments.y, MPFR_RNDN);
  evaluate(function.math, value, x, y);
  long double ulp =
      ulpOf(mpfr_get_d(value, MPFR_RNDZ), function.format.isFloat());
  mpfr_sub_d(value, value, result, MPFR_RNDA);
  mpfr_div_2si(value, value, std::ilogb(ulp), MPFR_RNDA);
  return std::abs(mpfr_get_d(value, MPFR_RNDA));
}

/// The significands m for which m * `fraction` is nearest to an integer. They
/// are the denominators in its continued fraction, and small sums of those.
static std::vector<uint64_t> bestSignificands(mpfr_ptr fraction, int digits) {
  const uint64_t limit = uint64_t{1} << digits;
  std::vector<uint64_t> significands;
  uint64_t previous = 0;
  uint64_t last = 1;
  while (true) {
    mpfr_ui_div(fraction, 1, fraction, MPFR_RNDN);
    uint64_t largestTerm = (limit - 1 - previous) / last;
    uint64_t term = mpfr_get_uj(fraction, MPFR_RNDZ);
    if (term > largestTerm) {
      for (uint64_t denominator : {previous, last})
        if (denominator != 0)
          significands.insert(
              significands.end(),
              {denominator, llvm::alignTo(limit / 2, denominator)});
      significands.push_back(largestTerm * last + previous);
      return significands;
    }
    previous = std::exchange(last, term * last + previous);
    mpfr_frac(fraction, fraction, MPFR_RNDN);
  }
}

std::vector<double> hardestToReduce(const Format &format) {
  MPFR_DECL_INIT(inversePi, DBL_MAX_EXP + precision);
  MPFR_DECL_INIT(scaled, DBL_MAX_EXP + precision);
  MPFR_DECL_INIT(fraction, precision);
  mpfr_const_pi(inversePi, MPFR_RNDN);
  mpfr_ui_div(inversePi, 1, inversePi, MPFR_RNDN);

  std::vector<double> values;
  for (int exponent = 1 - format.digits;
       exponent <= format.maxExponent - format.digits + 2; ++exponent) {
    mpfr_mul_2si(scaled, inversePi, exponent, MPFR_RNDN);
    mpfr_frac(fraction, scaled, MPFR_RNDN);
    for (uint64_t significand : bestSignificands(fraction, format.digits))
      for (int halvings : {0, 1, 2})
        values.push_back(
            std::ldexp(static_cast<double>(significand), exponent - halvings));
  }
  return values;
}

} // namespace fmath::measure
