// Takes the power of two out of a number.

#ifndef FMATHC_LOWERING_KERNELS_LOGARITHMIC_SPLITTER_H
#define FMATHC_LOWERING_KERNELS_LOGARITHMIC_SPLITTER_H

#include "lowering/Kernels/Branches.h"

namespace fmathc {

/// Exponents come as multiples of this, which in float saves a shift.
template <typename T>
constexpr T splitUnit = isDouble<T> ? 1 : T(exponentStep<T>);

/// A signed integer in the place of the sign and the exponent field, with other
/// bits below it. LLVM merges the constants that are added to it.
template <typename T>
class Exponent {
public:
  /// The exponents in [-reach, reach) are usual. `reach` is a power of two.
  explicit Exponent(const Bits<T> &bits, int reach = (exponentBias<T> + 1) / 2)
      : bits(bits), reach(reach) {}

  AnyLane anyIsUnusual() const { return anyHasBit(biased(), highBits()); }
  Mask isUnusual() const { return ~equal(biased() & highBits(), 0); }

  /// The exponent times splitUnit; +0 if it is zero.
  Lanes<T> number() const {
    if constexpr (isDouble<T>) {
      // Few targets convert 64-bit integers, or shift them with their sign.
      constexpr T zero = twoTo<T>(fractionBits<T>) + 2048;
      UBits<T> field = unsignedBitsOf(fromBits(biased())) >> fractionBits<T>;
      return fromBits(field ^ bitsOf(zero)) - (zero + reach);
    } else {
      return convert<T>(bits & -exponentStep<T>);
    }
  }

  /// 2^exponent, if that is normal.
  Lanes<T> power() const {
    if constexpr (isDouble<T>)
      return fromBits((biased() & -exponentStep<T>)+bitsOf(twoTo<T>(-reach)));
    else
      return fromBits((bits & -exponentStep<T>)+bitsOf(T(1)));
  }

  /// Has the same bits below the exponent. Double works from this form alone.
  Bits<T> biased() const { return bits + reach * exponentStep<T>; }

private:
  Signed<T> highBits() const { return -2 * exponentStep<T> * reach; }

  Bits<T> bits;
  int reach;
};

/// A number as m * 2^(e / splitUnit).
template <typename T>
struct Split {
  Lanes<T> m, e;

  auto members() { return std::tie(m, e); }
};

/// Splits so that m is in [lowest, 2 * lowest).
template <typename T>
struct Splitter {
  T lowest;

  /// For a positive normal x.
  Split<T> ofNormal(const Lanes<T> &x) const { return ofBits(bitsOf(x)); }

  /// Holds wherever `ofNormal` does not do, and for very large and small x.
  AnyLane anyIsUnusual(const Lanes<T> &x) const {
    return exponentOf(bitsOf(x)).anyIsUnusual();
  }
  Mask isUnusual(const Lanes<T> &x) const {
    return exponentOf(bitsOf(x)).isUnusual();
  }

  /// For any x. Where log x is infinite or NaN, so is e.
  Split<T> ofAny(const Lanes<T> &x) const {
    Bits<T> normalized =
        bitsOf(x * T(exponentStep<T>)) - fractionBits<T> * exponentStep<T>;
    auto [m, e] = ofBits(select(x < smallestNormal<T>, normalized, bitsOf(x)));
    Lanes<T> notPositive = select(x < 0, Lanes<T>(notANumber), -infinity);
    Lanes<T> special = select(x < infinity, notPositive, x);
    return {m, select((x > 0) & (x < infinity), e, special)};
  }

  /// The top `count` bits of m's place in its interval, as an index for
  /// `lookup`. It takes m, or a normal x.
  UBits<T> sliceOf(const Lanes<T> &x, int count) const {
    return unsignedBitsOf(fromBits(exponentOf(bitsOf(x)).biased())) >>
           (fractionBits<T> - count);
  }

  /// The exponent that scales a positive normal x to its m.
  Exponent<T> inverseExponentOf(const Lanes<T> &x) const {
    return Exponent<T>((bitsOf(2 * lowest) - 1) - bitsOf(x));
  }

private:
  Exponent<T> exponentOf(const Bits<T> &bits) const {
    return Exponent<T>(bits - bitsOf(lowest));
  }

  Split<T> ofBits(const Bits<T> &bits) const {
    Exponent<T> exponent = exponentOf(bits);
    Bits<T> m =
        isDouble<T>
            ? (exponent.biased() & (exponentStep<T> - 1)) + bitsOf(lowest)
            : bits - ((bits - bitsOf(lowest)) & -exponentStep<T>);
    return {fromBits(m), exponent.number()};
  }
};

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_LOGARITHMIC_SPLITTER_H
