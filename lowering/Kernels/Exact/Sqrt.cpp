#include "lowering/Kernels/Branches.h"
#include "lowering/Kernels/Exact/Exact.h"

using namespace fmathc;

/// The root of a positive normal x, one bit at a time as by hand.
template <typename T>
static Lanes<T> rootByDigits(const Lanes<T> &x) {
  constexpr Signed<T> one = exponentStep<T>;
  Bits<T> exponent = (bitsOf(x) >> fractionBits<T>)+exponentBias<T>;
  Bits<T> significand = (bitsOf(x) & (one - 1)) | one;
  // What is left of x, twice the root so far, and the bit to try.
  using State = std::array<Bits<T>, 3>;
  State last = repeat(
      State{significand << ((exponent & 1) + 1), 0, 2 * one},
      [](const State &state) { return state[2] > 0; },
      [](const State &state) {
        const auto &[rest, twice, bit] = state;
        Bits<T> taken = select(twice + bit <= rest, twice + bit, 0);
        return State{(rest - taken) << 1,
                     twice + select(taken > 0, bit << 1, 0), bit >> 1};
      });
  // One bit more than fits was found, and a root is never a tie.
  return fromBits(((last[1] + 2) >> 2) +
                  (((exponent >> 1) - 1) << fractionBits<T>));
}

template <std::floating_point T>
Lanes<T> fmathc::sqrt(const Lanes<T> &x) {
  if (targetHas(Features::sqrt))
    return emit<T>(Opcode::Root, x);
  return outOfLine("sqrt", x, [](const Lanes<T> &x) {
    Mask isSubnormal = x < smallestNormal<T>;
    Lanes<T> root = rootByDigits(select(isSubnormal, x * T(0x1p64), x)) *
                    select(isSubnormal, Lanes<T>(0x1p-32), 1);
    return select((x > 0) & (x < infinity), root, select(x < 0, notANumber, x));
  });
}

template Float fmathc::sqrt(const Float &);
template Double fmathc::sqrt(const Double &);

FMATH_EXACT_KERNELS(sqrt, fmathc::sqrt)
