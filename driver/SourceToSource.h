// --emit=c: finds the files and their flags, and writes the results.

#ifndef FMATHC_DRIVER_SOURCETOSOURCE_H
#define FMATHC_DRIVER_SOURCETOSOURCE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace fmathc {

/// `arguments` lack the program's name. Returns the exit status.
int rewriteSources(llvm::ArrayRef<const char *> arguments,
                   llvm::StringRef ownHeaders);

} // namespace fmathc

#endif // FMATHC_DRIVER_SOURCETOSOURCE_H
