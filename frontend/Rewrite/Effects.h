// Whether an expression may go unevaluated.

#ifndef FMATHC_FRONTEND_REWRITE_EFFECTS_H
#define FMATHC_FRONTEND_REWRITE_EFFECTS_H

namespace clang {
class Expr;
class Stmt;
} // namespace clang

namespace fmathc {

/// Whether `code` may have a side effect outside of `spared`. It looks into the
/// functions that are called. That a math function sets errno does not count.
bool hasEffects(const clang::Stmt *code, const clang::Stmt *spared);

bool isLocalVariable(const clang::Expr &value);

} // namespace fmathc

#endif // FMATHC_FRONTEND_REWRITE_EFFECTS_H
