// The language that kernels are written in. A kernel reads like scalar C, and
// serves the scalar and every vector width. Its arithmetic is IEEE, whatever
// fast-math flags the call had.

#ifndef FMATHC_LOWERING_KERNELS_LANES_H
#define FMATHC_LOWERING_KERNELS_LANES_H

#include "lowering/Kernels/Emitter.h"

#include "llvm/ADT/SmallVectorExtras.h"

#include <array>
#include <bit>
#include <concepts>
#include <functional>
#include <limits>

namespace fmathc {

template <typename T>
class Lanes;

using Mask = Lanes<bool>;
using Float = Lanes<float>;
using Double = Lanes<double>;
using Int = Lanes<int32_t>;
using Long = Lanes<int64_t>;
using ULong = Lanes<uint64_t>;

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
      Emitter::emit(opcode, elementOf<Result>, {operands.pack()...}));
}

/// A value of type T in each lane. Integer arithmetic wraps.
template <typename T>
class Lanes {
public:
  explicit Lanes(Pack pack) : lanes(std::move(pack)) {}

  /// The same constant in each lane.
  Lanes(T constant) {
    using Bits = std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>;
    lanes.element = elementOf<T>;
    lanes.constantBits = std::bit_cast<Bits>(constant);
  }

  const Pack &pack() const { return lanes; }
  Emitter &emitter() const { return *lanes.emitter; }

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
#undef FMATH_OPERATOR

  friend Lanes operator-(const Lanes &a)
    requires std::floating_point<T>
  {
    return emit<T>(Opcode::Negate, a);
  }

  friend Mask equal(const Lanes &a, const Lanes &b) {
    return emit<bool>(Opcode::Equal, a, b);
  }

  friend Lanes select(const Mask &mask, const Lanes &a, const Lanes &b) {
    return emit<T>(Opcode::Select, mask, a, b);
  }

  /// A NaN in `a` comes through.
  friend Lanes min(const Lanes &a, const Lanes &b) {
    return select(b < a, b, a);
  }

  /// For floats, a NaN in `a` comes through.
  friend Lanes max(const Lanes &a, const Lanes &b) {
    if constexpr (std::floating_point<T>)
      return select(b > a, b, a);
    return emit<T>(Opcode::Max, a, b);
  }

private:
  Pack lanes;
};

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float largestFinite = std::numeric_limits<float>::max();
constexpr float smallestNormal = std::numeric_limits<float>::min();
constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();
constexpr int32_t signBit = std::numeric_limits<int32_t>::min();
constexpr int fractionBits = 23;

/// Adding this rounds a float below 2^22 to an integer, and leaves that
/// integer in the low bits of the sum.
constexpr float rounder = 0x1.8p23F;

/// The same value in another type, as a C cast.
template <typename To, typename From>
Lanes<To> convert(const Lanes<From> &value) {
  return emit<To>(Opcode::Convert, value);
}

constexpr int32_t bitsOf(float x) { return std::bit_cast<int32_t>(x); }
inline Int bitsOf(const Float &x) {
  return emit<int32_t>(Opcode::Reinterpret, x);
}
inline Float fromBits(const Int &bits) {
  return emit<float>(Opcode::Reinterpret, bits);
}

inline Float abs(const Float &x) { return emit<float>(Opcode::Abs, x); }

/// x, negated where the top bit of `flip` is set. Its other bits are zero.
inline Float flipSign(const Float &x, const Int &flip) {
  return fromBits(bitsOf(x) ^ flip);
}

/// The sign of x, in the form that flipSign takes.
inline Int signOf(const Float &x) { return bitsOf(x) & signBit; }

/// Needs Features::sqrt.
inline Float sqrt(const Float &x) { return emit<float>(Opcode::Root, x); }

inline bool hasFma(const Float &x) { return x.emitter().has(Features::fma); }

/// a * b + c, rounded once if the hardware can, else twice. `a` is no constant.
template <typename T>
Lanes<T> mulAdd(const Lanes<T> &a, const std::type_identity_t<Lanes<T>> &b,
                const std::type_identity_t<Lanes<T>> &c) {
  return a.emitter().has(Features::fma) ? emit<T>(Opcode::FusedMulAdd, a, b, c)
                                        : a * b + c;
}

