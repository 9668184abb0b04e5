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

/// Starts an error message. The run goes on, and ends in failure.
llvm::raw_ostream &fail();
int exitStatus();

/// Prints the error, if it is one, and ends the process.
void exitOnError(llvm::Error error);

/// All of them, when the option was not given.
std::vector<MathFunction> requestedFunctions();
std::vector<const Isa *>
requestedIsas(llvm::ArrayRef<llvm::StringRef> byDefault);

/// The tightest first. By default those of all tiers.
std::vector<double> requestedBounds(const Format &format);
bool areBoundsRequested();
uint64_t requestedSeed();

/// Whether an option changes the compiler or its flags.
bool isCompilerChanged();

/// The bound that fast-math implies.
constexpr double usualUlp = 3.5;

/// fmathc with the requested flags.
Command fmathcCommand(const Isa &isa, double bound = usualUlp);

} // namespace fmath::measure

#endif
