#include "lowering/Fitting/Fit.h"

#include "lowering/Fitting/BreakPoints.h"
#include "lowering/Fitting/Form.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

#include <cfloat>

using namespace llvm;
using namespace fmathc::fitting;

namespace {
/// What stood in the way of a fit.
struct Shortfall {
  /// The least sampled error of a form that was cheap enough, and its place.
  double share = INFINITY, worstAt = 0;
  std::optional<double> undefinedAt = std::nullopt;
};

/// The search on a range without break points.
class Search {
public:
  Search(Goal &goal, Machine machine, Interval range, double window)
      : goal(goal), machine(machine), range(range),
        frames(proposeFrames(goal, machine, range, window)) {}

  std::optional<Fit> cheapest(double mostCost) {
    for (const Frame &frame : frames)
      for (const Sample &sample : frame.samples)
        if (!sample.exact.isKnown())
          shortfall.undefinedAt = sample.x;

    struct Candidate {
      double cost;
      size_t frame;
      Form form;
    };
    std::vector<Candidate> candidates;
    for (auto [index, frame] : enumerate(frames)) {
      points.push_back(pointsOfCore(goal, frame));
      for (Form form : formsFor(frame, machine))
        if (double cost = costOf(frame, form, machine); cost <= mostCost)
          candidates.push_back({cost, index, form});
    }
    // The order is total, so that it is the same everywhere.
    sort(candidates, [](const Candidate &a, const Candidate &b) {
      return std::tie(a.cost, a.frame, a.form) <
             std::tie(b.cost, b.frame, b.form);
    });
    for (const Candidate &candidate : candidates)
      if (std::optional<Fit> fit = attempt(candidate.frame, candidate.form))
        return fit;
    return std::nullopt;
  }

  Shortfall shortfall;

private:
  /// A point at which the proof fails is a sample for the next try.
  std::optional<Fit> attempt(size_t index, Form form) {
    constexpr int tries = 3;
    const Frame &frame = frames[index];
    for (int done = 0; done < tries; ++done) {
      if (goal.budget.isSpent() || shortfall.undefinedAt)
        break;
      std::optional<Expression> code =
          fitForm(frame, form, machine, points[index], goal.budget);
      if (!code || !passesSamples(frame, *code))
        break;
      Proof proof = prove(goal, *code, frame.range);
      if (proof.holds) {
        Fit fit{*code, frame.range, form.describe(frame), proof.share,
                proof.boxes};
        extend(fit, fit.range.high, range.high);
        // One comparison of the size tests both ends, if they are alike.
        bool mirrors = range.low < -farthest && range.high > farthest &&
                       fit.range.high >= 4 * frame.range.largestSize();
        extend(fit, fit.range.low, mirrors ? -fit.range.high : range.low);
        return fit;
      }
      if (proof.obstacle)
        addSample(*proof.obstacle);
    }
    return std::nullopt;
  }

  bool passesSamples(const Frame &frame, const Expression &code) {
    Shortfall own{.share = 0};
    for (const Sample &sample : reverse(frame.samples)) {
      if (double share = shareAt(goal, code, sample.x, sample.exact);
          share > own.share)
        own = {share, sample.x};
      if (own.share >= shortfall.share)
        return false;
    }
    if (own.share > provableShare)
      shortfall = own;
    return own.share <= provableShare;
  }

  void addSample(double x) {
    // The forms that fell short were not measured here.
    shortfall.share = INFINITY;
    Interval exact = goal.valueAt(x);
    if (!exact.isKnown())
      shortfall.undefinedAt = x;
    for (auto [frame, ofCore] : zip_equal(frames, points)) {
      frame.samples.push_back({x, exact});
      ofCore = pointsOfCore(goal, frame);
    }
  }

