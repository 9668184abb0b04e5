// The language that kernels are written in. A kernel reads like scalar C, and
// serves the scalar and every vector width. Its arithmetic is IEEE, whatever
// fast-math flags the call had.

#ifndef FMATHC_LOWERING_KERNELS_LANES_H
#define FMATHC_LOWERING_KERNELS_LANES_H

#include "lowering/Kernels/Emitter.h"
#include "lowering/Kernels/Format.h"

namespace fmathc {

template <typename T>
class Lanes;

using Mask = Lanes<bool>;
using Float = Lanes<float>;
using Double = Lanes<double>;
using Int = Lanes<int32_t>;
using UInt = Lanes<uint32_t>;
using Long = Lanes<int64_t>;
using ULong = Lanes<uint64_t>;

/// Integers of T's size. `>>` and `<` follow the signedness.
template <typename T>
using Bits = Lanes<Signed<T>>;
template <typename T>
using UBits = Lanes<Unsigned<T>>;

/// A parameter that takes its type from the others, and so may be a constant.
template <typename T>
using Like = std::type_identity_t<Lanes<T>>;

template <typename T>
constexpr Element elementOf = [] {
  constexpr bool isWide = sizeof(T) == 8;
  if (std::same_as<T, bool>)
    return Element::Bool;
  if (std::floating_point<T>)
    return isWide ? Element::F64 : Element::F32;
  if (std::signed_integral<T>)
    return isWide ? Element::I64 : Element::I32;
  return isWide ? Element::U64 : Element::U32;
}();

template <typename Result, typename... Operands>
Lanes<Result> emit(Opcode opcode, const Lanes<Operands> &...operands) {
  return Lanes<Result>(
      Emitter::emit(opcode, elementOf<Result>, {&operands.pack()...}));
}

/// A value of type T in each lane. Integer arithmetic wraps.
template <typename T>
class Lanes {
public:
  using Scalar = T;

  explicit Lanes(Pack pack) : lanes(std::move(pack)) {}

  /// The same constant in each lane.
  Lanes(T constant) : lanes{elementOf<T>, 0, {}} {
    if constexpr (std::floating_point<T>)
      lanes.constantBits = Unsigned<T>(bitsOf(constant));
    else
      lanes.constantBits = Unsigned<T>(constant);
  }

  /// Or a select between two numbers would give a Mask.
  template <typename Number>
    requires(std::same_as<T, bool> && std::is_arithmetic_v<Number>)
  Lanes(Number) = delete;

  const Pack &pack() const { return lanes; }
  Pack &pack() { return lanes; }

#define FMATH_OPERATOR(symbol, Result, opcode, first, second)                  \
  friend Lanes<Result> operator symbol(const Lanes &a, const Lanes &b) {       \
    return emit<Result>(Opcode::opcode, first, second);                        \
  }
  FMATH_OPERATOR(+, T, Add, a, b)
  FMATH_OPERATOR(-, T, Subtract, a, b)
  FMATH_OPERATOR(*, T, Multiply, a, b)
  FMATH_OPERATOR(/, T, Divide, a, b)
  FMATH_OPERATOR(&, T, And, a, b)
  FMATH_OPERATOR(|, T, Or, a, b)
  FMATH_OPERATOR(^, T, Xor, a, b)
  FMATH_OPERATOR(<<, T, ShiftLeft, a, b)
  FMATH_OPERATOR(>>, T, ShiftRight, a, b)
  FMATH_OPERATOR(<, bool, Less, a, b)
  FMATH_OPERATOR(>, bool, Less, b, a)
  FMATH_OPERATOR(<=, bool, LessOrEqual, a, b)
  FMATH_OPERATOR(>=, bool, LessOrEqual, b, a)
#undef FMATH_OPERATOR

  friend Lanes operator-(const Lanes &a) {
    if constexpr (std::floating_point<T>)
      return emit<T>(Opcode::Negate, a);
    else
      return Lanes(0) - a;
  }

  /// `~(x < limit)` holds for NaN too, and is one comparison.
  friend Lanes operator~(const Lanes &a)
    requires std::integral<T>
  {
    return a ^ Lanes(T(-1));
  }

  friend Mask equal(const Lanes &a, const Lanes &b) {
    return emit<bool>(Opcode::Equal, a, b);
  }

  friend Lanes select(const Mask &mask, const Lanes &a, const Lanes &b) {
    return emit<T>(Opcode::Select, mask, a, b);
  }

