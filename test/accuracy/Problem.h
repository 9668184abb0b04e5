// A block of inputs with its reference values, and a fast screen of results.

#ifndef FMATH_TEST_ACCURACY_PROBLEM_H
#define FMATH_TEST_ACCURACY_PROBLEM_H

#include "test/accuracy/Inputs.h"

namespace fmath::measure {

template <typename T>
using BitsOf = std::conditional_t<sizeof(T) == 4, int32_t, int64_t>;

/// Equal bits, or both NaN: C says nothing of a NaN's sign and payload.
template <typename T>
bool isSameResult(T a, T b) {
  return (std::bit_cast<BitsOf<T>>(a) == std::bit_cast<BitsOf<T>>(b)) ||
         (std::isnan(a) && std::isnan(b));
}

/// What the screen sees in one result.
template <typename T>
struct Screening {
  /// In ULPs. It may be twice the error where the exact result is too near a
  /// power of two to tell its binade. Infinite or NaN for a wrong special
  /// value.
  T error;
  bool hasWrongSign;
  bool isOutsideRange;
};

template <typename T>
class Problem {
public:
  using Wide = std::conditional_t<sizeof(T) == 4, double, long double>;

  /// `isSweep` promises consecutive floats.
  Problem(const MathFunction &function, const Block<T> &block, bool isSweep);

  /// How far the screen may be off for an error of about `bound`, in ULPs.
  static double doubt(double bound);

  Screening<T> screen(size_t i, T result) const {
    // Every load is unconditional, because masked ones are slow.
    T nearest = rounded[i];
    T scaled = (result - nearest) * inverseBinade[i];
    bool isSame = isSameResult(result, nearest);
    T offset = std::bit_cast<T>(std::bit_cast<BitsOf<T>>(scaled) &
                                (BitsOf<T>{isSame} - 1));
    bool signsDiffer = std::signbit(result) != std::signbit(nearest);
    return {std::abs(offset - remainder[i]) / std::numeric_limits<T>::epsilon(),
            signsDiffer && !isSame, result < lowest || result > highest};
  }

  /// Whether the screen finds no flaw, and no error above `limit`.
  bool passes(const Values<T> &results, double limit) const;

  /// Whether Annex F of the C standard leaves no room for error.
  bool isPrescribed(size_t i) const { return std::isinf(inverseBinade[i]); }

  /// Whether an argument or a result within `bound` is subnormal or zero.
  bool mayFlush(size_t i, double bound) const;

  /// Whether the exact result lies between the largest number and the next
  /// power of two.
  bool isAtOverflow(size_t i) const;

  const MathFunction &function;
  const Block<T> block;
  Values<T> rounded;

private:
  void derive();

  T lowest;
  T highest;
  bool isAllNan;
  Values<Wide> reference;
  /// Infinite for a prescribed result.
  Values<T> inverseBinade;
  /// What rounding took from the reference, over the binade.
  Values<T> remainder;
};

} // namespace fmath::measure

#endif
