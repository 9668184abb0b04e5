// A compiler or library in the benchmark, and the loops that it makes.

#ifndef FMATH_BENCH_ENTRANT_H
#define FMATH_BENCH_ENTRANT_H

#include "test/accuracy/harness/Isa.h"
#include "test/accuracy/harness/Loops.h"

#include <cmath>
#include <functional>

namespace fmath::measure {

struct Task {
  const MathFunction &function;
  const Isa &isa;
  Shape shape;
  Cut cut = {};
};

struct Entrant {
  std::string name;
  /// Returns the path of an object file with the task's loop, or nothing if
  /// the entrant lacks the function.
  std::function<std::string(Build &, const Task &)> compile;
  Command libraries = {};
  /// What fmathc was permitted; zero for a peer.
  double bound = 0;
  /// Null unless the entrant compiles any C.
  std::function<Command(const Isa &)> command = nullptr;
};

/// An entrant that compiles the task's C source.
Entrant compilerEntrant(std::string name,
                        std::function<Command(const Isa &)> command,
                        Command libraries = {});

/// Clang at fmathc's level of optimization, for the same target.
Command clangCommand(const Isa &isa);

Entrant fmathcEntrant(double bound);
/// Clang with scalar calls to libm.
Entrant libmEntrant();

/// The directory FMATHC_PEER_CACHE, if that is set and the entrant is a peer.
std::optional<std::string> cacheOf(const Entrant &entrant);

struct Entry {
  /// Null if the entrant lacks the function.
  Loop loop = nullptr;
  /// The width of the widest arithmetic or library routine in the loop.
  unsigned lanes = 0;
  /// In nanoseconds per element.
  double time = INFINITY;
  /// In ULPs.
  double error = 0;
};

/// One entry for each entrant. Ends the process if a compiler fails. The peers'
/// loops are kept in their cache, if they have one.
std::vector<Entry> buildEntries(llvm::ArrayRef<Entrant> entrants,
                                const Task &task);

} // namespace fmath::measure

#endif
