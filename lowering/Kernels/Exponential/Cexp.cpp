// e^(x + iy) = e^x * (cos y + i sin y), from the kernels of the real functions.
// Factors within k ULP give a rounded product within 3k + 1/2.

#include "lowering/Kernels/Branches.h"
#include "lowering/Kernels/Pair.h"
#include "lowering/Kernels/Reuse.h"

using namespace fmathc;

namespace {
#include "lowering/Kernels/Exponential/Cexp.inc"
} // namespace

/// e^x * factor, where e^x alone may overflow.
template <typename T>
static Lanes<T> withLargeExponent(const Lanes<T> &x, const Lanes<T> &factor) {
  const auto &[shift, excess, halfPower] =
      std::get<const T(&)[3]>(std::tie(floatShift, doubleShift));
  Lanes<T> lowered =
      within(1, expKernels(), min(x - shift, (exponentBias<T> - 1) * T(0.69)));
  auto [high, low] = exactProduct(lowered, factor * halfPower);
  return select(abs(high) < infinity, high + mulAdd(high, excess, low), high) *
         halfPower;
}

template <typename T, bool IsImaginary, int HalfUlps>
static Lanes<T> part(const Lanes<T> &x, const Lanes<T> &y) {
  constexpr double ulp = HalfUlps / 2.0;
  constexpr T overflows = exponentBias<T> * T(0.6931);
  Lanes<T> size = within(ulp, expKernels(), x);
  Lanes<T> factor =
      within(ulp, IsImaginary ? sincos_sinKernels() : sincos_cosKernels(), y);
  Mask hasAngle = abs(y) < infinity;
  return rarely(any(~((x < overflows) & hasAngle)), size * factor, [&] {
    using Values = std::array<Lanes<T>, 2>;
    Lanes<T> large =
        outOfLine("cexp", Values{x, factor}, [](const Values &given) {
          return Values{withLargeExponent(given[0], given[1]), given[1]};
        })[0];
    Lanes<T> product = select(equal(size, infinity), large, size * factor);
    // The cases of Annex G in which a NaN or an infinity does not spread.
    if (IsImaginary)
      return select(equal(y, 0), y,
                    select(equal(x, -infinity) & ~hasAngle, 0, product));
    return select(equal(abs(x), infinity) & ~hasAngle, size, product);
  });
}

template <bool IsImaginary>
static constexpr Kernel partKernels[] = {
    {.ulp = 11, .vectorsInFlight = 2, .build = part<float, IsImaginary, 7>},
    {.vectorsInFlight = 2, .build = part<float, IsImaginary, 2>},
    {.ulp = 1,
     .vectorsInFlight = 1,
     .build =
         +[](const Float &x, const Float &y) {
           return inDouble<part<double, IsImaginary, 7>>(x, y);
         }},
    {.ulp = 11, .vectorsInFlight = 2, .build = part<double, IsImaginary, 7>},
    {.vectorsInFlight = 2, .build = part<double, IsImaginary, 2>},
};

llvm::ArrayRef<Kernel> fmathc::cexp_realKernels() { return partKernels<false>; }
llvm::ArrayRef<Kernel> fmathc::cexp_imagKernels() { return partKernels<true>; }
