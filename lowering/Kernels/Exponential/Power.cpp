#include "lowering/Kernels/Exponential/Power.h"

using namespace fmathc;

/// Half of the exponents that a sign has.
template <typename T>
constexpr int halfway = (exponentBias<T> + 1) / 2;

template <typename T>
Power<T>::Power(int steps, int bias)
    : steps(steps), bias(bias), origin(rounder<T> / T(steps) + T(bias)),
      rounded(origin) {}

template <typename T>
Power<T>::Power(const Lanes<T> &x, const Like<T> &factor, int steps, int bias)
    : Power(steps, bias) {
  rounded = mulAdd(x, factor, origin);
}

template <typename T>
Power<T> Power<T>::nearest(const Lanes<T> &x, int steps, int bias) {
  Power power(steps, bias);
  power.rounded = x + power.origin;
  return power;
}

template <typename T>
Lanes<T> Power<T>::multiple(T multiplier) {
  return product.emplace(mulAdd(rounded, multiplier, -origin * multiplier));
}

template <typename T>
AnyLane Power<T>::mayBeFar() const {
  if (product)
    return anyReachesPowerOfTwo(*product, farProduct);
  return anyHasBit(index() - bitsOf(origin - halfway<T>),
                   -2 * halfway<T> * steps);
}

template <typename T>
int Power<T>::indexShift() const {
  return fractionBits<T> - std::countr_zero(unsigned(steps));
}

/// floor(k) + bias, in the place of the sign and the exponent.
template <typename T>
Bits<T> Power<T>::field() const {
  Bits<T> shifted = index() << indexShift();
  return steps == 1 ? shifted : shifted & -exponentStep<T>;
}

template <typename T>
Lanes<T> Power<T>::timesTwoTo(int offset) const {
  return fromBits(field() +
                  (exponentBias<T> + offset - bias) * exponentStep<T>);
}

template <typename T>
Lanes<T> Power<T>::inverseTimesTwoTo(int offset) const {
  Unsigned<T> exponent = exponentBias<T> + offset + bias;
  return fromBits(Signed<T>(exponent << fractionBits<T>) - field());
}

template <typename T>
Power<T> Power<T>::halved() const {
  Power half = *this;
  half.rounded = rounded - 1;
  return half;
}

template <typename T>
Lanes<T> Power<T>::scaleInField(const Lanes<T> &p) const {
  if (targetHas(Features::avx512) && !product && !isScalar())
    return scaleByPowerOfTwo(p, k());
  return fromBits(bitsOf(p) + (field() - bias * exponentStep<T>));
}

/// p if it is in [2^-15, 2), else some number there. One operation on AVX-512.
template <typename T>
static Lanes<T> tamed(const Lanes<T> &p) {
  return fromBits((bitsOf(p) & (bitsOf(T(2)) - 1)) | bitsOf(T(0x1p-15)));
}

/// finish(wrapped), as if adding k to the exponent field could not wrap around.
template <typename T>
Lanes<T>
Power<T>::unwrap(const Lanes<T> &wrapped,
                 llvm::function_ref<Lanes<T>(const Lanes<T> &)> finish) const {
  return rarely(mayBeFar(), finish(wrapped), [&] {
    constexpr int vanishing = -exponentBias<T> - fractionBits<T>;
    constexpr int overflowing = exponentBias<T> + 2;
    auto isBelow = [&](int limit) { return rounded < origin + T(limit); };
    // With a power held back the field fits, and the multiply rounds once.
    Lanes<T> heldBack = select(isBelow(0), Lanes<T>(twoTo<T>(-halfway<T>)),
                               twoTo<T>(halfway<T>));
    Lanes<T> inField =
        finish(fromBits(bitsOf(wrapped) - bitsOf(heldBack) + bitsOf(T(1))));
    Lanes<T> result = select(isBelow(vanishing), 0, inField) * heldBack;
    return select(isBelow(overflowing), result, rounded + infinity);
  });
}

template <typename T>
Lanes<T> Power<T>::scale(const Lanes<T> &p) const {
  if (targetHas(Features::avx512))
    return scaleByPowerOfTwo(tamed(p), k());
  return unwrap(scaleInField(p), std::identity());
}

template <typename T>
T Power<T>::lowered(T entry, int row) const {
  return std::bit_cast<T>(bitsOf(entry) - (Signed<T>(row) << indexShift()));
}

template <typename T>
Lanes<T> Power<T>::scale(const Lanes<T> &entry, const Lanes<T> &growth) const {
  assert(bias == 0);
  return unwrap(fromBits(bitsOf(entry) + (index() << indexShift())),
                [&](const Lanes<T> &s) { return mulAdd(s, growth, s); });
}

template class fmathc::Power<float>;
template class fmathc::Power<double>;
