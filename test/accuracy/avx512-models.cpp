// Models of the AVX-512 instructions that the kernels use, after their
// descriptions in Intel's Software Developer's Manual, volume 2. They assume
// rounding to nearest and trap on an immediate that they do not model.

#include <cstdint>
#include <limits>
#include <type_traits>

// Only these functions call each other with such vectors.
#pragma clang diagnostic ignored "-Wpsabi"

namespace {

enum Immediate {
  CurrentRounding = 4,
  OneToTwo = 8,
  ThreeQuartersToThreeHalves = 11,
};

void require(bool condition) {
  if (!condition)
    __builtin_trap();
}

template <typename T, int Bytes>
struct Register {
  using Limits = std::numeric_limits<T>;
  using Int = std::conditional_t<sizeof(T) == 4, int32_t, int64_t>;
  using Reals [[gnu::vector_size(Bytes)]] = T;
  using Ints [[gnu::vector_size(Bytes)]] = Int;

  static constexpr int lanes = Bytes / sizeof(T);
  static constexpr int fractionBits = Limits::digits - 1;
  static constexpr int bias = Limits::max_exponent - 1;
  static constexpr Int one = Int{1} << fractionBits;
  /// Added to a small integer, it leaves that in the low bits.
  static constexpr T shifter = one;
  static constexpr T infinity = Limits::infinity();
  static constexpr T invalid = -Limits::quiet_NaN();

  static Reals all(T value) { return value - Reals{}; }
  static Ints bitsOf(Reals x) { return __builtin_bit_cast(Ints, x); }
  static Reals ofBits(Ints bits) { return __builtin_bit_cast(Reals, bits); }
  static Reals sizeOf(Reals x) { return __builtin_elementwise_abs(x); }
  static Reals quieted(Reals nan) { return ofBits(bitsOf(nan) | one / 2); }
  static Ints isNan(Reals x) { return x != x; }
  static Ints isSubnormal(Reals x) { return sizeOf(x) < Limits::min(); }
  static Reals normalized(Reals x) {
    return x * (isSubnormal(x) ? all(shifter) : all(1));
  }
  static bool any(Ints mask) { return __builtin_reduce_or(mask) != 0; }

  /// Takes the largest normal power of two out of 2^exponent.
  static Reals takePower(Reals &exponent) {
    Reals low = all(1 - bias), high = all(bias);
    Reals taken = exponent > low ? exponent : low;
    taken = taken < high ? taken : high;
    exponent -= taken;
    return ofBits(bitsOf(taken + (shifter + bias)) << fractionBits);
  }

  static Reals scalef(Reals x, Reals scale, int rounding) {
    require(rounding == CurrentRounding);
    Reals exponent = __builtin_elementwise_floor(scale);
    Reals last = takePower(exponent);
    if (!any(exponent != 0))
      return x * last;
    // Three factors take any finite x out of range. If one but the last
    // rounds, the result is zero or infinite anyway.
    Reals second = takePower(exponent);
    Reals scaled = x * takePower(exponent) * second * last;
    Reals limit = scale > 0 ? all(infinity) : all(0);
    Ints isInfinite = sizeOf(scale) == infinity;
    Ints isQuietNan = isNan(x) & ((bitsOf(x) & one / 2) != 0);
    scaled = (isInfinite & (sizeOf(x) == 1 / limit)) ? all(invalid) : scaled;
    scaled = (isInfinite & isQuietNan) ? limit : scaled;
    return (isNan(scale) & ~isNan(x)) ? quieted(scale) : scaled;
  }

  static Reals getexp(Reals x) {
    Ints field = bitsOf(normalized(x)) >> fractionBits & (2 * bias + 1);
    Reals exponent = ofBits(field | bitsOf(all(shifter))) - (shifter + bias);
    exponent -= isSubnormal(x) ? all(fractionBits) : all(0);
    exponent = x == 0 ? all(-infinity) : exponent;
    exponent = sizeOf(x) == infinity ? all(infinity) : exponent;
    return isNan(x) ? quieted(x) : exponent;
  }

  /// Zeros and +infinity have no fraction bits, and give 1 with their sign.
  static Reals getmant(Reals x, int control) {
    require(control == OneToTwo || control == ThreeQuartersToThreeHalves);
    Reals mantissa = ofBits((bitsOf(normalized(x)) & ~bitsOf(all(infinity))) |
                            bitsOf(all(1)));
    if (control == ThreeQuartersToThreeHalves)
      mantissa = mantissa >= T{1.5} ? mantissa * T{0.5} : mantissa;
    mantissa = x < 0 ? all(invalid) : mantissa;
    return isNan(x) ? quieted(x) : mantissa;
  }

