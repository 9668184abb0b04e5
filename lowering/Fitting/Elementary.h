// The math functions on series. MPFR gives their values, and their differential
// equations the other terms.

#ifndef FMATHC_LOWERING_FITTING_ELEMENTARY_H
#define FMATHC_LOWERING_FITTING_ELEMENTARY_H

#include "lowering/Fitting/Series.h"

#include "llvm/ADT/StringRef.h"

namespace fmathc::fitting {

/// Whether `function` is pow, or one that `elementary` takes.
bool isElementary(llvm::StringRef function);

Series elementary(llvm::StringRef function, const Series &argument);
Series power(const Series &base, const Series &exponent);

} // namespace fmathc::fitting

#endif // FMATHC_LOWERING_FITTING_ELEMENTARY_H
