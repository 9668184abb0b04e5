#include "lowering/Fitting/Form.h"

#include "lowering/Fitting/Evaluate.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <numeric>

using namespace llvm;
using namespace fmathc::fitting;

std::string Form::describe(const Frame &frame) const {
  std::string core;
  if (pieces > 1)
    core = formatv("{0} pieces of degree {1}", pieces, degree);
  else if (denominatorDegree > 0)
    core = formatv("a rational function of degree {0}/{1}", degree,
                   denominatorDegree);
  else
    core = formatv("a polynomial of degree {0}", degree);
  core += " in " + frame.name;
  if (squarings > 0)
    core += formatv(" to the power {0}", 1 << squarings);
  return core + (frame.hasAsymptote ? " with straight tails" : "");
}

std::vector<Form> fmathc::fitting::formsFor(const Frame &frame,
                                            Machine machine) {
  bool isFloat = frame.start.isFloat();
  std::vector<Form> forms;
  for (unsigned degree = 0; degree <= (isFloat ? 14 : 20); ++degree)
    forms.push_back({degree});
  for (unsigned below = 1; below <= (isFloat ? 6 : 9); ++below)
    for (unsigned above = std::max(below, 2U) - 2; above <= below + 2; ++above)
      forms.push_back({above, below});
  for (unsigned squarings = 1; frame.hasAsymptote && squarings <= 4;
       ++squarings)
    for (unsigned degree = 1; degree <= 7; ++degree) {
      forms.push_back({degree, 0, 1, squarings});
      if (degree <= 4)
        forms.insert(forms.end(), {{degree - 1, degree, 1, squarings},
                                   {degree, degree, 1, squarings}});
    }
  if (isFloat && frame.isExact && machine.hasFma && machine.tableSize > 0)
    for (unsigned degree = 1; degree <= 7; ++degree)
      forms.push_back({degree, 0, machine.tableSize});
  return forms;
}

static Id horner(Expression &fit, Machine machine, Id argument, size_t terms,
                 function_ref<Id(size_t)> coefficient) {
  Id sum = coefficient(terms - 1);
  for (size_t power = terms - 1; power-- > 0;)
    sum = mulAdd(fit, machine, sum, argument, coefficient(power));
  return sum;
}

static Id addQuotient(Expression &fit, Machine machine, Id argument,
                      const Quotient &quotient) {
  auto polynomial = [&](ArrayRef<double> terms) {
    return horner(fit, machine, argument, terms.size(),
                  [&](size_t power) { return fit.constant(terms[power]); });
  };
  Id above = polynomial(quotient.numerator);
  if (quotient.denominator.size() == 1)
    return above;
  return fit.add(Op::Divide, {above, polynomial(quotient.denominator)});
}

/// Piece k is a polynomial in k - argument * scale.
static Id addPieces(Expression &fit, Machine machine, Id argument, double scale,
                    ArrayRef<Quotient> pieces) {
  Id piece = fit.add(Op::Nearest, {argument, fit.constant(scale)});
  Id rest = fit.add(Op::MulAdd, {argument, fit.constant(-scale), piece});
  return horner(
      fit, machine, rest, pieces[0].numerator.size(), [&](size_t power) {
        Node lookup{Op::Lookup, Type::Float, {piece}};
        for (const Quotient &each : pieces)
          lookup.numbers.push_back(fit.rounded(each.numerator[power]));
        return fit.add(lookup);
      });
}

namespace {
/// What a form leaves open.
struct Parameters {
  std::vector<Quotient> pieces;
  double scale = 0;
  bool isNegated = false;
};
} // namespace

static Expression assemble(const Frame &frame, Form form, Machine machine,
                           const Parameters &parameters) {
  Expression fit = frame.start;
  Id core = form.pieces == 1 ? addQuotient(fit, machine, frame.argument,
                                           parameters.pieces[0])
                             : addPieces(fit, machine, frame.argument,
                                         parameters.scale, parameters.pieces);
  // The last product is left for the offset to fuse with.
  std::optional<Id> factor = frame.factor;
  for (unsigned left = form.squarings; left > 0; --left)
    if (left == 1 && !factor)
      factor = core;
    else
      core = fit.add(Op::Multiply, {core, core});
  if (parameters.isNegated)
    core = fit.add(Op::Negate, {core});
  if (factor && frame.offset)
    fit.result = mulAdd(fit, machine, core, *factor, *frame.offset);
  else if (factor)
    fit.result = fit.add(Op::Multiply, {core, *factor});
  else
    fit.result = frame.offset ? fit.add(Op::Add, {core, *frame.offset}) : core;
  return fit;
}

