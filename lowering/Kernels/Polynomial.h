// Ways to evaluate a polynomial. Coefficients start with the constant term.

#ifndef FMATHC_LOWERING_KERNELS_POLYNOMIAL_H
#define FMATHC_LOWERING_KERNELS_POLYNOMIAL_H

#include "lowering/Kernels/Lanes.h"

namespace fmathc {

/// Constants, or values that differ by lane, such as a row of a table.
template <typename T>
class Coefficients : public llvm::SmallVector<Lanes<T>, 0> {
public:
  using llvm::SmallVector<Lanes<T>, 0>::SmallVector;

  template <typename Range>
  Coefficients(const Range &range)
      : Coefficients(std::begin(range), std::end(range)) {}
};

template <typename T>
using CoefficientsLike = std::type_identity_t<Coefficients<T>>;

/// The fewest operations, in one chain.
template <typename T>
Lanes<T> horner(const Lanes<T> &x, const CoefficientsLike<T> &coefficients) {
  Lanes<T> sum = coefficients.back();
  for (const Lanes<T> &coefficient :
       llvm::drop_begin(llvm::reverse(coefficients)))
    sum = mulAdd(x, sum, coefficient);
  return sum;
}

/// Horner's rule on groups of `size` terms, 2, 4 or 8, each by Estrin's scheme.
/// Each doubling of the size costs one multiply and about halves the chain.
template <typename T>
Lanes<T> hornerInGroups(const Lanes<T> &x,
                        const CoefficientsLike<T> &coefficients, size_t size) {
  size_t count = coefficients.size();
  if (size == 1 || count <= 2)
    return horner(x, coefficients);
  Coefficients<T> pairs;
  for (size_t i = 0; i < count; i += 2)
    pairs.push_back(i + 1 < count
                        ? mulAdd(x, coefficients[i + 1], coefficients[i])
                        : coefficients[i]);
  return hornerInGroups(x * x, pairs, size / 2);
}

/// The shortest chain.
template <typename T>
Lanes<T> estrin(const Lanes<T> &x, const CoefficientsLike<T> &coefficients) {
  return hornerInGroups(x, coefficients, std::bit_ceil(coefficients.size()));
}

/// The even and the odd terms as two chains. Unlike groups, it needs no copy of
/// a constant for x86's multiply-add to overwrite.
template <typename T>
Lanes<T> hornerInHalves(const Lanes<T> &x,
                        const CoefficientsLike<T> &coefficients) {
  std::array<Coefficients<T>, 2> halves;
  for (auto [power, coefficient] : llvm::enumerate(coefficients))
    halves[power % 2].push_back(coefficient);
  Lanes<T> square = x * x;
  Lanes<T> even = horner(square, halves[0]);
  return mulAdd(x, horner(square, halves[1]), even);
}

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_POLYNOMIAL_H