  /// Moves one end of the fit's range toward `limit`, as far as a proof goes.
  void extend(Fit &fit, double &end, double limit) {
    constexpr int64_t stepsForBinade = 300'000;
    while (end != limit && end / limit > 0 && std::abs(end) < farthest) {
      double next = std::copysign(
          std::min(std::ldexp(2.0, std::ilogb(end)), std::abs(limit)), limit);
      // A costly binade ends this tail, and takes nothing from the other.
      Goal binade{goal.exact, goal.tolerance, {stepsForBinade}};
      Proof proof = prove(binade, fit.code, hull(end, next));
      if (!proof.holds)
        return;
      end = next;
      fit.share = std::max(fit.share, proof.share);
      fit.boxes += proof.boxes;
    }
  }

  Goal &goal;
  Machine machine;
  Interval range;
  std::vector<Frame> frames;
  std::vector<std::vector<Point>> points;
};
} // namespace

static std::string shortly(double number) {
  return formatv("{0}", format("%.7g", number));
}

/// Whether `next` starts where `fit` ends, and now belongs to it.
static bool join(Fit &fit, const Fit &next) {
  Expression &code = fit.code;
  if (code.above(fit.range.high) != next.range.low)
    return false;
  Id isBefore = code.compare(Less | Equal, Expression::variable,
                             code.constant(fit.range.high));
  code.result =
      code.add(Op::Select, {isBefore, code.result, code.append(next.code)});
  fit.form += " up to " + shortly(fit.range.high) + ", then " + next.form;
  fit.range.high = next.range.high;
  fit.share = std::max(fit.share, next.share);
  fit.boxes += next.boxes;
  return true;
}

static std::optional<Fit> fitParts(Goal &goal, Machine machine,
                                   ArrayRef<Interval> parts, double window,
                                   double mostCost, Shortfall &shortfall) {
  std::optional<Fit> whole;
  for (Interval part : parts) {
    Search search(goal, machine, part, window);
    std::optional<Fit> fit =
        search.cheapest(mostCost - (whole ? costOf(whole->code) + 1 : 0));
    if (!fit) {
      if (search.shortfall.undefinedAt ||
          search.shortfall.share < shortfall.share)
        shortfall = search.shortfall;
      return std::nullopt;
    }
    if (!whole)
      whole = fit;
    else if (!join(*whole, *fit))
      return std::nullopt;
  }
  return whole;
}

static std::string explain(const Goal &goal, const Shortfall &shortfall) {
  if (shortfall.undefinedAt)
    return "it has a pole or no value at " + shortly(*shortfall.undefinedAt);
  std::string reason = goal.budget.isSpent()
                           ? "the work budget ran out before a bound was proven"
                           : "no form that would be faster is within the bound";
  if (std::isfinite(shortfall.share))
    reason += "; the best reaches about " +
              goal.tolerance.describe(shortfall.share / provableShare) +
              ", and is worst at " + shortly(shortfall.worstAt);
  return reason;
}

std::variant<Fit, std::string>
fmathc::fitting::findFit(const Problem &problem) {
  constexpr size_t mostParts = 4;
  constexpr double worthwhile = 0.95;
  Goal goal{problem.exact, problem.tolerance};
  double largest = problem.exact.isFloat() ? FLT_MAX : DBL_MAX;
  Interval range(std::max(problem.range.low, -largest),
                 std::min(problem.range.high, largest));
  if (!(range.low <= range.high))
    return "its variable is never finite";
  bool isBounded = range.largestSize() <= farthest;
  double mostCost = worthwhile * costOf(problem.exact) -
                    (isBounded && !problem.mayBeNaN ? 0 : 0.5);
  std::vector<Interval> parts = splitAtBreakPoints(goal, range);

  Shortfall shortfall;
  for (double window : {16, 4, 1}) {
    std::optional<Fit> split;
    if (parts.size() > 1 && parts.size() <= mostParts)
      split =
          fitParts(goal, problem.machine, parts, window, mostCost, shortfall);
    std::optional<Fit> whole =
        fitParts(goal, problem.machine, range, window,
                 split ? costOf(split->code) : mostCost, shortfall);
    if (whole || split)
      return whole ? *whole : *split;
    if (isBounded || goal.budget.isSpent())
      break;
  }
  return explain(goal, shortfall) +
         (isBounded ? "" : "; FMATH_RANGE on its variable may help");
}