  /// The manual gives only a bound. This is off by nearly that much, in either
  /// direction as the last bit of x says.
  static Reals rsqrt14(Reals x) {
    constexpr T error = 0x1.fcp-15;
    return ((bitsOf(x) & 1) != 0 ? all(1 + error) : all(1 - error)) /
           __builtin_elementwise_sqrt(x);
  }

  static Reals masked(Reals value, Reals old, unsigned mask) {
    if (mask == (1U << lanes) - 1) [[likely]]
      return value;
    for (int i = 0; i < lanes; ++i)
      old[i] = mask >> i & 1 ? value[i] : old[i];
    return old;
  }

  static Reals firstLane(Reals value, Reals upper, Reals old, unsigned mask) {
    upper[0] = mask & 1 ? value[0] : old[0];
    return upper;
  }

  static Reals permute(Reals low, Ints index, Reals high) {
    T table[2 * lanes];
    __builtin_memcpy(table, &low, Bytes);
    __builtin_memcpy(table + lanes, &high, Bytes);
    Reals result;
    for (int i = 0; i < lanes; ++i)
      result[i] = table[index[i] & (2 * lanes - 1)];
    return result;
  }

  /// For doubles the index is bit 1.
  static Reals permuteWithin128Bits(Reals table, Ints index) {
    constexpr int group = 16 / sizeof(T);
    for (int i = 0; i < lanes; ++i)
      index[i] = i / group * group + (index[i] & 3) * group / 4;
    return permute(table, index, table);
  }
};

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses, misc-use-internal-linkage)
#define MODEL(Result, name, intrinsic, ...)                                    \
  Result name(__VA_ARGS__) __asm__("model." intrinsic);                        \
  [[gnu::flatten]] Result name(__VA_ARGS__)

/// `t` is the letter for the type in the instructions' names.
#define MODELS(T, Mask, t)                                                     \
  using Z = Register<T, 64>;                                                   \
  using X = Register<T, 16>;                                                   \
  using Zmm = Z::Reals;                                                        \
  using Xmm = X::Reals;                                                        \
  MODEL(Zmm, scalef, "mask.scalef.p" t ".512", Zmm x, Zmm scale, Zmm old,      \
        Mask mask, int rounding) {                                             \
    return Z::masked(Z::scalef(x, scale, rounding), old, mask);                \
  }                                                                            \
  MODEL(Zmm, getexp, "mask.getexp.p" t ".512", Zmm x, Zmm old, Mask mask,      \
        int) {                                                                 \
    return Z::masked(Z::getexp(x), old, mask);                                 \
  }                                                                            \
  MODEL(Zmm, getmant, "mask.getmant.p" t ".512", Zmm x, int control, Zmm old,  \
        Mask mask, int) {                                                      \
    return Z::masked(Z::getmant(x, control), old, mask);                       \
  }                                                                            \
  MODEL(Xmm, scalef, "mask.scalef.s" t, Xmm x, Xmm scale, Xmm old,             \
        uint8_t mask, int rounding) {                                          \
    return X::firstLane(X::scalef(x, scale, rounding), x, old, mask);          \
  }                                                                            \
  MODEL(Xmm, getexp, "mask.getexp.s" t, Xmm upper, Xmm x, Xmm old,             \
        uint8_t mask, int) {                                                   \
    return X::firstLane(X::getexp(x), upper, old, mask);                       \
  }                                                                            \
  MODEL(Xmm, getmant, "mask.getmant.s" t, Xmm upper, Xmm x, int control,       \
        Xmm old, uint8_t mask, int) {                                          \
    return X::firstLane(X::getmant(x, control), upper, old, mask);             \
  }                                                                            \
  MODEL(Zmm, rsqrt14, "rsqrt14.p" t ".512", Zmm x, Zmm old, Mask mask) {       \
    return Z::masked(Z::rsqrt14(x), old, mask);                                \
  }                                                                            \
  MODEL(Xmm, rsqrt14, "rsqrt14.s" t, Xmm upper, Xmm x, Xmm old,                \
        uint8_t mask) {                                                        \
    return X::firstLane(X::rsqrt14(x), upper, old, mask);                      \
  }                                                                            \
  MODEL(Zmm, vpermi2var, "vpermi2var.p" t ".512", Zmm low, Z::Ints index,      \
        Zmm high) {                                                            \
    return Z::permute(low, index, high);                                       \
  }                                                                            \
  MODEL(Zmm, permvar, "permvar." t "f.512", Zmm table, Z::Ints index) {        \
    return Z::permute(table, index, table);                                    \
  }                                                                            \
  MODEL(Zmm, vpermilvar, "vpermilvar.p" t ".512", Zmm table, Z::Ints index) {  \
    return Z::permuteWithin128Bits(table, index);                              \
  }

namespace floats {
MODELS(float, uint16_t, "s")
} // namespace floats

namespace doubles {
MODELS(double, uint8_t, "d")
} // namespace doubles
// NOLINTEND(bugprone-macro-parentheses, misc-use-internal-linkage)
