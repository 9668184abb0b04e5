#include "driver/FitExpressions.h"

#include "frontend/FindExpressions.h"
#include "frontend/Raise.h"
#include "lowering/Analysis/RangeAnalysis.h"
#include "lowering/LLVM/FitMark.h"
#include "lowering/LLVM/FittedCalls.h"
#include "lowering/LLVM/Target.h"

#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace fmathc;
using fitting::Fit;
using fitting::Problem;

/// For each expression, what its variable may be at any of its uses there.
static SmallVector<FloatRange> rangesOf(ArrayRef<FoundExpression> expressions,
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

static fitting::Machine machineOf(TargetAttr target) {
  bool permutes = target.has(Features::avx2) && target.getRegisterBits() >= 256;
  return {target.has(Features::fma),
          permutes ? target.getRegisterBits() / 32 : 0};
}

/// Why no expression of `function` is fitted; empty if they may be.
static StringRef obstacleIn(Function &function, TargetAttr target,
                            bool isInstrumented) {
  if (isInstrumented)
    return "the code is instrumented, by a sanitizer or for a profile";
  if (target.has(Features::reproducible))
    return "a fit depends on the target, which -fmath-reproducible rules out";
  if (function.hasFnAttribute(Attribute::StrictFP))
    return "floating point is strict here";
  return "";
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
  Fitter(FittedCalls &fitted, bool isInstrumented)
      : fitted(fitted), isInstrumented(isInstrumented) {}

  void run(Function &function, TargetAttr target,
           FunctionAnalysisManager &analyses) {
    std::vector<FoundExpression> all = findExpressions(function, analyses);
    if (all.empty())
      return;
    auto ranges = rangesOf(all, function, target,
                           analyses.getResult<TargetLibraryAnalysis>(function));
    for (auto [found, range] : zip_equal(all, ranges)) {
      Problem problem{found.expression,
                      found.tolerance,
                      {range.lowest(), range.highest()},
                      range.mayBeNaN(),
                      machineOf(target)};
      StringRef obstacle = obstacleIn(function, target, isInstrumented);
      Outcome outcome = obstacle.empty() ? solve(problem) : obstacle.str();
      report(*found.root, problem, outcome);
      if (const auto *fit = std::get_if<Fit>(&outcome))
        found.root->setArgOperand(
            0, fitted.create(problem, *fit, *found.variable, *found.root));
      else
        found.members.clear();
    }
    for (FoundExpression &found : reverse(all)) {
      removeMark(*found.root);
      eraseUnused(found.members);
    }
  }

private:
  using Outcome = std::variant<Fit, std::string>;

  /// Inlining and unrolling pose the same problem many times.
  Outcome solve(const Problem &problem) {
    for (const auto &[old, outcome] : solved)
      if (old == problem)
        return outcome;
    return solved.emplace_back(problem, findFit(problem)).second;
  }

  static void report(CallInst &root, const Problem &problem,
                     const Outcome &outcome) {
    OptimizationRemarkEmitter emitter(root.getFunction(), nullptr);
    const auto *fit = std::get_if<Fit>(&outcome);
    if (!fit)
      return emitter.emit(
          OptimizationRemarkMissed("fmath-fit", "NotFitted", &root)
          << "expression not fitted: "
          << ore::NV("Reason", std::get<std::string>(outcome)));
    FloatRange range(root.getType()->getFltSemantics(), fit->range.low,
                     fit->range.high, FloatRange::numbers);
    emitter.emit(OptimizationRemark("fmath-fit", "Fitted", &root)
                 << "expression fitted on "
                 << ore::NV("Range", range.describe()) << " by "
                 << ore::NV("Form", fit->form) << "; within "
                 << ore::NV("Error", problem.tolerance.describe(fit->share))
                 << ", rounding included, by interval Taylor bounds on "
                 << ore::NV("Boxes", fit->boxes) << " boxes"
                 << (fit->covers(problem)
                         ? ""
                         : "; other inputs take the original expression"));
  }

  FittedCalls &fitted;
  bool isInstrumented;
  std::vector<std::pair<Problem, Outcome>> solved;
};
} // namespace

bool fmathc::fitExpressions(Module &module, FittedCalls &fitted,
                            bool isInstrumented,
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
  Fitter fitter(fitted, isInstrumented);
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
