// Where the name of a called function is written, and whether it can be edited.

#ifndef FMATHC_FRONTEND_REWRITE_PLACES_H
#define FMATHC_FRONTEND_REWRITE_PLACES_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class DeclRefExpr;
class FunctionDecl;
class Preprocessor;
} // namespace clang

namespace fmathc {

/// Why `caller` can call no function of the prelude; else empty.
llvm::StringRef obstacleIn(const clang::FunctionDecl &caller);

class Places {
public:
  explicit Places(clang::Preprocessor &preprocessor);

  /// Must see every reference in the translation unit.
  void note(const clang::DeclRefExpr &reference);

  /// The characters of the main file that are just `tokens`; else invalid.
  clang::CharSourceRange textOf(clang::SourceRange tokens) const;

  /// The characters of the main file that give `name`; else invalid.
  clang::CharSourceRange placeOf(const clang::DeclRefExpr &name) const;

  /// The references that macros make of the text at `place`.
  size_t countExpansions(clang::SourceLocation place) const {
    return expansions.lookup(place).size();
  }

  /// Whether a macro applies # or ## to the text at `place`.
  bool isQuoted(clang::SourceLocation place) const {
    return quoted.contains(place);
  }

private:
  class QuoteFinder;

  /// From the outermost macro's name to the token's own spelling.
  llvm::SmallVector<clang::CharSourceRange, 2>
  candidatesFor(const clang::DeclRefExpr &name) const;

  clang::Preprocessor &preprocessor;
  llvm::DenseMap<clang::SourceLocation,
                 llvm::SmallDenseSet<const clang::DeclRefExpr *>>
      expansions;
  llvm::DenseSet<clang::SourceLocation> quoted;
};

} // namespace fmathc

#endif // FMATHC_FRONTEND_REWRITE_PLACES_H
