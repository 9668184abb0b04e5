#include "driver/FitExpressions.h"

#include "driver/Remarks/Verdicts.h"
#include "frontend/FitProblems.h"
#include "lowering/LLVM/FitMark.h"
#include "lowering/LLVM/FittedCalls.h"
#include "lowering/LLVM/Target.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace fmathc;

static fitting::Machine machineOf(TargetAttr target) {
  bool permutes = target.has(Features::avx2) && target.getRegisterBits() >= 256;
  return {target.has(Features::fma),
          permutes ? target.getRegisterBits() / 32 : 0};
}

/// A fitted call sets no errno, so one that nothing else needs can go.
static void eraseUnused(ArrayRef<WeakVH> members) {
  for (const WeakVH &member : reverse(members))
    if (member && member->use_empty()) {
      salvageDebugInfo(*cast<Instruction>(member));
      cast<Instruction>(member)->eraseFromParent();
    }
}

namespace {
class Fitter {
public:
  Fitter(FittedCalls &fitted, bool isInstrumented, Verdicts *verdicts)
      : fitted(fitted), isInstrumented(isInstrumented), verdicts(verdicts) {}

  void run(Function &function, TargetAttr target,
           FunctionAnalysisManager &analyses) {
    markJoins(function);
    std::vector<FoundExpression> all = findExpressions(function, analyses);
    if (all.empty())
      return;
    auto ranges =
        rangesOfVariables(all, function, target,
                          analyses.getResult<TargetLibraryAnalysis>(function));
    for (auto [found, range] : zip_equal(all, ranges))
      if (!tryFitting(found, range, target))
        found.members.clear();
    for (FoundExpression &found : reverse(all)) {
      removeMark(*found.root);
      eraseUnused(found.members);
    }
  }

private:
  FitSolver::Outcome solve(const fitting::Problem &problem, Function &function,
                           TargetAttr target) {
    if (isInstrumented)
      return Advice{
          "Instrumented",
          "the code is instrumented, by a sanitizer or for a profile"};
    if (function.hasFnAttribute(Attribute::StrictFP))
      return Advice{"Strict", "floating point is strict here"};
    return solver.solve(problem, target.has(Features::reproducible));
  }

  bool tryFitting(const FoundExpression &found, const FloatRange &range,
                  TargetAttr target) {
    CallInst &root = *found.root;
    fitting::Problem problem = poseProblem(found, range, machineOf(target));
    FitSolver::Outcome outcome = solve(problem, *root.getFunction(), target);
    const auto *fit = std::get_if<fitting::Fit>(&outcome);
    if (verdicts && fit)
      verdicts->noteFitted(root, describeFit(problem, *fit), found.members);
    else if (verdicts)
      verdicts->noteNotFitted(root, std::get<Advice>(outcome));
    if (fit)
      root.setArgOperand(0,
                         fitted.create(problem, *fit, *found.variable, root));
    return fit != nullptr;
  }

  FittedCalls &fitted;
  bool isInstrumented;
  Verdicts *verdicts;
  FitSolver solver;
};
} // namespace

bool fmathc::fitExpressions(Module &module, FittedCalls &fitted,
                            bool isInstrumented, Verdicts *verdicts,
                            FunctionAnalysisManager &analyses,
                            function_ref<mlir::MLIRContext &()> context) {
  SmallVector<Function *> marks;
  SmallPtrSet<Function *, 8> callers;
  for (Function &mark : module)
    if (toleranceOf(mark)) {
      marks.push_back(&mark);
      for (User *call : mark.users())
        callers.insert(cast<CallInst>(call)->getFunction());
    }
  Fitter fitter(fitted, isInstrumented, verdicts);
  for (Function &function : module)
    if (callers.contains(&function) && !function.hasOptNone())
      fitter.run(function, describeTarget(function, analyses, context()),
                 analyses);
  for (Function *mark : marks) {
    for (User *call : make_early_inc_range(mark->users()))
      removeMark(*cast<CallInst>(call));
    mark->eraseFromParent();
  }
  return !marks.empty();
}
