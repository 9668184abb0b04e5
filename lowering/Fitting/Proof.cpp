#include "lowering/Fitting/Proof.h"

#include "lowering/Fitting/Evaluate.h"
#include "lowering/Fitting/Rounding.h"

using namespace fmathc::fitting;

std::vector<Series> Goal::evaluate(const Expression &expression,
                                   const Series &x) {
  constexpr unsigned stepsOfMpfr = 150;
  for (const Node &node : expression.nodes)
    budget.spend(x.size + (node.op == Op::Call ? stepsOfMpfr : 0));
  return fitting::evaluate(expression, x);
}

Interval Goal::valueAt(double x) {
  return evaluate(exact, Series(x, 1))[exact.result][0];
}

static double shareOf(const Goal &goal, Interval distance, double rounding,
                      Interval exact) {
  return ((Interval(distance.largestSize()) + rounding) /
          around(goal.allowed(exact)))
      .largestSize();
}

static double shareAtCentre(const Goal &goal, const Expression &fit,
                            const std::vector<Series> &nodes, Interval exact) {
  std::vector<Interval> values;
  values.reserve(nodes.size());
  for (const Series &node : nodes)
    values.push_back(node[0]);
  return shareOf(goal, values[fit.result] - exact, roundingError(fit, values),
                 exact);
}

double fmathc::fitting::shareAt(Goal &goal, const Expression &fit, double x,
                                Interval exact) {
  return shareAtCentre(goal, fit, goal.evaluate(fit, Series(x, 1)), exact);
}

namespace {
struct Shares {
  double atCentre, onBox;
};
} // namespace

static Shares sharesOn(Goal &goal, const Expression &fit, Interval box,
                       double centre) {
  unsigned size = box.is(centre) ? 1 : Series::mostTerms;
  Series near(centre, size), anywhere(box, size);
  near[1] = anywhere[1] = (box - centre).largestSize();
  Series exactNear = goal.evaluate(goal.exact, near)[goal.exact.result];
  Series exactAnywhere = goal.evaluate(goal.exact, anywhere)[goal.exact.result];
  std::vector<Series> fitNear = goal.evaluate(fit, near);
  std::vector<Series> fitAnywhere = goal.evaluate(fit, anywhere);

  std::vector<Interval> values;
  values.reserve(fit.nodes.size());
  for (Id id = 0; id < fit.nodes.size(); ++id)
    values.push_back(enclose(fitNear[id], fitAnywhere[id]));
  Interval distance = enclose(fitNear[fit.result] - exactNear,
                              fitAnywhere[fit.result] - exactAnywhere);
  return {shareAtCentre(goal, fit, fitNear, exactNear[0]),
          shareOf(goal, distance, roundingError(fit, values),
                  enclose(exactNear, exactAnywhere))};
}

double fmathc::fitting::centreOf(const Expression &expression, Interval box) {
  if (box.low < 0 && box.high > 0)
    return 0;
  double centre = expression.rounded(box.middle());
  return box.low <= centre && centre < box.high ? centre : box.low;
}

Proof fmathc::fitting::prove(Goal &goal, const Expression &fit,
                             Interval range) {
  Proof proof;
  std::vector<Interval> open = {range};
  while (!open.empty()) {
    if (goal.budget.isSpent())
      return proof;
    Interval box = open.back();
    open.pop_back();
    double centre = centreOf(fit, box);
    Shares shares = sharesOn(goal, fit, box, centre);
    if (shares.onBox <= 1) {
      proof.share = std::max(proof.share, shares.onBox);
      ++proof.boxes;
    } else if (shares.atCentre > provableShare || box.is(centre)) {
      proof.obstacle = centre;
      return proof;
    } else {
      open.emplace_back(box.low, centre);
      open.emplace_back(fit.above(centre), box.high);
    }
  }
  proof.holds = true;
  return proof;
}
