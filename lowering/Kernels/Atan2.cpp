#include "lowering/Kernels/Kernel.h"

#include <numbers>

using namespace fmathc;

namespace {
#include "lowering/Kernels/Atan2.inc"
} // namespace

constexpr float pi = std::numbers::pi_v<float>;

/// Equal magnitudes, 0 / 0 and inf / inf among them, as 0 / 1 or 1 / 1.
static Floats<2> resolveTies(const Floats<2> &fraction) {
  const auto &[above, below] = fraction;
  Mask isTie = equal(abs(above), abs(below));
  auto unit = [](const Float &x) { return fromBits(signOf(x) | bitsOf(1)); };
  return {select(isTie & (abs(above) > 0), unit(above), above),
          select(isTie, unit(below), below)};
}

/// atan2(y, x) = offset + q * AtanOverQ(q^2), where the offset is the angle of
/// the nearest axis, and q in [-1, 1] is y / x or -x / y.
template <Float (*AtanOverQ)(const Float &)>
static Float atan2ByAxis(const Float &y, const Float &x) {
  // As integers, magnitudes keep their order.
  Int xSize = bitsOf(abs(x));
  Int ySize = bitsOf(abs(y));
  AnyLane isTie = any(equal(xSize, ySize));
  Mask isSteep = ySize > xSize;
  Float axis = select(isSteep, pi / 2, select(bitsOf(x) < 0, pi, Float(0)));
  Float offset = flipSign(axis, bitsOf(y) ^ ySize);

  Floats<2> fraction{select(isSteep, x, y), select(isSteep, -y, x)};
  auto [above, below] =
      rarely(isTie, fraction, [&] { return resolveTies(fraction); });
  Float q = above / below;
  return mulAdd(q, AtanOverQ(q * q), offset);
}

static Float byPolynomial(const Float &square) {
  return horner(square, coefficients);
}

/// Two operations fewer and a shorter chain, for a second division.
static Float byRational(const Float &square) {
  Float below = mulAdd(square, square + denominator[1], denominator[0]);
  return mulAdd(square, horner(square, numerator) / below, 1);
}

llvm::ArrayRef<Kernel> fmathc::atan2Kernels() {
  static constexpr Kernel kernels[] = {
      // Intel's cores divide no more lanes a cycle at 512 bits than at 256.
      {3.5, Features::avx512, atan2ByAxis<byPolynomial>},
      {3.5, Features::none, atan2ByAxis<byRational>, 2},
  };
  return kernels;
}
