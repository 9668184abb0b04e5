// Sine and cosine both reduce to the sine of an r in [-pi/2, pi/2].

#include "lowering/Kernels/Kernel.h"

#include <numbers>

using namespace fmathc;

namespace {
#include "lowering/Kernels/SinCos.inc"
} // namespace

/// Up to here, the parts of pi are long enough and x / pi rounds well enough.
constexpr float largestOrdinary = 0x1p17F;

/// x + n * step * pi, where step is 1 or -1.
static Float addTimesPi(const Float &x, const Float &n, float step) {
  if (hasFma(n)) {
    Float sum = x;
    for (float part : piParts)
      sum = mulAdd(n, step * part, sum);
    return sum;
  }
  Double sum = convert<double>(x);
  for (double part : widePiParts)
    sum = sum + convert<double>(n) * (step * part);
  return convert<float>(sum);
}

/// |x| / pi modulo 2, with 63 bits after the point, for a finite |x| >= 2^17.
/// Only the 96 bits of 1 / pi that matter at x's exponent are multiplied.
static ULong halfTurns(const Float &x) {
  constexpr int32_t one = 1 << fractionBits;
  Int bits = bitsOf(abs(x));
  ULong significand = convert<uint64_t>((bits & (one - 1)) | one);
  // The bit worth 2^(23 - exponent) is the first that counts modulo 2.
  Int skipped = (bits >> fractionBits) - (127 + fractionBits - 7);
  ULong skippedInWord = convert<uint64_t>(skipped & 31);
  auto word = [&](size_t index) {
    return convert<uint64_t>(lookup(
        llvm::ArrayRef(inversePiWords).slice(index, 4), skipped >> 5));
  };
  auto product = [&](size_t index) {
    ULong twoWords = (word(index) << 32) | word(index + 1);
    return significand * ((twoWords << skippedInWord) >> 32);
  };
  return (product(0) << 32) + product(1) + (product(2) >> 32);
}

/// The r in [-pi/2, pi/2] with the sine that these half turns have.
static Float reduceHalfTurns(const ULong &turns) {
  constexpr uint64_t quarterTurn = 1ULL << 62;
  Long remainder = convert<int64_t>(turns << 1);
  Int isOdd = convert<int32_t>((turns + quarterTurn) >> 32) & signBit;
  Double r = convert<double>(remainder) * (std::numbers::pi * 0x1p-64);
  return flipSign(convert<float>(r), isOdd);
}

/// sin(r), or for a huge x the sine of what `reduceHuge` makes of it.
static Float sineOfReduced(const Float &x, const Float &ordinary,
                           llvm::StringRef name,
                           llvm::function_ref<Float(const Float &)> reduceHuge) {
  Float r = rarely(bitsOf(abs(x)) > bitsOf(largestOrdinary), ordinary, [&] {
    // Infinities and NaN have already become NaN.
    Mask isHuge = (abs(x) > largestOrdinary) & (abs(x) < infinity);
    return outOfLine(name, isHuge, ordinary, x, reduceHuge);
  });
  Float square = r * r;
  // Adding 0 makes the cube of -0 positive, so that the sum stays -0.
  return mulAdd(mulAdd(r, square, 0), horner(square, coefficients), r);
}

/// sin x = (-1)^n * sin(x - n*pi).
static Float sine(const Float &x) {
  Float rounded = mulAdd(x, inversePi, rounder);
  Float r = flipSign(addTimesPi(x, rounded - rounder, -1), bitsOf(rounded) << 31);
  return sineOfReduced(x, r, "sin", [](const Float &huge) {
    return flipSign(reduceHalfTurns(halfTurns(huge)), signOf(huge));
  });
}

/// cos x = (-1)^n * sin((n + 1/2)*pi - |x|), with n = floor(|x| / pi).
static Float cosine(const Float &x) {
  // Floats are 1/2 apart below 2^23 and 1 apart above it, so with this offset
  // one sum rounds to n, and one difference gives n + 1/2.
  constexpr float offset = 0x1p23F - 0.5F;
  Int n = max(bitsOf(mulAdd(abs(x), inversePi, offset)), bitsOf(0x1p23F));
  Float r = flipSign(addTimesPi(-abs(x), fromBits(n) - offset, 1), n << 31);
  return sineOfReduced(x, r, "cos", [](const Float &huge) {
    return reduceHalfTurns(halfTurns(huge) + (1ULL << 62));
  });
}

llvm::ArrayRef<Kernel> fmathc::sinKernels() {
  static constexpr Kernel kernels[] = {{3.5, Features::none, sine}};
  return kernels;
}

llvm::ArrayRef<Kernel> fmathc::cosKernels() {
  static constexpr Kernel kernels[] = {{3.5, Features::none, cosine}};
  return kernels;
}
