// The results under `#pragma fmath fit`, and the texts that might name their
// variables.
//
// As for an object, an expression is read from LLVM IR, after inlining. Its
// site has a probe, whose companions watch each such text. One that is the
// variable in every sighting can be handed to the fit.

#ifndef FMATHC_FRONTEND_REWRITE_FITSITES_H
#define FMATHC_FRONTEND_REWRITE_FITSITES_H

#include "frontend/Rewrite/Places.h"
#include "frontend/Rewrite/Probes.h"

namespace clang {
class FunctionDecl;
class NamedDecl;
class Stmt;
} // namespace clang

namespace fmathc {

/// A part of the site's expression, or else a variable that is in scope there.
struct Operand {
  Probe probe;
  const clang::Expr *part;
  clang::CharSourceRange text;
  llvm::StringRef variable;
  /// What the text is implicitly converted to; else empty.
  llvm::StringRef conversion;
};

struct FitSite {
  const clang::FunctionDecl *function;
  const clang::Expr *value;
  clang::SourceLocation where;
  /// Invalid if it is in a header, or in a macro or its argument.
  clang::CharSourceRange text;
  Probe probe;
  /// In the order of the probe's companions.
  std::vector<Operand> operands;
};

class FitSites {
public:
  FitSites(clang::ASTContext &context, const Places &places, Probes &probes)
      : context(context), places(places), probes(probes) {}

  /// Must see each expression before any probe or mark is put in it.
  void note(const clang::Expr &value);

  /// Once `function` has its marks.
  void addSitesOf(clang::FunctionDecl &function);

  /// Inner expressions come first.
  llvm::ArrayRef<FitSite> all() const { return sites; }

private:
  struct Written {
    clang::SourceLocation where;
    clang::CharSourceRange text;
    bool isInArgument;
    llvm::StringRef conversion;
  };
  struct InScope {
    clang::NamedDecl *decl;
    bool hasValue;
  };

  void walk(clang::Stmt *&code, bool isInSite);
  void walkChildren(clang::Stmt &code, bool isInSite);
  clang::Expr *addSite(clang::Expr &mark, const clang::Expr &value,
                       llvm::ArrayRef<Operand> ownParts);

  clang::ASTContext &context;
  const Places &places;
  Probes &probes;
  llvm::DenseMap<const clang::Expr *, Written> written;
  std::vector<FitSite> sites;

  // Of the function that is being walked.
  const clang::FunctionDecl *current = nullptr;
  std::vector<InScope> scope;
  std::vector<Operand> parts;
};

} // namespace fmathc

#endif // FMATHC_FRONTEND_REWRITE_FITSITES_H
