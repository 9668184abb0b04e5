// The table of application kernels, written as users write them.

#ifndef FMATH_BENCH_APPLICATIONS_APPLICATIONS_H
#define FMATH_BENCH_APPLICATIONS_APPLICATIONS_H

#include "test/accuracy/harness/Isa.h"

namespace fmath::measure {

/// fmathc with fast-math and with only a bound, each against the best peer and
/// against Clang with the same flags.
void compareApplications(const Isa &isa);

/// The entrants of that table. bench/libraries/run reads them too.
void listCompilers(const Isa &isa);

/// The same kernels from --emit=c, against the originals under gcc -Ofast.
void compareRewritten(const Isa &isa);

} // namespace fmath::measure

#endif
