// Fits the expressions that are the same in every copy of their site.
//
// `E` becomes `(1 ? fmathc_fit_...(variable) : E)`. So the user's text stays,
// and nothing that it names goes unused.

#ifndef FMATHC_FRONTEND_REWRITE_FITEDITS_H
#define FMATHC_FRONTEND_REWRITE_FITEDITS_H

#include "frontend/FitProblems.h"
#include "frontend/Rewrite/Edits.h"
#include "frontend/Rewrite/FitSites.h"

#include <map>

namespace fmathc {

class Prelude;

class FitEdits {
public:
  FitEdits(const Probes &probes, Edits &edits, bool isReproducible)
      : probes(probes), edits(edits), isReproducible(isReproducible) {}

  /// Retires the last operand of `value`, if an earlier run wrote that.
  static void retireEarlierFit(const clang::Expr &value, const Places &places,
                               Edits &edits);

  /// Once the probes have been measured. It retires the fitted expressions.
  void choose(llvm::ArrayRef<FitSite> sites, Prelude &prelude,
              mlir::MLIRContext &context);

  /// After all other edits, of which it copies some.
  void apply() const;

private:
  struct Found {
    FoundExpression expression;
    FloatRange range;
  };
  struct Chosen {
    const FitSite *site;
    const Operand *variable;
    std::string function;
  };

  void findIn(llvm::ArrayRef<FitSite> sites, mlir::MLIRContext &context);
  const Found *foundAt(const Sighting &sighting) const;
  const Operand *variableOf(const FitSite &site) const;
  llvm::StringRef obstacleAt(const FitSite &site,
                             const Operand *variable) const;
  void choose(const FitSite &site, Prelude &prelude,
              mlir::MLIRContext &context);

  const Probes &probes;
  Edits &edits;
  bool isReproducible;
  FitSolver solver;
  /// By the mark on the result.
  std::map<const llvm::Value *, Found> found;
  std::vector<Chosen> chosen;
};

} // namespace fmathc

#endif // FMATHC_FRONTEND_REWRITE_FITEDITS_H
