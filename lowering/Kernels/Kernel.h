// A kernel: one algorithm for one function, with the bound that it keeps.

#ifndef FMATHC_LOWERING_KERNELS_KERNEL_H
#define FMATHC_LOWERING_KERNELS_KERNEL_H

#include "lowering/Dialect/Features.h"
#include "lowering/Kernels/Format.h"

#include <array>
#include <cmath>
#include <variant>

namespace fmathc {

template <typename T>
class Lanes;

/// More than this many would not fit in registers.
constexpr unsigned mostVectorsInFlight = 4;

/// The bound of the loose tier. In double it is half a float ULP.
template <typename T>
constexpr double looseUlp = isDouble<T> ? 0x1p28 : 4096;

/// The numbers in [lowest, highest], with both zeros if it holds one, and maybe
/// NaN.
struct Domain {
  double lowest = -HUGE_VAL, highest = HUGE_VAL;
  bool hasNaN = true;

  static constexpr Domain within(double size) { return {-size, size}; }
};

template <typename T>
using UnaryBuild = Lanes<T> (*)(const Lanes<T> &);
template <typename T>
using BinaryBuild = Lanes<T> (*)(const Lanes<T> &, const Lanes<T> &);

struct Kernel {
  /// The error on all of its domain, as verified by the accuracy tool, is at
  /// most this many ULP.
  double ulp = 3.5;
  /// Names a kernel that is cut to a domain; empty if it takes every input.
  llvm::StringLiteral cut = "";
  /// For each argument.
  std::array<Domain, 2> domains = {};
  /// What the hardware must have.
  Features needs = Features::none;
  /// A kernel is one long chain, so a core is busy only with several vectors
  /// in flight. This many were measured to be the fastest.
  unsigned vectorsInFlight = mostVectorsInFlight;
  /// Whether they stay interleaved as written. The back end's own order spills
  /// less, but overlaps them less too.
  bool keepsOrder = true;
  std::variant<UnaryBuild<float>, BinaryBuild<float>, UnaryBuild<double>,
               BinaryBuild<double>>
      build;

  bool isFloat() const { return build.index() < 2; }
};

/// MathFunctions.h says what these two list.
#define FMATH_FUNCTION(name, ...)                                              \
  llvm::ArrayRef<Kernel> name##Kernels();                                      \
  llvm::ArrayRef<double> name##Seams();
#define FMATH_PART(name, ...) llvm::ArrayRef<Kernel> name##Kernels();
#define FMATH_EXACT FMATH_PART
#define FMATH_COMPOUND FMATH_PART
#include "lowering/MathFunctions.def"

} // namespace fmathc

#endif // FMATHC_LOWERING_KERNELS_KERNEL_H
