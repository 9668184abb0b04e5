// Recognizes calls to libm, in each way that C writes them.

#ifndef FMATHC_FRONTEND_MATHCALL_H
#define FMATHC_FRONTEND_MATHCALL_H

#include "frontend/Spellings.h"

#include "clang/AST/Type.h"

namespace clang {
class CallExpr;
class DeclRefExpr;
class FunctionDecl;
} // namespace clang

namespace fmathc {

struct MathCall {
  clang::CallExpr *expr;
  const clang::DeclRefExpr *name;
  /// For _Float16, the float function.
  SpelledFunction function;
  /// _Float16, float or double: the type of a lane, or of a complex part.
  clang::QualType real;

  bool isHalf() const { return real->isFloat16Type() || real->isHalfType(); }

  static std::optional<MathCall> recognize(clang::CallExpr &call,
                                           const clang::FunctionDecl &caller);
};

} // namespace fmathc

#endif // FMATHC_FRONTEND_MATHCALL_H
