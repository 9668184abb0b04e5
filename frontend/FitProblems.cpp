#include "frontend/FitProblems.h"

#include "frontend/Raise.h"
#include "lowering/Analysis/RangeAnalysis.h"

#include "llvm/IR/Instructions.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace fmathc;
using fitting::Fit;
using fitting::Problem;

SmallVector<FloatRange>
fmathc::rangesOfVariables(ArrayRef<FoundExpression> expressions,
                          Function &function, TargetAttr target,
                          TargetLibraryInfo &library) {
  mlir::OwningOpRef<mlir::ModuleOp> raised =
      mlir::ModuleOp::create(mlir::UnknownLoc::get(target.getContext()));
  raise(function, target, library, *raised);
  mlir::Operation &body = raised->getBody()->front();
  RangeAnalysis analysis(&body);
  DenseMap<Value *, mlir::Operation *> operations;
  for (mlir::Operation &op : body.getRegion(0).getOps())
    if (!isa<AssumeOp>(op))
      operations[instructionAt(op.getLoc())] = &op;

  return map_to_vector(expressions, [&](const FoundExpression &found) {
    std::optional<FloatRange> all;
    FloatRange any(found.variable->getType()->getFltSemantics());
    for (Value *member : found.members)
      for (Use &use : cast<Instruction>(member)->operands())
        if (mlir::Operation *op = operations.lookup(member);
            op && use == found.variable) {
          Range range = analysis.at(op->getOpOperand(use.getOperandNo()));
          const FloatRange &own = range.isFloat() ? range.floats() : any;
          all = all ? all->unionWith(own) : own;
        }
    return all.value_or(any);
  });
}

Problem fmathc::poseProblem(const FoundExpression &found,
                            const FloatRange &range, fitting::Machine machine) {
  return {found.expression,
          found.tolerance,
          {range.lowest(), range.highest()},
          range.mayBeNaN(),
          machine};
}

FitSolver::Outcome FitSolver::solve(const Problem &problem,
                                    bool isReproducible) {
  if (isReproducible)
    return Advice{"Reproducible", "a fit depends on the target",
                  "drop -fmath-reproducible", "results differ by target"};
  for (const auto &[old, outcome] : solved)
    if (old == problem)
      return outcome;
  std::variant<Fit, std::string> found = findFit(problem);
  if (const auto *reason = std::get_if<std::string>(&found))
    return solved.emplace_back(problem, Advice{"NotFitted", *reason}).second;
  return solved.emplace_back(problem, std::get<Fit>(found)).second;
}

std::string fmathc::describeFit(const Problem &problem, const Fit &fit) {
  FloatRange range(problem.exact.isFloat() ? APFloat::IEEEsingle()
                                           : APFloat::IEEEdouble(),
                   fit.range.low, fit.range.high, FloatRange::numbers);
  return formatv(
      "on {0} by {1}; within {2}, rounding included, by interval "
      "Taylor bounds on {3} boxes{4}",
      range.describe(), fit.form, problem.tolerance.describe(fit.share),
      fit.boxes,
      fit.covers(problem) ? "" : "; other inputs take the original expression");
}
