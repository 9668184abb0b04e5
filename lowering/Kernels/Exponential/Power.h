// Rounds an exponent, and moves the power of two into the exponent field.

#ifndef FMATHC_LOWERING_KERNELS_EXPONENTIAL_POWER_H
#define FMATHC_LOWERING_KERNELS_EXPONENTIAL_POWER_H

#include "lowering/Kernels/Branches.h"

namespace fmathc {

/// 2^k, for a k that is a multiple of 1/steps. The fraction of k is an index
/// for the caller's table; all the rest deals with floor(k).
template <typename T>
class Power {
public:
  /// Up to this size of k, the field holds k with a few binades to spare.
  static constexpr int farthest = exponentBias<T> - 3;

  /// k is nearest to x * factor. Keeping it with a `bias` costs nothing, and
  /// saves an addition in `timesTwoTo(bias - exponentBias)`.
  Power(const Lanes<T> &x, const Like<T> &factor, int steps = 1, int bias = 0);

  /// The same for a factor of 1.
  static Power nearest(const Lanes<T> &x, int steps = 1, int bias = 0);

  Lanes<T> k() const { return rounded - origin; }

  /// k * multiplier, exactly, for a short multiplier. Needs an FMA and no bias.
  /// The product also gives a cheaper `mayBeFar`, if it is at least
  /// 2^farProduct where k is far, and at least 2 unless k is 0.
  Lanes<T> multiple(T multiplier);
  static constexpr int farProduct = isDouble<T> ? 33 : 17;

  /// k * steps, in the low bits.
  Bits<T> index() const { return bitsOf(rounded); }

  /// 2^(k + offset) and 2^(offset - k), where those are normal.
  Lanes<T> timesTwoTo(int offset) const;
  Lanes<T> inverseTimesTwoTo(int offset) const;

  /// The power for k - 1.
  Power halved() const;

  /// p * 2^k, where that is normal. It may lose a NaN.
  Lanes<T> scaleInField(const Lanes<T> &p) const;

  /// p * 2^k for any k, with p in [1/2, 2). For a k from -2^15 to 0, p may be
  /// as small as 2^-15. Where k is huge, infinite or NaN, p may be anything.
  Lanes<T> scale(const Lanes<T> &p) const;

  /// entry * (1 + growth) * 2^k for any k. The entry is scaled first, while the
  /// growth is still under way. It must come from a table of `lowered` entries.
  Lanes<T> scale(const Lanes<T> &entry, const Lanes<T> &growth) const;

  /// Takes from an entry the bits that its row's index adds in the scaling.
  T lowered(T entry, int row) const;

  /// Holds if |k| >= farthest or k is NaN, and may hold from half that size.
  AnyLane mayBeFar() const;

private:
  Power(int steps, int bias);

  int indexShift() const;
  Bits<T> field() const;
  Lanes<T> unwrap(const Lanes<T> &wrapped,
                  llvm::function_ref<Lanes<T>(const Lanes<T> &)> finish) const;

  int steps, bias;
  /// The value of `rounded` for k = 0.
  T origin;
  Lanes<T> rounded;
  std::optional<Lanes<T>> product;
};

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_EXPONENTIAL_POWER_H
