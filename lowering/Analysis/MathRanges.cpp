#include "lowering/Analysis/MathRanges.h"

#include "lowering/Analysis/FloatArithmetic.h"

#include <cmath>

using namespace llvm;
using namespace fmathc;

/// Well above the errors that glibc's manual lists for any target, and those of
/// the host's libm that computes the bounds.
constexpr double libmUlp = 32;

namespace {
/// The hull of a function's exact values.
struct Hull {
  double lowest = FloatRange::unbounded, highest = -FloatRange::unbounded;
  bool mayBeNaN = false;
  bool mayHaveMinus = false, mayHavePlus = false;

  void add(double value) {
    if (std::isnan(value)) {
      mayBeNaN = true;
      return;
    }
    lowest = std::min(lowest, value);
    highest = std::max(highest, value);
    (std::signbit(value) ? mayHaveMinus : mayHavePlus) = true;
  }

  void addAllOf(const MathFunction &function) {
    add(function.lowest);
    add(function.highest);
  }
};
} // namespace

/// The ends of `x`, and the points inside it where a function may turn or jump.
static SmallVector<double, 6> landmarks(const FloatRange &x) {
  SmallVector<double, 6> points;
  for (double point : {x.lowest(), x.highest(), -1.0, 1.0})
    if (point != 0 && x.lowest() <= point && point <= x.highest())
      points.push_back(point);
  // A zero that is ruled out is still the limit of its neighbours.
  if (x.mayHaveMinus() && x.highest() >= 0)
    points.push_back(-0.0);
  if (x.mayHavePlus() && x.lowest() <= 0)
    points.push_back(0.0);
  return points;
}

/// Whether `function` is monotonic between the landmarks of its arguments.
static bool isTame(const MathFunction &function, const FloatRange &x) {
  if (function.meaning == "sin" || function.meaning == "tan")
    return x.largestSize() < M_PI_2;
  if (function.meaning == "cos")
    return x.largestSize() < M_PI;
  return function.meaning != "pow" || !x.mayHaveMinus();
}

static Hull exactValues(const MathFunction &function,
                        ArrayRef<FloatRange> arguments) {
  FloatRange x = flushed(arguments.front());
  FloatRange y = flushed(arguments.back());
  Hull hull;
  for (double first : landmarks(x))
    for (double second :
         function.arity == 2 ? landmarks(y) : SmallVector<double, 6>{0})
      hull.add(function.evaluate(first, second));
  if (!isTame(function, x)) {
    hull.addAllOf(function);
    hull.mayBeNaN |= function.arity == 2 && x.lowest() < 0;
  }
  if (x.mayBeNaN() || y.mayBeNaN()) {
    hull.mayBeNaN = true;
    // pow(NaN, 0) is 1, and hypot(NaN, inf) is inf.
    if (function.meaning == "pow")
      hull.add(1);
    if (function.meaning == "hypot")
      hull.add(FloatRange::unbounded);
  }
  return hull;
}

FloatRange fmathc::rangeOfCall(const MathFunction &function,
                               ArrayRef<FloatRange> arguments,
                               std::optional<double> permittedUlp) {
  const fltSemantics &type = arguments.front().semantics();
  // A permitted double call on float data may get the float kernel.
  const fltSemantics &coarsest = permittedUlp && &type == &APFloat::IEEEdouble()
                                     ? APFloat::IEEEsingle()
                                     : type;
  double ulp = libmUlp + permittedUlp.value_or(0);

  Hull hull = exactValues(function, arguments);
  FPClassTest kinds = FloatRange::numbers | (hull.mayBeNaN ? fcNan : fcNone);
  FloatRange loose =
      loosen(FloatRange::around(coarsest, hull.lowest, hull.highest, kinds),
             std::ldexp(ulp, 1 - int(APFloat::semanticsPrecision(coarsest))),
             ulp * nextFloat(coarsest, 0, true));
  // No approximation changes the sign, or leaves the function's range.
  FloatRange limits = FloatRange::around(
      coarsest,
      hull.mayHaveMinus ? function.lowest : std::max(function.lowest, 0.0),
      hull.mayHavePlus ? function.highest : std::min(function.highest, 0.0),
      fcNan | fcSubnormal | (hull.mayHaveMinus ? fcNegZero : fcNone) |
          (hull.mayHavePlus ? fcPosZero : fcNone));
  FloatRange result = loose.intersectWith(limits);
  return {type, result.lowest(), result.highest(),
          result.kinds() | fcSubnormal};
}
