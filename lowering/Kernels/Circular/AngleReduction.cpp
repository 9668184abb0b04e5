// Cody and Waite's reduction, which subtracts k * pi/2 in several parts.

#include "lowering/Kernels/Circular/AngleReduction.h"

#include <numbers>

using namespace fmathc;

namespace {
#include "lowering/Kernels/Circular/AngleReduction.inc"

/// The powers of two up to which k may go with each set of parts. Up to the
/// loose one, no x is so near a multiple that the last part is missed.
struct Limits {
  int fused, unfused, loose;
};
} // namespace

template <typename T>
constexpr Limits limits = isDouble<T> ? Limits{32, 20, 22} : Limits{16, 13, 15};

/// A large k, times its step, reaches two to this power.
template <typename T>
constexpr int testedPower = limits<T>.fused + 1;

/// The bits after the point that x / pi keeps before it is rounded down.
template <typename T>
constexpr int floorBits = fractionBits<T> - limits<T>.fused;

template <typename T>
static llvm::SmallVector<T, 4> partsOfHalfPi(Precision precision) {
  using Parts = llvm::ArrayRef<T>;
  llvm::SmallVector<T, 4> parts;
  if constexpr (isDouble<T>)
    parts.assign(hasFma() ? Parts(doubleFusedParts) : doubleUnfusedParts);
  else
    parts.assign(hasFma() ? Parts(floatFusedParts) : floatUnfusedParts);
  if (precision == Precision::loose) {
    T last = parts.pop_back_val();
    parts.back() += last;
  }
  return parts;
}

template <typename Values>
static Values selectEach(const Mask &mask, const Values &a, const Values &b) {
  return choose(mask, [&] { return a; }, [&] { return b; });
}

/// x - multiple / step * the sum of the parts.
template <typename T>
static Lanes<T> subtract(Lanes<T> x, const Lanes<T> &multiple, T step,
                         llvm::ArrayRef<T> parts) {
  for (T part : parts)
    x = mulAdd(multiple, -part / step, x);
  return x;
}

template <typename T>
AngleReducer<T>::AngleReducer(Multiples multiples, Precision precision)
    : multiples(multiples), precision(precision),
      parts(partsOfHalfPi<T>(precision)),
      largePower(!hasFma()                       ? limits<T>.unfused
                 : precision == Precision::loose ? limits<T>.loose
                                                 : limits<T>.fused),
      hugePower(isDouble<T> ? largePower : limits<T>.fused),
      step(twoTo<T>(testedPower<T> - largePower)) {}

template <typename T>
int AngleReducer<T>::halfTurnBit() const {
  if (multiples == Multiples::odd)
    return floorBits<T>;
  return multiples == Multiples::all ? 1 : 0;
}

template <typename T>
Bits<T> AngleReducer<T>::halfTurnSign(const Lanes<T> &count) const {
  Bits<T> shifted = bitsOf(count) << (bitCount<T> - 1 - halfTurnBit());
  return multiples == Multiples::all ? shifted & signBit<T> : shifted;
}

template <typename T>
std::array<Lanes<T>, 2>
AngleReducer<T>::turnIfOdd(const Lanes<T> &sine, const Lanes<T> &cosine,
                           const Lanes<T> &count) const {
  Lanes<T> turnedSine = select(isOdd(count), cosine, sine);
  // Unlike a second blend, this keeps off the pipes that multiply.
  Bits<T> both =
      bitsOf(sine) ^ bitsOf(cosine) ^ (bitsOf(count) << (bitCount<T> - 1));
  return {turnedSine, fromBits(both ^ bitsOf(turnedSine))};
}

template <typename T>
Angle<T> AngleReducer<T>::splitSmall(const Lanes<T> &x) const {
  T offset = rounder<T> * step * twoTo<T>(1 - halfTurnBit());
  Lanes<T> rounded = mulAdd(x, 2 * step * std::numbers::inv_pi_v<T>, offset);
  if (multiples != Multiples::odd)
    return {x, rounded - offset, rounded};
  // The nearest odd k is 2 * floor(x / pi) + 1.
  Lanes<T> floor = leadingBits(rounded, limits<T>.fused + 1);
  return {x, floor - (offset - step), floor};
}

template <typename T>
AnyLane AngleReducer<T>::anyIsLarge(const Angle<T> &angle) const {
  return anyReachesPowerOfTwo(angle.multiple, testedPower<T>);
}

template <typename T>
Mask AngleReducer<T>::reaches(const Angle<T> &angle, int power) const {
  return abs(angle.multiple) >= twoTo<T>(power) * step;
}

/// Infinities and NaN become NaN on the usual path.
template <typename T>
Mask AngleReducer<T>::isHuge(const Angle<T> &angle) const {
  return reaches(angle, hugePower) & (abs(angle.x) < T(infinity));
}

