// The other ways to vectorize a math loop, each with its best flags.

#ifndef FMATH_BENCH_PEERS_H
#define FMATH_BENCH_PEERS_H

#include "bench/Entrant.h"

namespace fmath::measure {

/// Prints a note for each peer that is not installed.
std::vector<Entrant> installedPeers();

} // namespace fmath::measure

#endif
