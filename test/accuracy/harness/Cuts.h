// The inputs that a kernel is cut to.

#ifndef FMATH_TEST_ACCURACY_HARNESS_CUTS_H
#define FMATH_TEST_ACCURACY_HARNESS_CUTS_H

#include "test/accuracy/harness/Build.h"
#include "test/accuracy/harness/Values.h"

#include <cmath>

namespace fmath::measure {

/// The values that one argument may have. The ends are of its format.
struct Domain {
  double lowest = -HUGE_VAL;
  double highest = HUGE_VAL;
  bool hasNaN = true;

  bool operator==(const Domain &) const = default;
  template <typename T>
  bool contains(T value) const {
    return (static_cast<T>(lowest) <= value &&
            value <= static_cast<T>(highest)) ||
           (hasNaN && std::isnan(value));
  }
};

/// By default every input, which is the domain of a whole kernel.
struct Cut {
  Domain x;
  Domain y;

  bool operator==(const Cut &) const = default;
  bool isWhole() const { return *this == Cut(); }
  /// Replaces each argument that is outside by a random one inside.
  Arguments confine(Arguments arguments, const Format &format,
                    Random &random) const;
  std::string describe(const MathFunction &function) const;
  /// C statements that promise it of the variables `a` and `b`.
  std::string assumptions() const;
};

/// Makes fmathc say what countKernels reads.
constexpr char kernelRemarks[] = "-Rpass=fmath-approx";

struct KernelCounts {
  size_t whole;
  size_t cut;
};

/// The calls that a build's remarks report as replaced.
KernelCounts countKernels(const Build &build);

/// Fails the build unless every call got a cut kernel.
void requireCutKernels(Build &build);

} // namespace fmath::measure

#endif
