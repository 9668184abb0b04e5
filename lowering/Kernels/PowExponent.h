// The exponent t = y * log2 x of x^y = 2^t. It needs more digits than the
// result has, because its absolute error becomes the result's relative error.

#ifndef FMATHC_LOWERING_KERNELS_POWEXPONENT_H
#define FMATHC_LOWERING_KERNELS_POWEXPONENT_H

#include "lowering/Kernels/Exponential.h"
#include "lowering/Kernels/Splitter.h"

namespace fmathc {

/// A positive finite x, split as the tier's logarithm takes it.
template <typename T>
struct PowBase {
  Split<T> parts;
  UBits<T> slice;

  auto members() { return std::tie(parts, slice); }
};

template <typename T>
class PowExponent {
public:
  explicit PowExponent(Tier tier) : tier(tier) {}

  AnyLane anyIsUnusual(const Lanes<T> &x) const;

  /// As Splitter's functions of these names.
  PowBase<T> ofNormal(const Lanes<T> &x) const;
  PowBase<T> ofAny(const Lanes<T> &x) const;

  /// t, for the tier's exponential in base 2. All that depends on x alone is
  /// straight-line code, which LLVM folds or hoists where x does not change.
  Reduced<T> reduce(const PowBase<T> &x, const Lanes<T> &y) const;

private:
  bool usesPairs() const;
  Splitter<T> splitter() const;

  Tier tier;
};

/// t to nearly a double's precision, for the tight exponential.
Reduced<float> precisePowExponent(const Float &x, const Float &y);

/// The x near 1 at which a logarithm changes its piece.
std::vector<double> seamsOfPowBase();

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_POWEXPONENT_H
