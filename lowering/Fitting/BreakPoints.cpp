#include "lowering/Fitting/BreakPoints.h"

#include "lowering/Fitting/Evaluate.h"
#include "lowering/Fitting/Frame.h"

#include "llvm/ADT/STLExtras.h"

using namespace fmathc::fitting;

static bool decides(const Node &node) {
  return llvm::is_contained({Op::Select, Op::Abs, Op::Min, Op::Max}, node.op);
}

static std::vector<bool> decisionsAt(Goal &goal, double x) {
  std::vector<Series> values = goal.evaluate(goal.exact, Series(x, 1));
  std::vector<bool> decisions;
  for (const Node &node : llvm::make_filter_range(goal.exact.nodes, decides)) {
    bool comparesTwo = node.op == Op::Min || node.op == Op::Max;
    decisions.push_back(
        values[node.operands[0]][0].middle() >
        (comparesTwo ? values[node.operands[1]][0].middle() : 0));
  }
  return decisions;
}

static std::vector<double> gridOn(const Expression &exact, Interval range) {
  constexpr int steps = 31;
  Interval near(std::clamp(-farthest, range.low, range.high),
                std::clamp(farthest, range.low, range.high));
  std::vector<double> grid = {near.low, near.high};
  for (int step = 1; step < steps; ++step)
    grid.push_back(
        exact.rounded(near.low + (near.high - near.low) * step / steps));
  for (int exponent = -8; exponent <= 8; ++exponent)
    grid.insert(grid.end(),
                {std::ldexp(1.375, exponent), std::ldexp(-1.375, exponent)});
  llvm::erase_if(grid,
                 [&](double x) { return !(near.low <= x && x <= near.high); });
  llvm::sort(grid);
  return grid;
}

std::vector<Interval> fmathc::fitting::splitAtBreakPoints(Goal &goal,
                                                          Interval range) {
  std::vector<Interval> parts = {range};
  if (llvm::none_of(goal.exact.nodes, decides))
    return parts;
  std::vector<double> grid = gridOn(goal.exact, range);
  double same = grid[0];
  std::vector<bool> current = decisionsAt(goal, same);
  for (double next : grid) {
    while (!goal.budget.isSpent() && decisionsAt(goal, next) != current) {
      double other = next;
      while (goal.exact.above(same) < other) {
        double middle = centreOf(goal.exact, {goal.exact.above(same), other});
        (decisionsAt(goal, middle) == current ? same : other) = middle;
      }
      parts.back().high = same;
      parts.emplace_back(other, range.high);
      current = decisionsAt(goal, same = other);
    }
    same = next;
  }
  return parts;
}
