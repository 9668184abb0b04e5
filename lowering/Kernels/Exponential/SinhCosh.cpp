// With x = k * ln2 + r, both functions are u * cosh r + v * sinh r. For sinh,
// u = 2^(k-1) - 2^(-k-1) and v is the sum of the same; for cosh they swap.
// Above 1 ULP, cosh can do with the reciprocal of e^x instead.

#include "lowering/Kernels/Exponential/Exponential.h"
#include "lowering/Kernels/Polynomial.h"

using namespace fmathc;

namespace {
#include "lowering/Kernels/Exponential/SinhCosh.inc"

enum class Parity : uint8_t { Odd, Even };
} // namespace

/// Lets a shift alone make 2^(k-1).
template <typename T>
constexpr int bias = exponentBias<T> - 1;

/// `usual`, but for the lanes where the result is e^|x| / 2 and may overflow.
template <Parity Of, typename T>
static Lanes<T> withFarLanes(const Lanes<T> &x, const Power<T> &power,
                             const Lanes<T> &usual) {
  return rarely(power.mayBeFar(), usual, [&] {
    Lanes<T> size =
        withLargeLanes("halfexp", abs(x), abs(usual), [](const Lanes<T> &big) {
          auto [whole, r] =
              reduce(big, Base::E, Tier::Tight, stepsOf<T>(Tier::Tight));
          return exponential<T>({whole.halved(), r}, Base::E, Tier::Tight);
        });
    return Of == Parity::Odd ? flipSign(size, signOf(x)) : size;
  });
}

/// (u * (cosh r - 1) + v * (sinh r - r)) / r^2.
template <typename T>
static Lanes<T> curvature(const Lanes<T> &u, const Lanes<T> &vTimesR,
                          const Lanes<T> &square, Tier tier) {
  llvm::ArrayRef<T> even = forType<T>(floatCosh, doubleCosh);
  llvm::ArrayRef<T> odd = forType<T>(floatSinh, doubleSinh);
  if (tier == Tier::Standard) {
    even = forType<T>(floatShortCosh, doubleShortCosh);
    odd = forType<T>(floatShortSinh, doubleSinh);
  } else if (tier == Tier::Loose) {
    even = forType<T>(floatLooseCosh, doubleLooseCosh);
    odd = forType<T>(floatLooseSinh, doubleLooseSinh);
  }
  return mulAdd(u, horner(square, even), vTimesR * horner(square, odd));
}

template <typename T, Tier Bound>
static Lanes<T> sinhByAddition(const Lanes<T> &x) {
  auto [power, r] = reduce(x, Base::E, Bound, 1, bias<T>);
  Lanes<T> rising = power.timesTwoTo(-1);
  Lanes<T> falling = power.inverseTimesTwoTo(-1);
  // Negated, it is -0 for k = 0, which keeps the sign of a zero.
  Lanes<T> u = -(falling - rising);
  Lanes<T> linear = (rising + falling) * r;
  Lanes<T> square = r * r;
  Lanes<T> rest = mulAdd(square, curvature(u, linear, square, Bound), linear);
  return withFarLanes<Parity::Odd>(x, power, u + rest);
}

/// Whatever e is, the sum rounds to 1 or more.
template <typename T, Tier Bound>
static Lanes<T> coshByReciprocal(const Lanes<T> &x) {
  // The reciprocal can double an error in ULP, which is too much for the floats
  // of AVX-512. Elsewhere the sign stays, so that exp(x) shares all the work.
  bool dropsSign =
      !isDouble<T> && Bound == Tier::Standard && targetHas(Features::avx512);
  Reduced<T> reduced =
      reduce(dropsSign ? abs(x) : x, Base::E, Bound, stepsOf<T>(Bound));
  Lanes<T> e =
      reduced.power.scaleInField(unscaledExponential(reduced, Base::E, Bound));
  return withFarLanes<Parity::Even>(x, reduced.power,
                                    mulAdd(e, T(0.5), T(0.5) / e));
}

/// For an x that is not negative. The rounding errors of u + v * r are kept.
template <Parity Of, typename T>
static Lanes<T> ofMagnitudeInPairs(const Lanes<T> &x) {
  auto [power, r] = reduceToPair(x, bias<T>);
  Lanes<T> rising = power.timesTwoTo(-1);
  Lanes<T> falling = power.inverseTimesTwoTo(-1);
  // Where the sum loses the falling term, that is added later, times 1 - r.
  Lanes<T> v = rising + falling;
  Lanes<T> kept = v - rising;
  Lanes<T> u = rising - kept;
  Lanes<T> lost = Of == Parity::Odd ? kept - falling : falling - kept;
  if (Of == Parity::Even)
    std::swap(u, v);
  auto [high, miss] = orderedMulAdd(v, r.high, u);
  // Without an FMA, more roundings leave no room for a rough slope.
  Lanes<T> slope = hasFma() ? v : mulAdd(u, r.high, v);
  Lanes<T> small = mulAdd(lost, 1 - r.high, mulAdd(slope, r.low, miss));
  Lanes<T> square = r.high * r.high;
  Lanes<T> low =
      mulAdd(square, curvature(u, v * r.high, square, Tier::Tight), small);
  return withFarLanes<Parity::Even>(x, power, high + low);
}

template <typename T>
static Lanes<T> coshInPairs(const Lanes<T> &x) {
  return ofMagnitudeInPairs<Parity::Even>(abs(x));
}

llvm::ArrayRef<Kernel> fmathc::sinhKernels() {
  static constexpr Kernel kernels[] = {
      wholeKernel<float>(Tier::Loose, sinhByAddition<float, Tier::Loose>),
      wholeKernel<float>(Tier::Standard, sinhByAddition<float, Tier::Standard>),
      wholeKernel<float>(Tier::Tight,
                         odd<ofMagnitudeInPairs<Parity::Odd, float>>),
      wholeKernel<double>(Tier::Loose, sinhByAddition<double, Tier::Loose>),
      wholeKernel<double>(Tier::Standard,
                          sinhByAddition<double, Tier::Standard>, 4),
      wholeKernel<double>(Tier::Tight,
                          odd<ofMagnitudeInPairs<Parity::Odd, double>>),
  };
  return kernels;
}

llvm::ArrayRef<Kernel> fmathc::coshKernels() {
  static constexpr Kernel kernels[] = {
      wholeKernel<float>(Tier::Loose, coshByReciprocal<float, Tier::Loose>),
      wholeKernel<float>(Tier::Standard,
                         coshByReciprocal<float, Tier::Standard>),
      wholeKernel<float>(Tier::Tight, coshInPairs),
      wholeKernel<double>(Tier::Loose, coshByReciprocal<double, Tier::Loose>),
      wholeKernel<double>(Tier::Standard,
                          coshByReciprocal<double, Tier::Standard>),
      wholeKernel<double>(Tier::Tight, coshInPairs),
  };
  return kernels;
}

llvm::ArrayRef<double> fmathc::sinhSeams() { return expSeams(); }
llvm::ArrayRef<double> fmathc::coshSeams() { return expSeams(); }
