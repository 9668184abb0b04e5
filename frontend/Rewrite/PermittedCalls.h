// Renames the permitted math calls to functions of the prelude.

#ifndef FMATHC_FRONTEND_REWRITE_PERMITTEDCALLS_H
#define FMATHC_FRONTEND_REWRITE_PERMITTEDCALLS_H

#include "frontend/MathCall.h"
#include "frontend/Rewrite/Edits.h"
#include "frontend/Rewrite/Places.h"
#include "frontend/Rewrite/Probes.h"

#include "llvm/ADT/MapVector.h"

namespace fmathc {

class Prelude;

class PermittedCalls {
public:
  PermittedCalls(const Places &places, Probes &probes, Edits &edits)
      : places(places), probes(probes), edits(edits) {}

  /// `mayNarrow` says that the result is at once rounded to float.
  void add(const MathCall &call, const clang::FunctionDecl &caller, double ulp,
           llvm::StringRef obstacle, bool mayNarrow);

  /// Once the probes have been measured.
  void rewrite(Prelude &prelude);

private:
  /// One name in the file, with all the calls that macros make of it.
  struct Site {
    clang::CharSourceRange text;
    SpelledFunction function;
    double ulp;
    llvm::SmallVector<Probe, 2> arguments = {};
    llvm::SmallDenseSet<const clang::DeclRefExpr *> names = {};
    bool isUniform = true;
    bool narrows = true;
  };

  void rewrite(const Site &site, Prelude &prelude);
  void keep(clang::SourceLocation where, SpelledFunction function,
            const llvm::Twine &reason) const;

  const Places &places;
  Probes &probes;
  Edits &edits;
  llvm::MapVector<clang::SourceLocation, Site> sites;
};

} // namespace fmathc

#endif // FMATHC_FRONTEND_REWRITE_PERMITTEDCALLS_H
