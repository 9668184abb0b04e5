#include "lowering/Kernels/Branches.h"
#include "lowering/Kernels/Kernel.h"
#include "lowering/Kernels/Polynomial.h"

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
  auto unit = [](const Float &x) { return fromBits(signOf(x) | bitsOf(1.0F)); };
  return {select(isTie & (abs(above) > 0), unit(above), above),
          select(isTie, unit(below), below)};
}

/// atan2(y, x) = offset + q * AtanOverQ(q^2), where the offset is the angle of
/// the nearest axis, and q in [-1, 1] is y / x or -x / y.
/// With x positive and finite, there is no 0 / 0 or inf / inf.
template <Float (*AtanOverQ)(const Float &), bool IsRight = false>
static Float atan2ByAxis(const Float &y, const Float &x) {
  // As integers, magnitudes keep their order.
  Int xSize = bitsOf(IsRight ? x : abs(x));
  Int ySize = bitsOf(abs(y));
  AnyLane isTie = any(equal(xSize, ySize));
  Mask isSteep = ySize > xSize;
  Float flatAxis = IsRight ? Float(0) : select(bitsOf(x) < 0, pi, Float(0));
  Float offset = flipSign(select(isSteep, pi / 2, flatAxis), bitsOf(y) ^ ySize);

  Floats<2> fraction{select(isSteep, x, y), select(isSteep, -y, x)};
  if (!IsRight)
    fraction = rarely(isTie, fraction, [&] { return resolveTies(fraction); });
  Float q = fraction[0] / fraction[1];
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

constexpr std::array<Domain, 2> rightHalf = {
    Domain{}, Domain{smallestNormal<float>, largestFinite<float>}};

llvm::ArrayRef<Kernel> fmathc::atan2Kernels() {
  static constexpr Kernel kernels[] = {
      // Intel's cores divide no more lanes a cycle at 512 bits than at 256.
      {.cut = "right",
       .domains = rightHalf,
       .needs = Features::avx512,
       .build = atan2ByAxis<byPolynomial, true>},
      {.needs = Features::avx512, .build = atan2ByAxis<byPolynomial>},
      {.cut = "right",
       .domains = rightHalf,
       .build = atan2ByAxis<byRational, true>},
      {.vectorsInFlight = 2, .build = atan2ByAxis<byRational>},
  };
  return kernels;
}