/// Between large and huge, a float needs no more than a longer pi/2.
template <typename T>
Angle<T> AngleReducer<T>::mendLarge(const Angle<T> &angle) const {
  auto subtractIn = [&]<typename Wide>(const llvm::SmallVector<Wide, 4> &of) {
    return convert<T>(subtract<Wide>(convert<Wide>(angle.x),
                                     convert<Wide>(angle.multiple), step, of));
  };
  Lanes<T> rest = hasFma()
                      ? subtractIn(partsOfHalfPi<T>(Precision::full))
                      : subtractIn(partsOfHalfPi<double>(Precision::loose));
  Mask isLarge = reaches(angle, largePower) & ~reaches(angle, hugePower);
  return selectEach(isLarge, {rest, 0, angle.count}, angle);
}

template <typename T>
LongRemainder<T> AngleReducer<T>::hugeRemainder(const Lanes<T> &x) const {
  auto [rest, quadrant] = reduceHugeAngle(x, multiples);
  Bits<T> count =
      multiples == Multiples::all ? quadrant : (quadrant >> 1) << halfTurnBit();
  return {rest.high, -rest.low, fromBits(count)};
}

template <typename T>
Angle<T> AngleReducer<T>::mendHuge(const Angle<T> &angle) const {
  return outOfLine("angle", angle, [&](const Angle<T> &given) {
    Mask huge = isHuge(given);
    return rarely(any(huge), given, [&] {
      LongRemainder<T> rest = hugeRemainder(given.x);
      return selectEach(huge, {rest.high, 0, rest.count}, given);
    });
  });
}

template <typename T>
Angle<T> AngleReducer<T>::splitOrdinary(const Lanes<T> &x) const {
  Angle<T> angle = splitSmall(x);
  if (largePower == hugePower)
    return angle;
  return rarely(anyIsLarge(angle), angle, [&] { return mendLarge(angle); });
}

template <typename T>
Angle<T> AngleReducer<T>::split(const Lanes<T> &x) const {
  Angle<T> angle = splitSmall(x);
  return rarely(anyIsLarge(angle), angle, [&] {
    if (largePower == hugePower)
      return mendHuge(angle);
    Angle<T> mended = mendLarge(angle);
    return rarely(anyIsLarge(mended), mended, [&] { return mendHuge(mended); });
  });
}

template <typename T>
Remainder<T> AngleReducer<T>::remainder(const Angle<T> &angle) const {
  llvm::ArrayRef<T> all(parts);
  Lanes<T> nearly = subtract(angle.x, angle.multiple, step, all.drop_back());
  Lanes<T> value = subtract(nearly, angle.multiple, step, all.take_back());
  // A last part that only matters near 0 need not hold up the square.
  bool isSlight = isDouble<T> || precision == Precision::full;
  return {value, isSlight ? nearly * nearly : value * value};
}

template <typename T>
LongRemainder<T> AngleReducer<T>::mendHuge(const LongRemainder<T> &rest,
                                           const Lanes<T> &x) const {
  using Live = std::tuple<LongRemainder<T>, Lanes<T>>;
  return std::get<0>(
      outOfLine("long_angle", Live{rest, x}, [&](const Live &live) {
        const auto &[given, angle] = live;
        Mask huge = isHuge(splitSmall(angle));
        return rarely(any(huge), live, [&] {
          return Live{selectEach(huge, hugeRemainder(angle), given), angle};
        });
      }));
}

template <typename T>
LongRemainder<T> AngleReducer<T>::longRemainder(const Lanes<T> &x,
                                                Excess size) const {
  assert(largePower == hugePower && "without an FMA, work in double");
  Angle<T> angle = splitSmall(x);
  const Lanes<T> &k = angle.multiple;
  T middle = parts.end()[-2] / step;
  T last = parts.back() / step;
  // Below 1, multiples of the ULP of 1/2 subtract exactly. The middle product
  // is rounded to one.
  constexpr T toGrid = 0.75;
  Lanes<T> onGrid = mulAdd(k, middle, toGrid) - toGrid;
  Lanes<T> offGrid = mulAdd(k, middle, -onGrid);
  LongRemainder<T> rest{
      subtract(x, k, step, llvm::ArrayRef(parts).drop_back(2)) - onGrid,
      mulAdd(k, last, offGrid), angle.count};
  if (size == Excess::ofHighPart) {
    Lanes<T> high = rest.high - rest.excess;
    rest = {high, mulAdd(k, last, offGrid - (rest.high - high)), angle.count};
  }
  return rarely(anyIsLarge(angle), rest, [&] { return mendHuge(rest, x); });
}

template class fmathc::AngleReducer<float>;
template class fmathc::AngleReducer<double>;

llvm::ArrayRef<double> fmathc::angleSeams() {
  static const auto seams = [] {
    llvm::SmallVector<double> multiples{0.5, 1, 1.5, 2};
    for (auto [fused, unfused, loose] : {limits<float>, limits<double>})
      for (int power : {fused, unfused, loose})
        // The largest k is first chosen half a step or a whole one before it.
        for (double before : {0.0, 0.5, 1.0})
          multiples.push_back(twoTo<double>(power) - before);
    for (double &multiple : multiples)
      multiple *= std::numbers::pi / 2;
    return multiples;
  }();
  return seams;
}
