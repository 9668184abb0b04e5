#include "lowering/Kernels/Error/ErfTangent.h"
#include "lowering/Kernels/Exponential/Exponential.h"
#include "lowering/Kernels/Tables.h"

#include <cmath>
#include <vector>

using namespace fmathc;

namespace {
#include "lowering/Kernels/Error/Erf.inc"
} // namespace

/// Past the last square it is a line, which soon meets the limits.
template <typename T>
static Lanes<T> erfByQuotient(const Lanes<T> &x) {
  Lanes<T> z = min(x * x, forType<T>(floatLastSquare, doubleLastSquare));
  Lanes<T> above = x * horner(z, forType<T>(floatNumerator, doubleNumerator));
  Lanes<T> below = horner(z, forType<T>(floatDenominator, doubleDenominator));
  return max(min(above / below, 1), -1);
}

/// erf x = cubic(u), with u = x * (1 + P(x^2) / Q(x^2)). As erf nears 1, u
/// nears the top of the cubic, which hides more and more of its error: so a low
/// degree does, and the rounding errors of the quotient do not show.
template <typename T>
static Lanes<T> erfByCubic(const Lanes<T> &argument) {
  constexpr T end = forType<T>(floatCubicEnd, doubleCubicEnd);
  auto [rise, fall] = forType<T>(floatCubicRiseAndFall, doubleCubicRiseAndFall);
  Lanes<T> x = max(min(argument, end), -end);
  Lanes<T> z = x * x;
  Lanes<T> above =
      horner(z, forType<T>(floatCubicNumerator, doubleCubicNumerator));
  Lanes<T> below =
      horner(z, forType<T>(floatCubicDenominator, doubleCubicDenominator));
  Lanes<T> u = mulAdd(x, above / below, x);
  return mulAdd(u, mulAdd(u * u, -fall, rise), u);
}

/// erf x = min(x, knee) + rest / excess. The second term is about an eighth of
/// the result, and so are its errors. Without the excess, a process that
/// flushes subnormals would lose it for the smallest normal x.
template <typename T>
static Lanes<T> addToKnee(const Lanes<T> &x, T knee, const Lanes<T> &rest) {
  Lanes<T> base = min(x, knee);
  return hasFma() ? mulAdd(rest, 1 / excess, base)
                  : (rest + base * excess) * (1 / excess);
}

/// The last row of a table gives 1.
template <typename T>
static NearestPoint<T> rowFor(const Lanes<T> &x, size_t rows, T step) {
  return {min(x, (T(rows) - T(0.52)) * step), step};
}

template <typename T, const auto &Rows, const auto &StepAndKnee>
static Lanes<T> erfByPieces(const Lanes<T> &x) {
  auto [step, knee] = StepAndKnee;
  NearestPoint<T> nearest = rowFor(x, std::size(Rows), step);
  Coefficients<T> row = lookupRow(Rows, nearest.index);
  return addToKnee(x, knee,
                   hornerInGroups(nearest.r, row, row.size() > 6 ? 2 : 1));
}

template <typename T, const auto &Rows, const auto &StepAndKnee>
constexpr UnaryBuild<T> inPieces = odd<erfByPieces<T, Rows, StepAndKnee>, T>;

static Double erfByTangent(const Double &x) {
  NearestPoint<double> nearest = rowFor(x, std::size(tangents), tangentStep);
  auto [value, slope] = lookupRow(tangents, nearest.index);
  Double slopeOfErf =
      slope + select(nearest.point < tangentKnee, Double(excess), 0);
  return addToKnee(x, tangentKnee,
                   mulAdd(slopeOfErf * nearest.r, bendOf(nearest),
                          mulAdd(slope, nearest.r, value)));
}

llvm::ArrayRef<Kernel> fmathc::erfKernels() {
  static constexpr Kernel kernels[] = {
      {.ulp = looseUlp<float>, .build = erfByQuotient<float>},
      {.needs = Features::fma, .build = erfByCubic<float>},
      {.ulp = 1,
       .needs = Features::avx512,
       .build = inPieces<float, floatRegisterPiecesRows,
                         floatRegisterPiecesStepAndKnee>},
      {.ulp = 1,
       .build = inPieces<float, floatPiecesRows, floatPiecesStepAndKnee>},
      {.ulp = looseUlp<double>, .build = erfByQuotient<double>},
      {.needs = Features::fma, .build = erfByCubic<double>},
      {.ulp = 1,
       .needs = Features::avx512,
       .build = inPieces<double, doubleRegisterPiecesRows,
                         doubleRegisterPiecesStepAndKnee>},
      {.ulp = 1, .build = odd<erfByTangent, double>},
  };
  return kernels;
}

llvm::ArrayRef<double> fmathc::erfSeams() {
  static const std::vector<double> seams = [] {
    std::vector<double> all = {std::sqrt(floatLastSquare),
                               std::sqrt(doubleLastSquare), doubleCubicEnd};
    auto addRows = [&](const auto &rows, double step) {
      for (size_t row = 0; row < std::size(rows); ++row)
        all.push_back((double(row) + 0.5) * step);
    };
    addRows(floatPiecesRows, floatPiecesStepAndKnee[0]);
    addRows(floatRegisterPiecesRows, floatRegisterPiecesStepAndKnee[0]);
    addRows(doubleRegisterPiecesRows, doubleRegisterPiecesStepAndKnee[0]);
    addRows(tangents, tangentStep);
    return all;
  }();
  return seams;
}
