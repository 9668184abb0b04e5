#include "test/accuracy/Edges.h"

#include "test/accuracy/Exact.h"
#include "test/accuracy/harness/KernelTable.h"

#include <numbers>
#include <set>

namespace fmath::measure {

static std::vector<double> around(llvm::ArrayRef<double> points,
                                  const Format &format, int neighbours = 1) {
  std::vector<double> values;
  for (double point : points)
    for (int steps = -neighbours; steps <= neighbours; ++steps) {
      double value = format.step(format.round(point), steps);
      values.insert(values.end(), {value, -value});
    }
  return values;
}

/// Bisects each binade whose ends have results of different kinds.
static void addThresholds(const MathFunction &function, double sign,
                          std::set<double> &thresholds) {
  const Format &format = function.format;
  auto resultAt = [&](double size) {
    return std::abs(format.round(function.reference({sign * size, 0})));
  };
  auto kindAt = [&, limit = resultAt(INFINITY)](int64_t rank) {
    double size = resultAt(format.ofRank(rank));
    return std::tuple(std::fpclassify(size), size < format.smallestNormal,
                      size == limit);
  };
  auto bisect = [&](auto &self, int64_t low, int64_t high) -> void {
    if (kindAt(low) == kindAt(high))
      return;
    int64_t middle = std::midpoint(low, high);
    if (middle == low) {
      thresholds.insert(format.ofRank(low));
      return;
    }
    self(self, low, middle);
    self(self, middle, high);
  };
  const int64_t binade = format.rankOf(format.smallestNormal);
  for (int64_t rank = 0; rank < format.rankOf(INFINITY); rank += binade)
    bisect(bisect, rank, rank + binade);
}

std::vector<double> landmarksOf(const MathFunction &function) {
  std::set<double> points = {1, std::numbers::sqrt2, std::numbers::sqrt2 / 2};
  for (double seam : seamsOf(function))
    points.insert(std::abs(function.format.round(seam)));
  for (const Cut &cut : cutsOf(function))
    for (double end :
         {cut.x.lowest, cut.x.highest, cut.y.lowest, cut.y.highest})
      points.insert(std::abs(end));
  if (function.arity == 1 && !function.isPeriodic())
    for (double sign : {1, -1})
      addThresholds(function, sign, points);
  points.erase(0);
  points.erase(INFINITY);
  return {points.begin(), points.end()};
}

std::vector<double> specialEdges(const Format &format) {
  // pow tells odd exponents from even and fractional ones.
  double vanishing = 1 - std::log2(format.smallest);
  std::vector<double> values = around(
      {0.5, 1, 1.5, 2, 3, 10, format.maxExponent - 1.0, vanishing - 1,
       vanishing, 0.5 / format.epsilon, 1 / format.epsilon, 2 / format.epsilon},
      format);
  llvm::append_range(values, specialValues(format));
  return values;
}

std::vector<double> landmarkEdges(const MathFunction &function) {
  return around(landmarksOf(function), function.format,
                function.arity == 1 ? 64 : 2);
}

std::vector<double> powersOfTwo(const Format &format) {
  std::vector<double> powers;
  for (int exponent = std::ilogb(format.smallest);
       exponent < format.maxExponent; ++exponent)
    powers.push_back(std::ldexp(1.0, exponent));
  return around(powers, format);
}

std::vector<double> reductionEdges(const MathFunction &function) {
  using namespace std::numbers;
  using Wide = long double;
  const Format &format = function.format;
  std::vector<double> points;
  if (function.isPeriodic())
    points = hardestToReduce(format);
  int halves = 2 * (format.maxExponent + format.digits);
  for (Wide period :
       {1.0L, ln2_v<Wide>, ln2_v<Wide> / ln10_v<Wide>, pi_v<Wide> / 4})
    for (int half = 1; half <= halves; ++half)
      points.push_back(static_cast<double>(period * half / 2));
  return around(points, format);
}

} // namespace fmath::measure
