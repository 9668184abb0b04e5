// Functions whose results are exact or correctly rounded.

#include "lowering/Kernels/Branches.h"

using namespace fmathc;

template <std::floating_point T>
Lanes<T> fmathc::roundEven(const Lanes<T> &x) {
  if (targetHas(Features::rounding))
    return emit<T>(Opcode::RoundEven, x);
  constexpr T whole = exponentStep<T>;
  Lanes<T> shift = select(abs(x) < whole, Lanes<T>(whole), 0);
  return flipSign((abs(x) + shift) - shift, signOf(x));
}

template <std::floating_point T>
Lanes<T> fmathc::sqrt(const Lanes<T> &x) {
  return emit<T>(Opcode::Root, x);
}

template Float fmathc::roundEven(const Float &);
template Double fmathc::roundEven(const Double &);
template Float fmathc::sqrt(const Float &);
template Double fmathc::sqrt(const Double &);
