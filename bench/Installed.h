// Finds the optional peers on this machine.

#ifndef FMATH_BENCH_INSTALLED_H
#define FMATH_BENCH_INSTALLED_H

#include "llvm/ADT/StringRef.h"

#include <optional>

namespace fmath::measure {

/// The first prefix that holds `file`: one of FMATHC_PEERS, one that
/// bench/install-peers made, or the parent of a directory in PATH.
std::optional<std::string> findPrefix(llvm::StringRef file);

} // namespace fmath::measure

#endif
