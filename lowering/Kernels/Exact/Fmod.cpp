#include "lowering/Kernels/Branches.h"
#include "lowering/Kernels/Exact/Exact.h"
#include "lowering/Kernels/Pair.h"

using namespace fmathc;

/// The bits of the largest quotient that one step takes off exactly.
template <typename T>
static int quotientBits() {
  return hasFma() ? fractionBits<T> - 2 : fractionBits<T> / 2 - 3;
}

/// Between these, no product overflows and no difference is subnormal.
template <typename T>
constexpr T small = twoTo<T>(2 * fractionBits<T> + 4 - exponentBias<T>);
template <typename T>
constexpr T large = twoTo<T>(exponentBias<T> - 2);

template <typename T>
static Lanes<T> takeOff(const Lanes<T> &x, const Lanes<T> &y) {
  Lanes<T> count = (x / y + rounder<T>)-rounder<T>;
  Lanes<T> high = hasFma() ? y : leadingBits(y, (fractionBits<T> + 1) / 2);
  Lanes<T> rest = mulAdd(-count, high, x);
  if (!hasFma())
    rest = rest - count * (y - high);
  return rest + select(rest < 0, y, 0);
}

/// Takes off a multiple of y whose size is near that of x.
template <typename T>
static Lanes<T> takeOffLeading(const Lanes<T> &x, const Lanes<T> &y) {
  constexpr T up = twoTo<T>(3 * fractionBits<T> + 4);
  constexpr Signed<T> fraction = exponentStep<T> - 1;
  Lanes<T> factor = select(x < small<T> * exponentStep<T>, up,
                           select(x > large<T>, Lanes<T>(0.25), 1));
  Lanes<T> scaled = x * factor;
  Lanes<T> normal = select(y < smallestNormal<T>, y * up, y);
  Bits<T> exponent =
      (bitsOf(scaled) & ~fraction) - (quotientBits<T>() - 1) * exponentStep<T>;
  Lanes<T> multiple = fromBits(exponent | (bitsOf(normal) & fraction));
  return select(x >= y, takeOff(scaled, max(multiple, y * factor)) / factor, x);
}

/// For sizes.
template <typename T>
static Lanes<T> remainderOfAny(const Lanes<T> &x, const Lanes<T> &y) {
  return repeat(
      select((y > 0) & (x < infinity), x, notANumber),
      [&](const Lanes<T> &rest) { return rest >= y; },
      [&](const Lanes<T> &rest) { return takeOffLeading(rest, y); });
}

template <typename T>
static Lanes<T> truncatedRemainder(const Lanes<T> &x, const Lanes<T> &y) {
  T most = twoTo<T>(quotientBits<T>());
  Lanes<T> size = abs(y);
  Mask isUsual =
      (abs(x) < size * most) & (size > small<T>)&(size < large<T> / most);
  Lanes<T> rest = rarely(any(~isUsual), takeOff(abs(x), size), [&] {
    using Operands = std::array<Lanes<T>, 2>;
    return outOfLine("fmod", Operands{abs(x), size}, [](const Operands &sizes) {
      return Operands{remainderOfAny(sizes[0], sizes[1]), sizes[1]};
    })[0];
  });
  return flipSign(rest, signOf(x));
}

FMATH_EXACT_KERNELS(fmod, truncatedRemainder)
