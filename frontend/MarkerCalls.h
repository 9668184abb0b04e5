// Writes a math call in terms of markers.

#ifndef FMATHC_FRONTEND_MARKERCALLS_H
#define FMATHC_FRONTEND_MARKERCALLS_H

#include "frontend/MathCall.h"

#include "llvm/ADT/StringMap.h"

namespace clang {
class ASTContext;
class Expr;
} // namespace clang

namespace fmathc {

clang::FunctionDecl *declareMarker(clang::ASTContext &context,
                                   llvm::StringRef name, clang::QualType result,
                                   llvm::ArrayRef<clang::QualType> types);
clang::Expr *calleeOf(clang::FunctionDecl &marker, clang::SourceLocation where);

class MarkerCalls {
public:
  explicit MarkerCalls(clang::ASTContext &context) : context(context) {}

  /// What stands for `call` from now on. Where one marker has its prototype,
  /// that is the call itself, with another callee.
  clang::Expr *rewrite(const MathCall &call, double ulp);

  bool hasMadeAny() const { return !declarations.empty(); }

private:
  class Expansion;

  clang::Expr *calleeFor(const MathCall &call, const MathFunction &function,
                         double ulp, clang::QualType result,
                         llvm::ArrayRef<clang::Expr *> arguments);

  clang::ASTContext &context;
  llvm::StringMap<clang::FunctionDecl *> declarations;
};

} // namespace fmathc

#endif // FMATHC_FRONTEND_MARKERCALLS_H