  /// For floats, `a` comes through if either is NaN.
  friend Lanes min(const Lanes &a, const Lanes &b) {
    if constexpr (std::floating_point<T>)
      return select(b < a, b, a);
    return emit<T>(Opcode::Min, a, b);
  }

  friend Lanes max(const Lanes &a, const Lanes &b) {
    if constexpr (std::floating_point<T>)
      return select(b > a, b, a);
    return emit<T>(Opcode::Max, a, b);
  }

private:
  Pack lanes;
};

/// Whether the target that the kernel is being built for has these.
inline bool targetHas(Features features) {
  return Emitter::current().has(features);
}
inline bool hasFma() { return targetHas(Features::fma); }

/// Whether the kernel is being built for one value. It must give the same bits
/// either way.
inline bool isScalar() { return Emitter::current().isScalar(); }

/// The same value in another type, as a C cast. A float that does not fit its
/// integer type gives some integer.
template <typename To, typename From>
Lanes<To> convert(const Lanes<From> &value) {
  return emit<To>(Opcode::Convert, value);
}

template <std::floating_point T>
Bits<T> bitsOf(const Lanes<T> &x) {
  return emit<Signed<T>>(Opcode::Reinterpret, x);
}

template <std::floating_point T>
UBits<T> unsignedBitsOf(const Lanes<T> &x) {
  return emit<Unsigned<T>>(Opcode::Reinterpret, x);
}

template <std::integral I>
auto fromBits(const Lanes<I> &bits) {
  using T = std::conditional_t<sizeof(I) == 8, double, float>;
  return emit<T>(Opcode::Reinterpret, bits);
}

template <std::floating_point T>
Lanes<T> abs(const Lanes<T> &x) {
  return emit<T>(Opcode::Abs, x);
}

template <typename T>
Mask isNaN(const Lanes<T> &x) {
  return ~equal(x, x);
}

/// x, negated where the top bit of `flip` is set. Its other bits are zero.
template <typename T>
Lanes<T> flipSign(const Lanes<T> &x, const Bits<T> &flip) {
  return fromBits(bitsOf(x) ^ flip);
}

/// The sign of x, in the form that flipSign takes.
template <typename T>
Bits<T> signOf(const Lanes<T> &x) {
  return bitsOf(x) & signBit<T>;
}

/// The odd function that is OfMagnitude from +0 up.
template <auto OfMagnitude, typename T>
Lanes<T> odd(const Lanes<T> &x) {
  return flipSign(OfMagnitude(abs(x)), signOf(x));
}

/// Correctly rounded, on every target.
template <std::floating_point T>
Lanes<T> sqrt(const Lanes<T> &x);

/// To the nearest integer, and ties to the even one. One instruction with
/// Features::rounding, else five.
template <std::floating_point T>
Lanes<T> roundEven(const Lanes<T> &x);

/// a * b + c, rounded once if the hardware can, else twice.
template <typename T>
Lanes<T> mulAdd(const Lanes<T> &a, const Like<T> &b, const Like<T> &c) {
  return hasFma() ? emit<T>(Opcode::FusedMulAdd, a, b, c) : a * b + c;
}

// These need AVX-512. FMath.td gives their special cases.
template <typename T>
Lanes<T> scaleByPowerOfTwo(const Lanes<T> &x, const Like<T> &power) {
  return emit<T>(Opcode::Scale, x, power);
}
template <typename T>
Lanes<T> exponentOf(const Lanes<T> &x) {
  return emit<T>(Opcode::Exponent, x);
}
template <typename T>
Lanes<T> estimateInverseRoot(const Lanes<T> &x) {
  return emit<T>(Opcode::InverseRoot, x);
}
/// In [1, 2).
template <typename T>
Lanes<T> significandOf(const Lanes<T> &x) {
  return emit<T>(Opcode::Significand, x);
}
/// In [3/4, 3/2).
template <typename T>
Lanes<T> centredSignificandOf(const Lanes<T> &x) {
  return emit<T>(Opcode::CentredSignificand, x);
}

/// A double kernel as a float one, with each register split in two. The result
/// is rounded once more, so a loose kernel gives 1 ULP.
template <auto Build, std::same_as<Float>... Arguments>
Float inDouble(const Arguments &...arguments) {
  Emitter &floats = Emitter::current();
  Emitter doubles(floats, Element::F64);
  Double result = Build(Double(doubles.takeOver(arguments.pack(), floats))...);
  return Float(floats.takeOver(result.pack(), doubles));
}

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_LANES_H
