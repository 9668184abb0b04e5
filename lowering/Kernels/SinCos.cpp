// Sine and cosine both reduce to the sine of an r in [-pi/2, pi/2].

#include "lowering/Kernels/Branches.h"
#include "lowering/Kernels/Kernel.h"
#include "lowering/Kernels/Polynomial.h"
#include "lowering/Kernels/Tables.h"

#include <numbers>

using namespace fmathc;

namespace {
#include "lowering/Kernels/SinCos.inc"
} // namespace

/// The number n of half turns is kept times 4, which makes |n| >= 2^15 a test
/// of bits. Below that, the parts of pi are long enough and x / pi rounds well.
constexpr float step = 4;
constexpr int hugePower = 17;

/// direction * (x - n * pi), where direction is 1 or -1.
static Float subtractHalfTurns(const Float &x, const Float &n, float direction,
                               size_t partCount) {
  Float start = direction > 0 ? x : -x;
  if (hasFma()) {
    Float sum = start;
    for (float part : llvm::ArrayRef(piParts).take_front(partCount))
      sum = mulAdd(n, -direction * part / step, sum);
    return sum;
  }
  Double sum = convert<double>(start);
  for (double part : widePiParts)
    sum = sum + convert<double>(n) * (-direction * part / step);
  return convert<float>(sum);
}

/// |x| / pi modulo 2, with 63 bits after the point, for a finite |x| >= 2^16.
/// Only the 96 bits of 1 / pi that matter at x's exponent are multiplied.
static ULong halfTurns(const Float &x) {
  constexpr int32_t one = 1 << fractionBits<float>;
  Int bits = bitsOf(abs(x));
  ULong significand = convert<uint64_t>((bits & (one - 1)) | one);
  // The bit worth 2^(23 - exponent) is the first that counts modulo 2.
  Int skipped = (bits >> fractionBits<float>)-(127 + fractionBits<float> - 7);
  ULong skippedInWord = convert<uint64_t>(skipped & 31);
  auto word = [&](size_t index) {
    return convert<uint64_t>(
        lookup(llvm::ArrayRef(inversePiWords).slice(index, 4), skipped >> 5));
  };
  auto product = [&](size_t index) {
    ULong twoWords = (word(index) << 32) | word(index + 1);
    return significand * ((twoWords << skippedInWord) >> 32);
  };
  return (product(0) << 32) + product(1) + (product(2) >> 32);
}

constexpr uint64_t quarterTurn = 1ULL << 62;

/// The r in [-pi/2, pi/2] with the sine that these half turns have.
static Float reduceHalfTurns(const ULong &turns) {
  Long remainder = convert<int64_t>(turns << 1);
  Int isOdd = convert<int32_t>((turns + quarterTurn) >> 32) & signBit<float>;
  Double r = convert<double>(remainder) * (std::numbers::pi * 0x1p-64);
  return flipSign(convert<float>(r), isOdd);
}

/// x, n, and a float whose lowest bit says whether n is odd.
using Turned = Floats<3>;

/// Where n is huge, puts in what `reduce` makes of x, with no turns left.
static Turned reduceHuge(const Turned &turned, llvm::StringRef name,
                         llvm::function_ref<Float(const Float &)> reduce) {
  auto mend = [&](const Turned &given) {
    const auto &[x, n, parity] = given;
    // Infinities and NaN become NaN on the usual path.
    Mask isHuge = (abs(n) > (1 << hugePower) - 1) & (abs(x) < infinity);
    return rarely(any(isHuge), given, [&] {
      return Turned{select(isHuge, reduce(x), x), select(isHuge, 0, n),
                    select(isHuge, 0, parity)};
    });
  };
  return rarely(anyReachesPowerOfTwo(turned[1], hugePower), turned,
                [&] { return outOfLine(name, turned, mend); });
}

