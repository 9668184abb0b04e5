#include "frontend/Rewrite/FitEdits.h"

#include "frontend/Rewrite/Effects.h"
#include "frontend/Rewrite/PrintFit.h"
#include "lowering/C/Prelude.h"

#include "clang/AST/Expr.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace fmathc;
using fitting::Fit;

static constexpr llvm::StringLiteral pass = "fmath-fit";

void FitEdits::retireEarlierFit(const Expr &value, const Places &places,
                                Edits &edits) {
  const auto *choice = dyn_cast<ConditionalOperator>(&value);
  const auto *call =
      choice ? dyn_cast<CallExpr>(choice->getTrueExpr()) : nullptr;
  const FunctionDecl *callee = call ? call->getDirectCallee() : nullptr;
  if (callee && callee->getName().starts_with(fitPrefix))
    edits.retire(places.textOf(choice->getFalseExpr()->getSourceRange()));
}

void FitEdits::findIn(ArrayRef<FitSite> sites, mlir::MLIRContext &context) {
  llvm::SetVector<llvm::Function *> functions;
  for (const FitSite &site : sites)
    for (const Sighting &sighting : probes.sightingsOf(site.probe))
      functions.insert(sighting.function);
  llvm::FunctionAnalysisManager analyses;
  analyses.registerPass([] { return llvm::PassInstrumentationAnalysis(); });
  analyses.registerPass([] { return llvm::DominatorTreeAnalysis(); });
  analyses.registerPass([] { return llvm::TargetLibraryAnalysis(); });
  for (llvm::Function *function : functions) {
    std::vector<FoundExpression> all = findExpressions(*function, analyses);
    auto ranges = rangesOfVariables(
        all, *function, Prelude::targetWith(Features::none, context),
        analyses.getResult<llvm::TargetLibraryAnalysis>(*function));
    for (auto [expression, range] : llvm::zip_equal(all, ranges))
      found.try_emplace(expression.root, Found{expression, range});
  }
}

const FitEdits::Found *FitEdits::foundAt(const Sighting &sighting) const {
  auto known = found.find(sighting.value);
  return known == found.end() ? nullptr : &known->second;
}

/// Its text is copied without its line ends.
static bool fitsOnOneLine(StringRef text) {
  return !text.contains("//") && !text.contains('\\');
}

const Operand *FitEdits::variableOf(const FitSite &site) const {
  for (auto [index, operand] : llvm::enumerate(site.operands))
    if (llvm::all_of(probes.sightingsOf(site.probe),
                     [&](const Sighting &each) {
                       const Found *own = foundAt(each);
                       return own && each.companions[index] ==
                                         own->expression.variable;
                     }) &&
        (!operand.part || fitsOnOneLine(edits.original(operand.text))))
      return &operand;
  return nullptr;
}

StringRef FitEdits::obstacleAt(const FitSite &site,
                               const Operand *variable) const {
  if (site.text.isInvalid())
    return "it is written in a header, or is a part of a macro or of its "
           "argument";
  if (edits.original(site.text).contains('#'))
    return "it holds a directive";
  if (StringRef obstacle = obstacleIn(*site.function); !obstacle.empty())
    return obstacle;
  ArrayRef<Sighting> sightings = probes.sightingsOf(site.probe);
  const Found *first = foundAt(sightings.front());
  if (!first || llvm::any_of(sightings, [&](const Sighting &each) {
        const Found *own = foundAt(each);
        return !own ||
               own->expression.expression != first->expression.expression;
      }))
    return "its inlined copies differ, or some belong to a larger expression";
  if (!variable)
    return "its variable has no name here; initialize a local variable with it";
  if (hasEffects(site.value, variable->part))
    return "it has a side effect; move that to a statement of its own";
  return "";
}

/// Cuts `fits` to the range that all hold on. Returns the first, with the worst
/// error of all.
static Fit unite(MutableArrayRef<Fit> fits) {
  Fit common = fits.front();
  for (const Fit &fit : fits) {
    common.range = {std::max(common.range.low, fit.range.low),
                    std::min(common.range.high, fit.range.high)};
    common.share = std::max(common.share, fit.share);
  }
  for (Fit &fit : fits)
    fit.range = common.range;
  return common;
}

void FitEdits::choose(const FitSite &site, Prelude &prelude,
                      mlir::MLIRContext &context) {
  const Found *any = nullptr;
  std::optional<FloatRange> range;
  for (const Sighting &sighting : probes.sightingsOf(site.probe))
    if (const Found *own = foundAt(sighting);
        own &&
        (!any || own->expression.expression == any->expression.expression)) {
      any = own;
      range = own->range.unionWith(range.value_or(own->range));
    }
  if (!any || edits.isRetired(site.text))
    return;
  auto refuse = [&](const Twine &reason) {
    edits.missed(site.where, pass, "expression not fitted: " + reason);
  };
  const Operand *variable = variableOf(site);
  if (StringRef obstacle = obstacleAt(site, variable); !obstacle.empty())
    return refuse(obstacle);

  // No table stays in a register of another compiler.
  fitting::Problem problem =
      poseProblem(any->expression, *range, {.hasFma = true, .tableSize = 0});
  FitSolver::Outcome fused = solver.solve(problem, isReproducible);
  problem.machine.hasFma = false;
  FitSolver::Outcome plain = solver.solve(problem, isReproducible);
  SmallVector<Fit, 2> fits;
  for (const FitSolver::Outcome *outcome : {&fused, &plain})
    if (const auto *fit = std::get_if<Fit>(outcome))
      fits.push_back(*fit);
  if (fits.empty()) {
    const Advice &advice = std::get<Advice>(fused);
    return refuse(advice.reason +
                  (advice.cure.empty()
                       ? ""
                       : "; " + advice.cure + " (cost: " + advice.cost + ")"));
  }
  bool needsFma = !std::holds_alternative<Fit>(plain);
  std::string description = (needsFma ? "where there is an FMA, " : "") +
                            describeFit(problem, unite(fits));
  chosen.push_back(
      {&site, variable,
       printFit(problem, fits.front(), needsFma ? nullptr : &fits.back(),
                description, prelude, context)});
  edits.retire(site.text, variable->text);
  edits.passed(site.where, pass, "expression fitted " + description);
}

void FitEdits::choose(ArrayRef<FitSite> sites, Prelude &prelude,
                      mlir::MLIRContext &context) {
  findIn(sites, context);
  // What a larger expression retires needs no fit of its own.
  for (const FitSite &site : llvm::reverse(sites))
    choose(site, prelude, context);
}

void FitEdits::apply() const {
  for (const auto &[site, variable, function] : llvm::reverse(chosen)) {
    std::string argument = variable->part ? edits.edited(variable->text)
                                          : variable->variable.str();
    std::ranges::replace_if(
        argument, [](char each) { return each == '\r' || each == '\n'; }, ' ');
    if (!variable->conversion.empty())
      argument =
          llvm::formatv("({0})({1})", variable->conversion, argument).str();
    edits.enclose(site->text,
                  llvm::formatv("(1 ? {0}({1}) : ", function, argument).str(),
                  ")");
  }
}
