// The command-line options that the accuracy tool and the benchmark share.

#ifndef FMATH_TEST_ACCURACY_HARNESS_OPTIONS_H
#define FMATH_TEST_ACCURACY_HARNESS_OPTIONS_H

#include "test/accuracy/harness/Functions.h"
#include "test/accuracy/harness/Isa.h"

#include "llvm/Support/CommandLine.h"

namespace fmath::measure {

/// The category of the options that --help lists.
llvm::cl::OptionCategory &toolOptions();

/// Ends the process on a bad option.
void parseOptions(int argc, char **argv, llvm::StringRef overview);

/// Prints the error, if it is one, and ends the process.
void exitOnError(llvm::Error error);

/// These return nothing when the option was not given.
std::vector<MathFunction> requestedFunctions();
std::vector<Isa> requestedIsas();

double requestedUlp();
uint64_t requestedSeed();

/// fmathc with the requested bound and flags.
Command fmathcCommand(const Isa &isa);

} // namespace fmath::measure

#endif