static Float sineOfReduced(const Float &r, llvm::ArrayRef<float> coefficients) {
  Float square = r * r;
  // Adding 0 makes the cube of -0 positive, so that the sum stays -0.
  return mulAdd(mulAdd(r, square, 0), horner(square, coefficients), r);
}

static Float sineOfQuarterTurn(const Float &r) {
  return sineOfReduced(r, hasFma() ? fusedCoefficients : unfusedCoefficients);
}

/// (-1)^n * sin(direction * (x - n * pi)).
static Float sineOfTurned(const Turned &turned, float direction,
                          size_t partCount = std::size(piParts)) {
  const auto &[x, n, parity] = turned;
  return sineOfQuarterTurn(flipSign(
      subtractHalfTurns(x, n, direction, partCount), bitsOf(parity) << 31));
}

/// sin x = (-1)^n * sin(x - n*pi), with n the nearest integer to x / pi.
static Turned turnForSine(const Float &x) {
  Float rounded = mulAdd(x, inversePi * step, rounder<float> * step);
  return {x, rounded - rounder<float> * step, rounded};
}

static Float sine(const Float &x) {
  auto reduce = [](const Float &huge) {
    return flipSign(reduceHalfTurns(halfTurns(huge)), signOf(huge));
  };
  return sineOfTurned(reduceHuge(turnForSine(x), "sin", reduce), 1);
}

/// cos x = (-1)^n * sin((n + 1/2)*pi - |x|), with n = floor(|x| / pi).
static Turned turnForCosine(const Float &x) {
  // Floats are 1/2 apart below 2^23 and 1 apart above it, so with this offset
  // one sum rounds to n, and one difference gives n + 1/2.
  constexpr float offset = (0x1p23F - 0.5F) * step;
  Float rounded = fromBits(max(bitsOf(mulAdd(abs(x), inversePi * step, offset)),
                               bitsOf(0x1p23F * step)));
  return {abs(x), rounded - offset, rounded};
}

static Float cosine(const Float &x) {
  auto reduce = [](const Float &huge) {
    return -reduceHalfTurns(halfTurns(huge) + quarterTurn);
  };
  return sineOfTurned(reduceHuge(turnForCosine(x), "cos", reduce), -1);
}

static Float cosineOfHalfTurn(const Float &x) {
  return sineOfQuarterTurn((halfPiParts[0] - abs(x)) + halfPiParts[1]);
}

constexpr Domain ordinary = Domain::within(102000);

llvm::ArrayRef<Kernel> fmathc::sinKernels() {
  static constexpr Kernel kernels[] = {
      {.cut = "eighth",
       .domains = {Domain::within(0.786F)},
       .build =
           +[](const Float &x) {
             return sineOfReduced(x, eighthCoefficients);
           }},
      {.cut = "quarter",
       .domains = {Domain::within(1.58F)},
       .build = sineOfQuarterTurn},
      // Up to n = 2, no float comes near enough to n*pi to need a third part.
      {.cut = "turn",
       .domains = {Domain::within(7.8F)},
       .needs = Features::fma,
       .build =
           +[](const Float &x) { return sineOfTurned(turnForSine(x), 1, 2); }},
      {.cut = "ordinary",
       .domains = {ordinary},
       .build =
           +[](const Float &x) { return sineOfTurned(turnForSine(x), 1); }},
      {.build = sine},
  };
  return kernels;
}

llvm::ArrayRef<Kernel> fmathc::cosKernels() {
  static constexpr Kernel kernels[] = {
      {.cut = "small",
       .domains = {Domain::within(1.001F)},
       .build =
           +[](const Float &x) { return horner(x * x, cosineCoefficients); }},
      {.cut = "half",
       .domains = {Domain::within(3.15F)},
       .build = cosineOfHalfTurn},
      {.cut = "ordinary",
       .domains = {ordinary},
       .build =
           +[](const Float &x) { return sineOfTurned(turnForCosine(x), -1); }},
      {.build = cosine},
  };
  return kernels;
}
