// Takes the nearest multiple of pi/2 out of an angle, for sin, cos and tan.

#ifndef FMATHC_LOWERING_KERNELS_CIRCULAR_ANGLEREDUCTION_H
#define FMATHC_LOWERING_KERNELS_CIRCULAR_ANGLEREDUCTION_H

#include "lowering/Kernels/Branches.h"
#include "lowering/Kernels/Circular/HugeAngles.h"

namespace fmathc {

/// How near a remainder comes to the true one, even where that is tiny.
enum class Precision : uint8_t { loose, full };

/// An angle x, and the multiple k of pi/2 that is nearest to it.
template <typename T>
struct Angle {
  Lanes<T> x;
  /// k times a power of two that makes a large k a test of bits.
  Lanes<T> multiple;
  /// Its bits hold the last ones of k, which tell the quadrant.
  Lanes<T> count;

  auto members() { return std::tie(x, multiple, count); }
};

/// x - k * pi/2.
template <typename T>
struct Remainder {
  Lanes<T> value, square;
};

/// What an excess is about half an ULP of. The second costs four operations.
enum class Excess : uint8_t { ofOneHalf, ofHighPart };

/// x - k * pi/2 = high - excess. The excess is +0 if k is 0.
template <typename T>
struct LongRemainder {
  Lanes<T> high, excess;
  Lanes<T> count;

  auto members() { return std::tie(high, excess, count); }
};

template <typename T>
class AngleReducer {
public:
  explicit AngleReducer(Multiples multiples,
                        Precision precision = Precision::full);

  /// For any x. A large one is replaced by its remainder.
  Angle<T> split(const Lanes<T> &x) const;

  /// For |k| < 2^16.
  Angle<T> splitOrdinary(const Lanes<T> &x) const;

  /// For |k| < 2^13.
  Angle<T> splitSmall(const Lanes<T> &x) const;

  Remainder<T> remainder(const Angle<T> &angle) const;

  /// For any x.
  LongRemainder<T> longRemainder(const Lanes<T> &x, Excess size) const;

  Mask isOdd(const Lanes<T> &count) const {
    return (bitsOf(count) << (bitCount<T> - 1)) < 0;
  }

  /// The sine and cosine of r + (k mod 2) * pi/2, from those of r, or from
  /// numbers in their ratio.
  std::array<Lanes<T>, 2> turnIfOdd(const Lanes<T> &sine,
                                    const Lanes<T> &cosine,
                                    const Lanes<T> &count) const;

  /// The sign of (-1)^floor(k/2), in the form that flipSign takes.
  Bits<T> halfTurnSign(const Lanes<T> &count) const;

private:
  int halfTurnBit() const;
  AnyLane anyIsLarge(const Angle<T> &angle) const;
  Mask reaches(const Angle<T> &angle, int power) const;
  Mask isHuge(const Angle<T> &angle) const;
  Angle<T> mendLarge(const Angle<T> &angle) const;
  Angle<T> mendHuge(const Angle<T> &angle) const;
  LongRemainder<T> hugeRemainder(const Lanes<T> &x) const;
  LongRemainder<T> mendHuge(const LongRemainder<T> &rest,
                            const Lanes<T> &x) const;

  Multiples multiples;
  Precision precision;
  /// Of pi/2. The products of k and all but the last two add up exactly.
  llvm::SmallVector<T, 4> parts;
  /// The parts serve for |k| < 2^largePower.
  int largePower;
  /// From |k| = 2^hugePower on, k itself is not right.
  int hugePower;
  /// What k is kept times.
  T step;
};

/// Where the kernels that reduce angles change their path.
llvm::ArrayRef<double> angleSeams();

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_CIRCULAR_ANGLEREDUCTION_H
