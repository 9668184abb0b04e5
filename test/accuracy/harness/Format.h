// float or double, as data. Outside the hot loops, numbers of either format
// travel as doubles.

#ifndef FMATH_TEST_ACCURACY_HARNESS_FORMAT_H
#define FMATH_TEST_ACCURACY_HARNESS_FORMAT_H

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace fmath::measure {

struct Format {
  template <typename T>
  static constexpr Format of() {
    using Limits = std::numeric_limits<T>;
    return {sizeof(T),         Limits::digits,       Limits::max_exponent,
            Limits::epsilon(), Limits::denorm_min(), Limits::min(),
            Limits::max()};
  }

  bool isFloat() const { return bytes == sizeof(float); }
  const char *cType() const { return isFloat() ? "float" : "double"; }
  const char *suffix() const { return isFloat() ? "f" : ""; }

  double round(long double value) const {
    return isFloat() ? static_cast<float>(value) : static_cast<double>(value);
  }

  /// Uses as many of the low bits as the format has.
  double ofBits(uint64_t bits) const {
    return isFloat() ? std::bit_cast<float>(static_cast<uint32_t>(bits))
                     : std::bit_cast<double>(bits);
  }

  /// Counts the numbers in their order, with both zeros at 0.
  int64_t rankOf(double value) const {
    double size = std::abs(value);
    int64_t rank = isFloat() ? std::bit_cast<int32_t>(static_cast<float>(size))
                             : std::bit_cast<int64_t>(size);
    return value < 0 ? -rank : rank;
  }
  double ofRank(int64_t rank) const {
    return rank < 0 ? -ofBits(-rank) : ofBits(rank);
  }
  double step(double value, int64_t steps) const {
    return ofRank(rankOf(value) + steps);
  }

  double load(const void *array, size_t i) const {
    return isFloat() ? static_cast<const float *>(array)[i]
                     : static_cast<const double *>(array)[i];
  }
  /// Unlike a conversion, it keeps a signaling NaN signaling.
  void store(void *array, size_t i, double value) const {
    if (!isFloat())
      static_cast<double *>(array)[i] = value;
    else if (__builtin_issignaling(value))
      static_cast<float *>(array)[i] =
          std::signbit(value) ? -__builtin_nansf("") : __builtin_nansf("");
    else
      static_cast<float *>(array)[i] = static_cast<float>(value);
  }

  unsigned bytes;
  int digits;
  /// Two to this power overflows.
  int maxExponent;
  double epsilon;
  double smallest;
  double smallestNormal;
  double largest;
};

} // namespace fmath::measure

#endif
