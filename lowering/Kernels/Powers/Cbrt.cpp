// cbrt x = y * cbrt((1 + z) / (1 - z)), with z = (x - y^3) / (x + y^3) and a
// guess y that is read off the bits of x. The series adds so little to y that
// the fastest kernel is also within 1 ULP, and exact for exact cubes.

#include "lowering/Kernels/Branches.h"
#include "lowering/Kernels/Kernel.h"
#include "lowering/Kernels/Pair.h"
#include "lowering/Kernels/Polynomial.h"

using namespace fmathc;

namespace {
#include "lowering/Kernels/Powers/Cbrt.inc"

template <typename T>
struct Guessed {
  Lanes<T> x, y;
  /// y, times the cube root of whatever x was divided by.
  Lanes<T> unscaledY;

  auto members() { return std::tie(x, y, unscaledY); }
};
} // namespace

/// Within 3.7% of the root, and so short that its cube is exact. The bits of a
/// number are nearly its logarithm, so this takes a third of them.
template <typename T>
static Lanes<T> guessRoot(const Lanes<T> &x) {
  constexpr int half = bitCount<T> / 2;
  constexpr Unsigned<T> unit = Unsigned<T>(1) << (half - 1);
  // In binades. It centres the error, that of the dropped bits included.
  constexpr double lowering = isDouble<T> ? 0.033 : 0.0296;
  constexpr auto bias =
      Unsigned<T>((exponentBias<T> * 2.0 / 3 - lowering) * exponentStep<T>);
  // In double, the multiply drops the sign by itself.
  UBits<T> leading = (unsignedBitsOf(x) >> (half - 1)) & (2 * unit - 1);
  Lanes<T> root = fromBits(leading * (unit / 3 + 1) + bias);
  return flipSign(leadingBits(root, (fractionBits<T> + 1) / 3), signOf(x));
}

/// The usual numbers have the middle half of all exponents.
template <typename T>
constexpr int quarterOfExponents = (exponentBias<T> + 1) / 2;

template <typename T>
static AnyLane anyIsUnusual(const Lanes<T> &x) {
  constexpr Signed<T> quarter = quarterOfExponents<T> * exponentStep<T>;
  return anyHasBit(bitsOf(x) - quarter, 2 * quarter);
}

template <typename T>
static Guessed<T> guessAny(const Lanes<T> &x) {
  constexpr int power = quarterOfExponents<T> / 2;
  Lanes<T> size = abs(x);
  auto scaleBy = [&](int smallPower) {
    return select(size < twoTo<T>(1 - 2 * power),
                  Lanes<T>(twoTo<T>(smallPower)),
                  select(size < twoTo<T>(1 + 2 * power), Lanes<T>(1),
                         twoTo<T>(-smallPower)));
  };
  Lanes<T> scaled = x * scaleBy(3 * power);
  Lanes<T> y = guessRoot(scaled);
  // Zeros, infinities and NaN come through a series that adds to them.
  Mask isPlain = (size > 0) & (size < T(infinity));
  return {select(isPlain, scaled, T(1.0625)), select(isPlain, y, 1),
          select(isPlain, y * scaleBy(-power), x)};
}

template <typename T, auto &Series>
static Lanes<T> cubeRoot(const Lanes<T> &argument) {
  Lanes<T> guess = guessRoot(argument);
  auto [x, y, unscaledY] =
      rarely(anyIsUnusual(argument), Guessed<T>{argument, guess, guess},
             [&] { return guessAny(argument); });
  Lanes<T> square = y * y;
  Lanes<T> z = mulAdd(-square, y, x) / mulAdd(square, y, x);
  Lanes<T> sum = isDouble<T> ? hornerInHalves(z, Series) : horner(z, Series);
  return mulAdd(unscaledY * z, sum, unscaledY);
}

llvm::ArrayRef<Kernel> fmathc::cbrtKernels() {
  static constexpr Kernel kernels[] = {
      {.ulp = 1, .build = cubeRoot<float, floatCoefficients>},
      {.ulp = 1,
       .vectorsInFlight = 2,
       .build = cubeRoot<double, doubleCoefficients>},
  };
  return kernels;
}

llvm::ArrayRef<double> fmathc::cbrtSeams() { return {}; }
