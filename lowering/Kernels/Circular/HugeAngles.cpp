// Payne and Hanek's reduction: the significand is multiplied, as an integer, by
// just those bits of 1 / (2 pi) that matter at its exponent.

#include "lowering/Kernels/Circular/HugeAngles.h"

#include "lowering/Kernels/Tables.h"

using namespace fmathc;

namespace {
#include "lowering/Kernels/Circular/HugeAngles.inc"

/// A long integer in pieces of 32 bits, the lowest first.
using Limbs = llvm::SmallVector<ULong, 6>;
} // namespace

constexpr uint64_t limbMask = 0xFFFFFFFF;

/// Three words hold the bits that the significand covers, those that cancel
/// near a multiple of pi/2, and those of the result.
constexpr size_t windowWords = 3;

template <typename T>
static void appendLimbs(Limbs &limbs, const UBits<T> &word) {
  if constexpr (isDouble<T>)
    limbs.append({word & limbMask, word >> 32});
  else
    limbs.push_back(convert<uint64_t>(word));
}

/// The fraction of 2^e / (2 pi), where 2^e is the ULP of x.
template <typename T>
static Limbs turnsOfUlp(const Lanes<T> &x) {
  llvm::ArrayRef<Unsigned<T>> table;
  if constexpr (isDouble<T>)
    table = doubleInverseTurn;
  else
    table = floatInverseTurn;
  constexpr int lowestExponent = isDouble<T> ? 20 : 16;
  UBits<T> skipped = (unsignedBitsOf(abs(x)) >>
                      fractionBits<T>)-(exponentBias<T> + lowestExponent);
  UBits<T> index = skipped >> std::countr_zero(unsigned(bitCount<T>));
  UBits<T> shift = skipped & (bitCount<T> - 1);
  auto word = [&](size_t offset) {
    return lookup(table.slice(offset, table.size() - windowWords), index);
  };
  Limbs limbs;
  UBits<T> lower = word(windowWords);
  for (size_t offset = windowWords; offset-- > 0;) {
    UBits<T> upper = word(offset);
    appendLimbs<T>(limbs, (upper << shift) |
                              ((lower >> 1) >> (shift ^ (bitCount<T> - 1))));
    lower = upper;
  }
  return limbs;
}

/// The fraction of x / (2 pi).
template <typename T>
static Limbs turnsOf(const Lanes<T> &x) {
  Limbs significand;
  appendLimbs<T>(significand,
                 (unsignedBitsOf(x) & (exponentStep<T> - 1)) | exponentStep<T>);
  Limbs window = turnsOfUlp(x);
  Limbs turns(window.size(), 0);
  for (auto [place, factor] : llvm::enumerate(significand)) {
    ULong carry = 0;
    for (size_t i = place; i < turns.size(); ++i) {
      ULong sum = factor * window[i - place] + turns[i] + carry;
      turns[i] = sum & limbMask;
      carry = sum >> 32;
    }
  }
  // The complement negates, but for the last bit.
  ULong flip = select(x < 0, ULong(limbMask), 0);
  for (ULong &limb : turns)
    limb = limb ^ flip;
  return turns;
}

/// (limb - offset) * 2^power.
static Double valueOf(const ULong &limb, int power, double offset = 0) {
  double carrier = twoTo<double>(fractionBits<double> + power);
  return fromBits(limb | bitsOf(carrier)) -
         (carrier + offset * twoTo<double>(power));
}

template <typename T>
ReducedAngle<T> fmathc::reduceHugeAngle(const Lanes<T> &x,
                                        Multiples multiples) {
  Limbs turns = turnsOf(x);
  constexpr uint64_t quarter = 1U << 30;
  uint64_t spacing = multiples == Multiples::all ? quarter : 2 * quarter;
  uint64_t half = spacing / 2;
  ULong top = turns.pop_back_val() + (multiples == Multiples::odd ? 0 : half);
  ULong nearest = (top & -spacing) + (multiples == Multiples::odd ? half : 0);
  Bits<T> quadrant = convert<Signed<T>>((nearest >> 30) & 3);

  int power = -32;
  Pair<double> rest{valueOf(top & (spacing - 1), power, double(half)), 0};
  for (const ULong &limb : llvm::reverse(turns)) {
    power -= 32;
    auto [high, low] = orderedSum(rest.high, valueOf(limb, power));
    rest = {high, rest.low + low};
  }
  if constexpr (isDouble<T>) {
    auto [high, low] = rest * Pair<double>{turnParts[0], turnParts[1]};
    return {orderedSum(high, low), quadrant};
  } else {
    Double radians = rest.high * turnParts[0];
    Float high = convert<float>(radians);
    return {{high, convert<float>(radians - convert<double>(high))}, quadrant};
  }
}

template ReducedAngle<float> fmathc::reduceHugeAngle(const Float &, Multiples);
template ReducedAngle<double> fmathc::reduceHugeAngle(const Double &,
                                                      Multiples);
