#include "test/accuracy/ExactError.h"

#include "test/accuracy/harness/Ulp.h"

#include <mpfr.h>

namespace fmath::measure {

constexpr mpfr_prec_t precision = 128;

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
                  float result) {
  MPFR_DECL_INIT(x, precision);
  MPFR_DECL_INIT(y, precision);
  MPFR_DECL_INIT(value, precision);
  mpfr_set_flt(x, arguments.x, MPFR_RNDN);
  mpfr_set_flt(y, arguments.y, MPFR_RNDN);
  evaluate(function.name, value, x, y);
  double ulp = ulpOf(mpfr_get_d(value, MPFR_RNDZ));
  mpfr_sub_d(value, value, result, MPFR_RNDA);
  return std::abs(mpfr_get_d(value, MPFR_RNDA)) / ulp;
}

} // namespace fmath::measure
