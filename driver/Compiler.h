#ifndef FMATHC_DRIVER_COMPILER_H
#define FMATHC_DRIVER_COMPILER_H

#include "llvm/ADT/ArrayRef.h"

namespace fmathc {

/// Runs one of the driver's jobs, `fmathc -cc1 ...` or `fmathc -cc1as ...`,
/// and returns its exit status.
int runJob(llvm::ArrayRef<const char *> commandLine);

} // namespace fmathc

#endif // FMATHC_DRIVER_COMPILER_H
