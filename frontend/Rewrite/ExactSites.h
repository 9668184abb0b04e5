// The rewrites that need no permission: a choice that is fabs, and a division
// of integers that are never negative.

#ifndef FMATHC_FRONTEND_REWRITE_EXACTSITES_H
#define FMATHC_FRONTEND_REWRITE_EXACTSITES_H

#include "frontend/Rewrite/Edits.h"
#include "frontend/Rewrite/Places.h"
#include "frontend/Rewrite/Probes.h"

namespace clang {
class BinaryOperator;
class ConditionalOperator;
class IfStmt;
class Stmt;
} // namespace clang

namespace fmathc {

class Prelude;

class ExactSites {
public:
  ExactSites(const clang::ASTContext &context, const Places &places,
             Probes &probes, Edits &edits)
      : context(context), places(places), probes(probes), edits(edits) {}

  /// Outer expressions come first. Any that is no site is passed over.
  void add(clang::BinaryOperator &division);
  void add(clang::ConditionalOperator &choice);
  /// `next` is the statement that follows it in a block, or null.
  void add(clang::IfStmt &choice, const clang::Stmt *next);

  /// Once the probes have been measured.
  void rewrite(Prelude &prelude) const;

private:
  struct Division {
    clang::SourceLocation where;
    /// An assignment has no dividend to edit.
    clang::CharSourceRange dividend, divisor;
    std::string type;
    Probe operands;
  };

  struct Size {
    /// `result` becomes the size of `value`. The `test` of an `if` becomes 1.
    clang::CharSourceRange result, test, value;
    bool isFloat, isNegated;
    /// What the value may not be.
    llvm::FPClassTest wrong;
    Probe probe;
  };

  void addSize(clang::Expr &condition, const clang::Expr &ifTrue,
               const clang::Expr &ifFalse, clang::CharSourceRange result,
               clang::CharSourceRange testText);
  void rewrite(const Division &division) const;
  void rewrite(const Size &size, Prelude &prelude) const;

  const clang::ASTContext &context;
  const Places &places;
  Probes &probes;
  Edits &edits;
  std::vector<Division> divisions;
  std::vector<Size> sizes;
};

} // namespace fmathc

#endif // FMATHC_FRONTEND_REWRITE_EXACTSITES_H
