// The forms that the core of a frame can take.

#ifndef FMATHC_LOWERING_FITTING_FORM_H
#define FMATHC_LOWERING_FITTING_FORM_H

#include "lowering/Fitting/Frame.h"
#include "lowering/Fitting/Minimax.h"

namespace fmathc::fitting {

struct Form {
  unsigned degree;
  /// Zero for a polynomial.
  unsigned denominatorDegree = 0;
  /// More than one are polynomials whose coefficients come from tables.
  unsigned pieces = 1;
  /// How often the result is squared. A root of a function that dies away is
  /// much flatter than the function.
  unsigned squarings = 0;

  std::string describe(const Frame &frame) const;

  auto operator<=>(const Form &) const = default;
};

std::vector<Form> formsFor(const Frame &frame, Machine machine);

double costOf(const Frame &frame, Form form, Machine machine);

/// What the core must be at each of the frame's samples.
std::vector<Point> pointsOfCore(const Goal &goal, const Frame &frame);

/// The whole fit, with the coefficients that suit the points best.
std::optional<Expression> fitForm(const Frame &frame, Form form,
                                  Machine machine, llvm::ArrayRef<Point> points,
                                  Budget &budget);

} // namespace fmathc::fitting

#endif // FMATHC_LOWERING_FITTING_FORM_H
