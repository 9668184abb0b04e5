// A short static function grows with the kernels in it. GCC then no longer
// inlines it, and so leaves the loops that call it scalar.

#ifndef FMATHC_FRONTEND_REWRITE_HELPERS_H
#define FMATHC_FRONTEND_REWRITE_HELPERS_H

#include "frontend/Rewrite/Edits.h"

namespace clang {
class FunctionDecl;
} // namespace clang

namespace fmathc {

/// Adds `inline` to `function` if it is such a helper and has been edited.
void keepHelperInline(const clang::FunctionDecl &function, Edits &edits);

} // namespace fmathc

#endif // FMATHC_FRONTEND_REWRITE_HELPERS_H
