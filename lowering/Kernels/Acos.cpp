#include "lowering/Kernels/Kernel.h"
#include "lowering/Kernels/Polynomial.h"

#include <numbers>

using namespace fmathc;

namespace {
#include "lowering/Kernels/Acos.inc"
} // namespace

constexpr float pi = std::numbers::pi_v<float>;

/// acos x = sqrt(1 - x) * P(x), and acos(-x) = pi - acos x. Beyond 1, the root
/// is NaN.
static Float acosByRoot(const Float &x) {
  Float root = flipSign(sqrt(1 - abs(x)), signOf(x));
  return mulAdd(root, horner(abs(x), coefficients),
                select(bitsOf(x) < 0, pi, Float(0)));
}

static Float acosOfPositive(const Float &x) {
  return sqrt(1 - x) * horner(x, coefficients);
}

/// acos x = pi/2 - asin x.
static Float acosOfSmall(const Float &x) {
  return mulAdd(x, horner(x * x, smallCoefficients), pi / 2);
}

llvm::ArrayRef<Kernel> fmathc::acosKernels() {
  static constexpr Kernel kernels[] = {
      {.cut = "small", .domains = {Domain::within(0.5F)}, .build = acosOfSmall},
      {.cut = "positive",
       .domains = {Domain{0, infinity}},

       .build = acosOfPositive},
      {.build = acosByRoot},
  };
  return kernels;
}
