#include "test/accuracy/Problem.h"

#include "test/accuracy/Sweep.h"
#include "test/accuracy/WideVectors.h"

#include <cstring>

namespace fmath::measure {

static_assert(std::numeric_limits<long double>::digits >= 64,
              "the reference for double needs a wider type");

/// A bound on the relative error of the reference. glibc's long double
/// functions stay within a few of their own ULPs.
template <typename T>
constexpr double referenceDoubt = sizeof(T) == 4 ? sweepDoubt : 0x1p-60;

template <typename T>
static unsigned countNans(const Values<T> &values) {
  unsigned count = 0;
  for (T value : values)
    count += std::isnan(value);
  return count;
}

template <typename T>
Problem<T>::Problem(const MathFunction &function, const Block<T> &block,
                    bool isSweep)
    : function(function), block(block),
      lowest(static_cast<T>(function.results.from)),
      highest(static_cast<T>(function.results.to)) {
  bool isKnown = false;
  if constexpr (sizeof(T) == 4)
    isKnown = isSweep && sweepReference(function, block.x, reference);
  for (size_t i = 0; !isKnown && i < blockSize; ++i)
    reference[i] = static_cast<Wide>(function.reference(block.get(i)));
  derive();
  isAllNan = withWideVectors([&] { return countNans(rounded) == blockSize; });
}

/// Without branches, which would become slow masked loads and stores.
static bool allOf(auto... conditions) { return (int{conditions} & ...); }
static bool anyOf(auto... conditions) { return (int{conditions} | ...); }

template <typename T>
static bool isZeroOrNonFinite(T x) {
  return anyOf(x == 0, !std::isfinite(x));
}

/// The power of two at or below a normal number.
template <typename T>
static T binadeOf(T value) {
  return std::bit_cast<T>(
      std::bit_cast<BitsOf<T>>(value) &
      std::bit_cast<BitsOf<T>>(std::numeric_limits<T>::infinity()));
}

template <typename T>
void Problem<T>::derive() {
  using Limits = std::numeric_limits<T>;
  bool hasY = function.arity == 2;
  bool isPow = function.math == "pow";
  T leastBinade = std::max(lowest, Limits::min());
  withWideVectors([=, this] {
    for (size_t i = 0; i < blockSize; ++i) {
      T x = block.x[i], y = block.y[i];
      T nearest = static_cast<T>(reference[i]);
      T binade = std::max(binadeOf(nearest), leastBinade);
      T inverse = 1 / binade;
      T rest = static_cast<T>((reference[i] - nearest) * inverse);
      // The exact result may lie in the binade below.
      bool isBelow =
          allOf(std::abs(nearest) == binade, binade > leastBinade,
                std::copysign(T{1}, nearest) * rest < T{referenceDoubt<T>});
      T factor = isBelow ? 2 : 1;
      bool isPrescribed = anyOf(
          isZeroOrNonFinite(x), allOf(hasY, isZeroOrNonFinite(y)),
          !std::isfinite(nearest), allOf(x == 1, anyOf(isPow, nearest == 0)));
      rounded[i] = nearest;
      inverseBinade[i] = isPrescribed ? Limits::infinity() : inverse * factor;
      remainder[i] = isPrescribed ? 0 : rest * factor;
    }
  });
}

template <typename T>
double Problem<T>::doubt(double bound) {
  constexpr double epsilon = std::numeric_limits<T>::epsilon();
  return 2 * referenceDoubt<T> / epsilon + 4 * epsilon * bound;
}

template <typename T>
bool Problem<T>::passes(const Values<T> &results, double limit) const {
  if (isAllNan)
    return withWideVectors([&] { return countNans(results) == blockSize; });
  // Most floats are so small or large that all results are correctly rounded.
  if (limit >= 0.5 && std::memcmp(&results, &rounded, sizeof results) == 0)
    return true;
  return withWideVectors([&, largest = static_cast<T>(limit)]() {
    BitsOf<T> flaws = 0;
    for (size_t i = 0; i < blockSize; ++i) {
      auto [error, hasWrongSign, isOutsideRange] = screen(i, results[i]);
      flaws -= anyOf(!(error <= largest), hasWrongSign, isOutsideRange);
    }
    return flaws == 0;
  });
}

template <typename T>
bool Problem<T>::mayFlush(size_t i, double bound) const {
  using Limits = std::numeric_limits<T>;
  auto isSubnormal = [](T x) { return std::fpclassify(x) == FP_SUBNORMAL; };
  return isSubnormal(block.x[i]) ||
         (function.arity == 2 && isSubnormal(block.y[i])) ||
         std::abs(rounded[i]) <
             Limits::min() * (1 + std::ceil(bound) * Limits::epsilon());
}

template <typename T>
bool Problem<T>::isAtOverflow(size_t i) const {
  using Limits = std::numeric_limits<T>;
  Wide size = std::abs(reference[i]);
  return size > Limits::max() &&
         size < std::ldexp(Wide{1}, Limits::max_exponent);
}

template class Problem<float>;
template class Problem<double>;

} // namespace fmath::measure