/// The polynomial in x with these coefficients, the constant term first.
template <typename T>
Lanes<T> horner(const Lanes<T> &x,
                llvm::ArrayRef<std::type_identity_t<T>> coefficients) {
  Lanes<T> sum = coefficients.back();
  for (T coefficient : llvm::reverse(coefficients.drop_back()))
    sum = mulAdd(x, sum, coefficient);
  return sum;
}

/// table[index % size], for a table of 4 entries, or of 32 with AVX-512.
template <typename T>
Lanes<T> lookup(llvm::ArrayRef<T> table, const Int &index) {
  auto bits = llvm::map_to_vector(
      table, [](T entry) { return std::bit_cast<uint32_t>(entry); });
  return Lanes<T>(index.emitter().lookup(elementOf<T>, bits, index.pack()));
}

// These three need AVX-512. FMath.td gives their special cases.
inline Float scaleByPowerOfTwo(const Float &x, const Float &power) {
  return emit<float>(Opcode::Scale, x, power);
}
inline Float exponentOf(const Float &x) {
  return emit<float>(Opcode::Exponent, x);
}
inline Float significandOf(const Float &x) {
  return emit<float>(Opcode::Significand, x);
}

/// A condition that holds if it holds in any lane of any register.
struct AnyLane {
  Mask merged;
};

inline AnyLane any(const Mask &mask) {
  return {Mask(mask.emitter().orRegisters(mask.pack()))};
}

/// The cheapest test there is: one `or` a register, and one test at the end.
inline AnyLane anyHasBit(const Int &value, int32_t bits) {
  Int merged(value.emitter().orRegisters(value.pack()));
  return {emit<bool>(Opcode::Unequal, merged & bits, Int(0))};
}

/// Whether |x| >= 2^power or x is NaN, for an x that is 0 or at least 2 in
/// size. The exponents below that are just those that lack a few bits, provided
/// that `power` is one more than a power of two.
inline AnyLane anyReachesPowerOfTwo(const Float &x, int power) {
  return anyHasBit(bitsOf(x), (0x7F & -(power - 1)) << fractionBits);
}

template <size_t Count>
using Floats = std::array<Float, Count>;

template <size_t Count>
Packs toPacks(const Floats<Count> &values) {
  return llvm::map_to_vector<2>(values, std::mem_fn(&Float::pack));
}

template <size_t Count>
Floats<Count> toFloats(llvm::ArrayRef<Pack> packs) {
  return [&]<size_t... Index>(std::index_sequence<Index...>) {
    return Floats<Count>{Float(packs[Index])...};
  }(std::make_index_sequence<Count>());
}

/// `usual`, unless `condition` holds: then what `rare` returns, which must come
/// to the same in the ordinary lanes. All that `rare` reads holds a register
/// until then, so branch where few values are live.
template <size_t Count, typename Rare>
Floats<Count> rarely(const AnyLane &condition, const Floats<Count> &usual,
                     Rare rare) {
  return toFloats<Count>(
      condition.merged.emitter().rarely(condition.merged.pack(), toPacks(usual),
                                        [&] { return toPacks(rare()); }));
}

template <typename Rare>
Float rarely(const AnyLane &condition, const Float &usual, Rare rare) {
  return rarely(condition, Floats<1>{usual},
                [&] { return Floats<1>{rare()}; })[0];
}

/// body(values), as one call to a cold function of this name. Pass all that is
/// live: a value that outlives the call is spilled on the usual path too.
template <size_t Count, typename Body>
Floats<Count> outOfLine(llvm::StringRef name, const Floats<Count> &values,
                        Body body) {
  return toFloats<Count>(values[0].emitter().outOfLine(
      name, toPacks(values), [&](llvm::ArrayRef<Pack> arguments) {
        return toPacks(body(toFloats<Count>(arguments)));
      }));
}

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_LANES_H