double fmathc::fitting::costOf(const Frame &frame, Form form, Machine machine) {
  // Coefficients that differ, so that no two operations merge.
  Quotient any{std::vector<double>(form.degree + 1),
               std::vector<double>(form.denominatorDegree + 1)};
  std::iota(any.numerator.begin(), any.numerator.end(), 100);
  std::iota(any.denominator.rbegin(), any.denominator.rend(), 1);
  return costOf(
      assemble(frame, form, machine, {std::vector(form.pieces, any), 2}));
}

std::vector<Point> fmathc::fitting::pointsOfCore(const Goal &goal,
                                                 const Frame &frame) {
  std::vector<Point> points;
  for (const Sample &sample : frame.samples) {
    std::vector<Series> values = evaluate(frame.start, Series(sample.x, 1));
    double offset = frame.offset ? values[*frame.offset][0].middle() : 0;
    double factor = frame.factor ? values[*frame.factor][0].middle() : 1;
    if (factor != 0)
      points.push_back({values[frame.argument][0].middle(),
                        (sample.exact.middle() - offset) / factor,
                        goal.allowed(sample.exact) / std::abs(factor)});
  }
  return points;
}

/// About the largest at which the arguments round to `pieces` integers.
static std::optional<double> scaleFor(ArrayRef<Point> points, unsigned pieces) {
  Interval all = points[0].argument;
  for (const Point &point : points)
    all = hull(all, point.argument);
  double scale = float(pieces / (all.high - all.low));
  if (!std::isnormal(float(scale)))
    return std::nullopt;
  while (std::rint(all.high * scale) - std::rint(all.low * scale) >= pieces)
    scale = float(scale * 0.99);
  if (all.largestSize() * scale >= 0x1p22)
    return std::nullopt;
  return scale;
}

/// What must be squared so often to be within reach of `point`.
static std::optional<Point> rootOf(Point point, unsigned squarings) {
  double low = std::max(point.value - point.allowed, 0.0);
  double high = point.value + point.allowed;
  if (high <= 0)
    return std::nullopt;
  for (unsigned done = 0; done < squarings; ++done) {
    low = std::sqrt(low);
    high = std::sqrt(high);
  }
  return Point{point.argument, (low + high) / 2, (high - low) / 2};
}

std::optional<Expression> fmathc::fitting::fitForm(const Frame &frame,
                                                   Form form, Machine machine,
                                                   ArrayRef<Point> points,
                                                   Budget &budget) {
  if (points.empty())
    return std::nullopt;
  std::optional<double> scale =
      form.pieces == 1 ? 0 : scaleFor(points, form.pieces);
  if (!scale)
    return std::nullopt;
  Parameters parameters{
      {}, *scale, form.squarings > 0 && points[points.size() / 4].value < 0};
  std::vector<std::vector<Point>> shares(form.pieces);
  for (Point point : points) {
    if (parameters.isNegated)
      point.value = -point.value;
    double piece = std::rint(point.argument * *scale);
    if (form.pieces > 1)
      point.argument = piece - point.argument * *scale;
    std::optional<Point> root =
        form.squarings > 0 ? rootOf(point, form.squarings) : point;
    if (!root)
      return std::nullopt;
    shares[uint64_t(int64_t(piece)) % form.pieces].push_back(*root);
  }
  for (ArrayRef<Point> share : shares) {
    std::optional<Quotient> piece =
        share.empty()
            ? Quotient{std::vector<double>(form.degree + 1), {1}}
            : minimax(share, form.degree, form.denominatorDegree, budget);
    if (!piece)
      return std::nullopt;
    parameters.pieces.push_back(std::move(*piece));
  }
  return assemble(frame, form, machine, parameters);
}
