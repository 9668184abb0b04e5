// asin and acos. Beyond [-1, 1], the root in each kernel makes the NaN.

#include "lowering/Kernels/Kernel.h"
#include "lowering/Kernels/Pair.h"
#include "lowering/Kernels/Polynomial.h"
#include "lowering/Kernels/RoughQuotient.h"

#include <numbers>

using namespace fmathc;

namespace {
#include "lowering/Kernels/Circular/AsinAcos.inc"

/// The angle offset + w + w * z * P(z). Up to |x| = 1/2, w is +-x and z is x^2.
/// Beyond, z is the squared sine of half the angle to the axis, and w is twice
/// that sine.
template <typename T>
struct Arc {
  Lanes<T> offset, w, z;
  /// offset + w, rounded. A zero has the sign of the result.
  Lanes<T> head;
  Mask isHalved;
  /// The exact square of w, where it is a root.
  Lanes<T> radicand;
};
} // namespace

template <typename T>
static constexpr T pi = std::numbers::pi_v<T>;

template <typename T>
static Arc<T> arcOfAsin(const Lanes<T> &x) {
  Lanes<T> size = abs(x);
  Mask isHalved = size > T(0.5);
  Lanes<T> radicand = mulAdd(size, T(-2), T(2));
  Lanes<T> z = min(x * x, mulAdd(size, T(-0.5), T(0.5)));
  Bits<T> opposite = ~bitsOf(x) & signBit<T>;
  Lanes<T> w = select(isHalved, flipSign(sqrt(radicand), opposite), x);
  Lanes<T> back =
      select(isHalved, flipSign(Lanes<T>(pi<T> / 2), opposite), T(0));
  return {-back, w, z, w - back, isHalved, radicand};
}

template <typename T>
static Arc<T> arcOfAcos(const Lanes<T> &x) {
  Arc<T> arc = arcOfAsin(x);
  Lanes<T> offset = pi<T> / 2 - arc.offset;
  return {offset, -arc.w, arc.z, offset - arc.w, arc.isHalved, arc.radicand};
}

/// A polynomial, in two chains if one would take longer than the root.
template <typename T>
static Lanes<T> besideRoot(const Lanes<T> &x,
                           const CoefficientsLike<T> &terms) {
  return terms.size() > 5 ? hornerInHalves(x, terms) : horner(x, terms);
}

template <auto ArcOf, const auto &Tail, typename T>
static Lanes<T> byHalving(const Lanes<T> &x) {
  Arc<T> arc = ArcOf(x);
  return mulAdd(arc.w * arc.z, besideRoot(arc.z, Tail), arc.head);
}

/// Also takes back the roundings of the head, of the offset and of the root.
template <auto ArcOf, const auto &Tail, auto MissOfHalfPi, typename T>
static Lanes<T> byHalvingPrecisely(const Lanes<T> &x) {
  auto [offset, w, z, head, isHalved, radicand] = ArcOf(x);
  Lanes<T> ofSquare = select(isHalved, residual(w, w, -radicand), T(0));
  Lanes<T> excess =
      mulAdd(ofSquare, roughQuotient(T(0.48), w), offset * MissOfHalfPi);
  excess = excess + ((head - offset) - w);
  // Subtracting keeps the sign of a zero.
  return head - mulAdd(-(w * z), besideRoot(z, Tail), excess);
}

/// asin x = x * P(c), where c is the angle's cosine. The even and the odd terms
/// need only its square, so they do not wait for the root. They cancel too much
/// for the tighter tiers.
template <const auto &Even, const auto &Odd, typename T>
static Lanes<T> asinByCosine(const Lanes<T> &x) {
  Lanes<T> square = mulAdd(-x, x, T(1));
  Lanes<T> cosine = sqrt(square);
  Lanes<T> even = horner(square, Even);
  return x * mulAdd(cosine, horner(square, Odd), even);
}

/// acos x = sqrt(1 - x) * P(x), and acos(-x) = pi - acos x.
template <const auto &OverRoot, typename T>
static Lanes<T> acosByRoot(const Lanes<T> &x) {
  Lanes<T> root = flipSign(sqrt(T(1) - abs(x)), signOf(x));
  return mulAdd(root, besideRoot(abs(x), OverRoot),
                select(bitsOf(x) < 0, pi<T>, Lanes<T>(0)));
}

static Float acosOfPositive(const Float &x) {
  return sqrt(1 - x) * horner(x, floatOverRoot);
}

/// acos x = pi/2 - asin x.
static Float acosOfSmall(const Float &x) {
  Float square = x * x;
  return mulAdd(-x, mulAdd(square, horner(square, floatShortTail), 1),
                pi<float> / 2);
}

llvm::ArrayRef<Kernel> fmathc::asinKernels() {
  static constexpr Kernel kernels[] = {
      {.ulp = looseUlp<float>,
       .vectorsInFlight = 2,
       .build = asinByCosine<floatLooseEven, floatLooseOdd, float>},
      {.vectorsInFlight = 2,
       .build = byHalving<arcOfAsin<float>, floatShortTail, float>},
      {.ulp = 1,
       .vectorsInFlight = 2,
       .build = byHalvingPrecisely<arcOfAsin<float>, floatTail,
                                   floatMissOfHalfPi, float>},

      {.ulp = looseUlp<double>,
       .vectorsInFlight = 2,
       .build = asinByCosine<doubleLooseEven, doubleLooseOdd, double>},
      {.vectorsInFlight = 2,
       .build = byHalving<arcOfAsin<double>, doubleTail, double>},
      {.ulp = 1,
       .vectorsInFlight = 2,
       .build = byHalvingPrecisely<arcOfAsin<double>, doubleTail,
                                   doubleMissOfHalfPi, double>},
  };
  return kernels;
}

llvm::ArrayRef<Kernel> fmathc::acosKernels() {
  static constexpr Kernel kernels[] = {
      {.cut = "small", .domains = {Domain::within(0.5)}, .build = acosOfSmall},
      {.ulp = looseUlp<float>,
       .vectorsInFlight = 2,
       .build = acosByRoot<floatLooseOverRoot, float>},
      {.cut = "positive",
       .domains = {Domain{.lowest = 0}},
       .build = acosOfPositive},
      {.vectorsInFlight = 2, .build = acosByRoot<floatOverRoot, float>},
      {.ulp = 1,
       .vectorsInFlight = 2,
       .build = byHalvingPrecisely<arcOfAcos<float>, floatTail,
                                   floatMissOfHalfPi, float>},

      {.ulp = looseUlp<double>,
       .vectorsInFlight = 2,
       .build = acosByRoot<doubleLooseOverRoot, double>},
      {.vectorsInFlight = 2,
       .build = byHalving<arcOfAcos<double>, doubleTail, double>},
      {.ulp = 1,
       .vectorsInFlight = 2,
       .build = byHalvingPrecisely<arcOfAcos<double>, doubleTail,
                                   doubleMissOfHalfPi, double>},
  };
  return kernels;
}

llvm::ArrayRef<double> fmathc::asinSeams() { return {}; }
llvm::ArrayRef<double> fmathc::acosSeams() { return {}; }
