#include "lowering/Kernels/Kernel.h"
#include "lowering/Kernels/Polynomial.h"
#include "lowering/Kernels/Tables.h"

#include <cmath>
#include <vector>

using namespace fmathc;

namespace {
#include "lowering/Kernels/Erf.inc"
} // namespace

/// Past the last square it is a line, which soon meets the limits.
template <typename T, const auto &Numerator, const auto &Denominator,
          T LastSquare>
static Lanes<T> erfByQuotient(const Lanes<T> &x) {
  Lanes<T> z = min(x * x, LastSquare);
  return max(min(x * horner(z, Numerator) / horner(z, Denominator), 1), -1);
}

/// erf x = min(x, knee) + a polynomial around the nearest multiple of a step.
/// The polynomial is about an eighth of the result, and so are its errors.
template <typename T, const auto &Rows, const auto &StepAndKnee>
static Lanes<T> erfByPieces(const Lanes<T> &size) {
  constexpr T step = StepAndKnee[0];
  constexpr T knee = StepAndKnee[1];
  Lanes<T> x = min(size, (std::size(Rows) - T(0.52)) * step);

  constexpr bool isBinary = bitsOf(step) % exponentStep<T> == 0;
  constexpr T origin = isBinary ? rounder<T> * step : rounder<T>;
  Lanes<T> rounded = mulAdd(x, isBinary ? 1 : 1 / step, origin);
  Lanes<T> r = mulAdd(rounded - origin, isBinary ? -1 : -step, x);
  Coefficients<T> row = lookupRow(Rows, bitsOf(rounded));
  Lanes<T> rest = hornerInGroups(r, row, row.size() > 6 ? 2 : 1);

  // The rest is kept too large, or a process that flushes subnormals would lose
  // it for the smallest normal x.
  constexpr T excess = 16;
  Lanes<T> base = min(size, knee);
  return hasFma() ? mulAdd(rest, 1 / excess, base)
                  : (rest + base * excess) * (1 / excess);
}

template <typename T, const auto &Rows, const auto &StepAndKnee>
constexpr UnaryBuild<T> inPieces = odd<erfByPieces<T, Rows, StepAndKnee>, T>;

llvm::ArrayRef<Kernel> fmathc::erfKernels() {
  static constexpr Kernel kernels[] = {
      {.ulp = looseUlp<float>,
       .build = erfByQuotient<float, floatErfNumerator, floatErfDenominator,
                              floatErfLastSquare>},
      {.ulp = 1,
       .needs = Features::avx512,
       .build = inPieces<float, floatRegisterPiecesRows,
                         floatRegisterPiecesStepAndKnee>},
      {.needs = Features::avx2,
       .vectorsInFlight = 2,
       .build = inPieces<float, fourPiecesRows, fourPiecesStepAndKnee>},
      {.ulp = 1,
       .vectorsInFlight = 2,
       .build = inPieces<float, floatPiecesRows, floatPiecesStepAndKnee>},
      {.ulp = looseUlp<double>,
       .build = erfByQuotient<double, doubleErfNumerator, doubleErfDenominator,
                              doubleErfLastSquare>},
      {.ulp = 1,
       .needs = Features::avx512,
       .build = inPieces<double, doubleRegisterPiecesRows,
                         doubleRegisterPiecesStepAndKnee>},
      {.ulp = 1,
       .vectorsInFlight = 2,
       .build = inPieces<double, doublePiecesRows, doublePiecesStepAndKnee>},
  };
  return kernels;
}

llvm::ArrayRef<double> fmathc::erfSeams() {
  static const std::vector<double> seams = [] {
    std::vector<double> all = {std::sqrt(floatErfLastSquare),
                               std::sqrt(doubleErfLastSquare)};
    auto addPieces = [&](const auto &rows, double step) {
      for (size_t row = 0; row < std::size(rows); ++row)
        all.push_back((double(row) + 0.5) * step);
    };
    addPieces(floatRegisterPiecesRows, floatRegisterPiecesStepAndKnee[0]);
    addPieces(fourPiecesRows, fourPiecesStepAndKnee[0]);
    addPieces(doubleRegisterPiecesRows, doubleRegisterPiecesStepAndKnee[0]);
    addPieces(doublePiecesRows, doublePiecesStepAndKnee[0]);
    return all;
  }();
  return seams;
}
