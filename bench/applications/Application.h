// An application kernel in one precision, and its builds.

#ifndef FMATH_BENCH_APPLICATIONS_APPLICATION_H
#define FMATH_BENCH_APPLICATIONS_APPLICATION_H

#include "bench/Race.h"

namespace fmath::measure {

struct Precision {
  llvm::StringRef name;
  /// What selects it in kernels/real.h.
  llvm::StringRef macro;
  Format format;
};

struct Application {
  /// The stem of its file in kernels/.
  llvm::StringRef kernel;
  Precision precision;

  std::string name() const { return (kernel + "/" + precision.name).str(); }
};

/// All of them, when --applications was not given.
std::vector<Application> requestedApplications();

/// The entrants are compilers. An entry's error is its greatest distance from a
/// long double build, in ULPs of the largest result: a result that cancels to
/// nearly nothing is wrong in its own last places whatever computes it.
Heat prepareHeat(llvm::ArrayRef<Entrant> entrants,
                 const Application &application, const Isa &isa);

} // namespace fmath::measure

#endif
