#include "lowering/Fitting/Rounding.h"

#include <cfloat>

using namespace fmathc::fitting;

/// Covers the roundings of the few operations that compute one node's bound.
constexpr double safety = 1 + 0x1p-48;

/// The most that rounding changes a number of up to this size.
static double halfUlp(double size, bool isFloat) {
  if (!(size < (isFloat ? FLT_MAX : DBL_MAX)))
    return INFINITY;
  if (size == 0)
    return 0;
  return std::max(std::ldexp(isFloat ? 0x1p-24 : 0x1p-53, std::ilogb(size)),
                  isFloat ? 0x1p-150 : 0x1p-1074);
}

double fmathc::fitting::roundingError(const Expression &fit,
                                      llvm::ArrayRef<Interval> values) {
  std::vector<double> errors;
  for (const Node &node : fit.nodes) {
    double own = values[errors.size()].largestSize();
    auto error = [&](unsigned index) { return errors[node.operands[index]]; };
    auto exact = [&](unsigned index) { return values[node.operands[index]]; };
    auto size = [&](unsigned index) {
      return exact(index).largestSize() + error(index);
    };
    auto ofProduct = [&] { return size(0) * error(1) + size(1) * error(0); };
    // Rounding moves a sum no further than to one of its terms.
    auto rounded = [&](double inherited, double toTerm = INFINITY) {
      double most = halfUlp((own + inherited) * safety, fit.isFloat());
      return (inherited + (std::isinf(most) ? most : std::min(most, toTerm))) *
             safety;
    };

    double bound = INFINITY;
    switch (node.op) {
    case Op::Variable:
    case Op::Constant:
    case Op::Lookup:
      bound = 0;
      break;
    case Op::Negate:
    case Op::Abs:
      bound = error(0);
      break;
    case Op::Min:
    case Op::Max:
      bound = std::max(error(0), error(1));
      break;
    case Op::Add:
    case Op::Subtract:
      bound = rounded(error(0) + error(1), std::min(size(0), size(1)));
      break;
    case Op::Multiply:
      bound = rounded(ofProduct());
      break;
    case Op::MulAdd:
      bound = rounded(ofProduct() + error(2), size(0) * size(1));
      break;
    case Op::Divide:
      if (double least = exact(1).leastSize(); least > 2 * error(1))
        bound = rounded((error(0) + own * error(1)) / (least - error(1)));
      break;
    case Op::Nearest:
      if (error(0) == 0 && own < 0x1p22)
        bound = 0;
      break;
    default:
      break;
    }
    if (!std::isfinite(bound) || !std::isfinite(own))
      return INFINITY;
    errors.push_back(bound);
  }
  return errors[fit.result];
}
