#include "lowering/Kernels/Kernel.h"

#include <numbers>

using namespace fmathc;

namespace {
#include "lowering/Kernels/Atan2.inc"
} // namespace

constexpr float pi = std::numbers::pi_v<float>;

/// atan2(y, x) = +-|offset - atan q|, where q in [0, 1] is the smaller of |x|
/// and |y| over the larger, and the offset depends on the octant.
static Float atan2ByOctant(const Float &y, const Float &x) {
  // As integers, magnitudes keep their order, and NaN is the largest.
  Int xSize = bitsOf(abs(x));
  Int ySize = bitsOf(abs(y));
  Float smaller = fromBits(min(xSize, ySize));
  Float larger = fromBits(max(xSize, ySize));
  Int octant = convert<int32_t>(ySize > xSize) ^
               convert<int32_t>(convert<uint32_t>(bitsOf(x)) >> 31);
  Float offset = lookup<float>({0, pi, -pi / 2, pi / 2}, octant);

  Float quotient = smaller / larger;
  Float q = rarely(isNaN(quotient), quotient, [&] {
    // 0 / 0 lies on the x axis, and inf / inf on the diagonal.
    return select(equal(smaller, larger), select(smaller > 0, Float(1), 0),
 quotient);
  });
  Float square = q * q;
  Float angle = mulAdd(q * square, horner(square, coefficients), q);
  return flipSign(abs(offset - angle), signOf(y));
}

llvm::ArrayRef<Kernel> fmathc::atan2Kernels() {
  static constexpr Kernel kernels[] = {{3.5, Features::none, atan2ByOctant}};
  return kernels;
}
