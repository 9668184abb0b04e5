// From the expressions that were found to their fits, for objects and for C.

#ifndef FMATHC_FRONTEND_FITPROBLEMS_H
#define FMATHC_FRONTEND_FITPROBLEMS_H

#include "frontend/FindExpressions.h"
#include "lowering/Advice.h"
#include "lowering/Analysis/Range.h"
#include "lowering/Dialect/FMath.h"
#include "lowering/Fitting/Fit.h"

namespace llvm {
class TargetLibraryInfo;
} // namespace llvm

namespace fmathc {

/// For each expression, what its variable may be at any of its uses there.
llvm::SmallVector<FloatRange>
rangesOfVariables(llvm::ArrayRef<FoundExpression> expressions,
                  llvm::Function &function, TargetAttr target,
                  llvm::TargetLibraryInfo &library);

fitting::Problem poseProblem(const FoundExpression &found,
                             const FloatRange &range, fitting::Machine machine);

class FitSolver {
public:
  using Outcome = std::variant<fitting::Fit, Advice>;
  Outcome solve(const fitting::Problem &problem, bool isReproducible);

private:
  /// Inlining and unrolling pose the same problem many times.
  std::vector<std::pair<fitting::Problem, Outcome>> solved;
};

/// What follows "expression fitted" in a remark.
std::string describeFit(const fitting::Problem &problem,
                        const fitting::Fit &fit);

} // namespace fmathc

#endif // FMATHC_FRONTEND_FITPROBLEMS_H
