// Lawson's iteration: least squares, with more weight each round where the
// error was large. P/Q - y is made linear as (P - yQ) over the last round's Q.

#include "lowering/Fitting/Minimax.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>

using namespace llvm;
using namespace fmathc::fitting;

using Column = std::vector<double>;

static double dot(const Column &a, const Column &b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// The mix of the other columns that is nearest to the last, by modified
/// Gram-Schmidt. A column that adds nothing to those before it is left out.
static Column leastSquares(std::vector<Column> columns) {
  size_t unknowns = columns.size() - 1;
  std::vector<Column> shares(unknowns, Column(columns.size()));
  Column before;
  for (const Column &column : columns)
    before.push_back(dot(column, column));
  for (size_t i = 0; i < unknowns; ++i) {
    double square = dot(columns[i], columns[i]);
    if (!(square > before[i] * 1e-29))
      continue;
    for (size_t j = i + 1; j <= unknowns; ++j) {
      double share = shares[i][j] = dot(columns[i], columns[j]) / square;
      for (size_t row = 0; row < columns[j].size(); ++row)
        columns[j][row] -= share * columns[i][row];
    }
  }
  Column mix(unknowns);
  for (size_t i = unknowns; i-- > 0;) {
    mix[i] = shares[i][unknowns];
    for (size_t j = i + 1; j < unknowns; ++j)
      mix[i] -= shares[i][j] * mix[j];
  }
  return mix;
}

static double horner(ArrayRef<double> coefficients, double x) {
  double sum = 0;
  for (double coefficient : reverse(coefficients))
    sum = sum * x + coefficient;
  return sum;
}

static Quotient solve(ArrayRef<Point> points, ArrayRef<double> weights,
                      unsigned above, unsigned below) {
  std::vector<Column> columns(above + below + 2, Column(points.size()));
  for (auto [row, point] : enumerate(points)) {
    double term = weights[row];
    columns.back()[row] = term * point.value;
    for (unsigned power = 0; power <= std::max(above, below); ++power) {
      if (power <= above)
        columns[power][row] = term;
      if (power > 0 && power <= below)
        columns[above + power][row] = -term * point.value;
      term *= point.argument;
    }
  }
  Column mix = leastSquares(std::move(columns));
  Quotient quotient{{mix.begin(), mix.begin() + above + 1}, {1}};
  append_range(quotient.denominator, drop_begin(mix, above + 1));
  double leading = quotient.denominator.back();
  for (double &each : concat<double>(quotient.numerator, quotient.denominator))
    each /= leading;
  return quotient;
}

std::optional<Quotient> fmathc::fitting::minimax(ArrayRef<Point> points,
                                                 unsigned numeratorDegree,
                                                 unsigned denominatorDegree,
                                                 Budget &budget) {
  constexpr unsigned rounds = 30;
  constexpr double goodEnough = 0.5;
  unsigned settlingRounds = denominatorDegree > 0 ? 3 : 0;
  size_t unknowns = numeratorDegree + denominatorDegree + 1;
  Column emphasis(points.size(), 1), weights;
  for (const Point &point : points)
    weights.push_back(1 / point.allowed);

  std::optional<Quotient> best;
  double leastWorst = INFINITY;
  for (unsigned round = 0; round < rounds; ++round) {
    budget.spend(points.size() * (unknowns + 3) * (unknowns + 3) / 40);
    Quotient quotient =
        solve(points, weights, numeratorDegree, denominatorDegree);
    double worst = 0, squares = 0, total = 0;
    bool hasPole = false;
    double first = horner(quotient.denominator, points[0].argument);
    for (auto [row, point] : enumerate(points)) {
      double below = horner(quotient.denominator, point.argument) / first;
      double value = horner(quotient.numerator, point.argument) / first / below;
      double error = std::abs(value - point.value) / point.allowed;
      if (!std::isfinite(error))
        return best;
      hasPole |= below <= 0;
      worst = std::max(worst, error);
      squares += emphasis[row] * error * error;
      total += emphasis[row];
      if (round >= settlingRounds)
        emphasis[row] *= error;
      weights[row] = 1 / (point.allowed * std::abs(below));
    }
    if (!hasPole && worst < leastWorst) {
      leastWorst = worst;
      best = quotient;
    }
    // No choice has a worst error below the least mean.
    if (leastWorst < goodEnough || (round > settlingRounds && squares > total))
      break;
    double most = *max_element(emphasis);
    for (auto [weight, each] : zip_equal(weights, emphasis)) {
      each = std::max(each / most, 1e-8);
      weight *= std::sqrt(each);
    }
  }
  return best;
}
