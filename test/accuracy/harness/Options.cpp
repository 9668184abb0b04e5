#include "test/accuracy/harness/Options.h"

#include "lowering/MathFunctions.h"
#include "test/accuracy/harness/KernelTable.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/WithColor.h"

#include <set>

using namespace llvm;

namespace fmath::measure {

cl::OptionCategory &toolOptions() {
  static cl::OptionCategory category("Measuring options");
  return category;
}

static cl::list<std::string> functionNames(
    "functions", cl::CommaSeparated, cl::value_desc("expf,exp,..."),
    cl::desc("C functions to measure (default: all)"), cl::cat(toolOptions()));
static cl::list<std::string>
    isaNames("isa", cl::CommaSeparated, cl::value_desc("x86-64-v3,..."),
             cl::desc("Instruction sets to measure on"),
             cl::cat(toolOptions()));
static cl::list<std::string>
    bounds("ulp", cl::CommaSeparated, cl::value_desc("1,3.5,loose"),
           cl::desc("Error bounds (default: those three tiers)"),
           cl::cat(toolOptions()));
static cl::opt<std::string>
    extraFlags("cflags", cl::desc("More flags for fmathc, after -O3"),
               cl::cat(toolOptions()));
static cl::opt<std::string>
    compiler("compiler", cl::init(inBuildTree("bin/fmathc")),
             cl::value_desc("path"),
             cl::desc("The fmathc to measure (default: this build's)"),
             cl::cat(toolOptions()));
static cl::opt<uint64_t> seed("seed", cl::init(1),
                              cl::desc("Seed of the random inputs (default 1)"),
                              cl::cat(toolOptions()));

void parseOptions(int argc, char **argv, StringRef overview) {
  cl::HideUnrelatedOptions(toolOptions());
  cl::ParseCommandLineOptions(argc, argv, overview);
}

static bool hasFailed = false;

raw_ostream &fail() {
  hasFailed = true;
  return WithColor::error();
}

int exitStatus() { return hasFailed ? EXIT_FAILURE : EXIT_SUCCESS; }

void exitOnError(Error error) {
  if (!error)
    return;
  // Parallel builds tend to fail alike, so the first message is enough.
  bool first = true;
  handleAllErrors(std::move(error), [&](const ErrorInfoBase &info) {
    if (std::exchange(first, false))
      WithColor::error() << info.message() << "\n";
  });
  std::exit(EXIT_FAILURE);
}

template <typename Row>
static std::vector<const Row *> selectRows(ArrayRef<Row> rows, StringRef option,
                                           ArrayRef<StringRef> names) {
  SetVector<StringRef> known;
  for (const Row &row : rows)
    known.insert(row.name);
  SetVector<const Row *, std::vector<const Row *>> selected;
  for (StringRef name : names) {
    if (!known.contains(name))
      exitOnError(createStringError(formatv("--{0}: '{1}' is not one of {2}",
                                            option, name, join(known, ", "))));
    for (const Row &row : rows)
      if (row.name == name)
        selected.insert(&row);
  }
  return selected.takeVector();
}

std::vector<MathFunction> requestedFunctions() {
  if (functionNames.empty())
    return mathFunctions();
  std::vector<MathFunction> functions;
  for (const MathFunction *function :
       selectRows(mathFunctions(), functionNames.ArgStr,
                  to_vector_of<StringRef>(functionNames)))
    functions.push_back(*function);
  return functions;
}

std::vector<const Isa *> requestedIsas(ArrayRef<StringRef> byDefault) {
  auto names = to_vector_of<StringRef>(isaNames);
  return selectRows(isas(), isaNames.ArgStr, names.empty() ? byDefault : names);
}

bool areBoundsRequested() { return !bounds.empty(); }

std::vector<double> requestedBounds(const Format &format) {
  if (bounds.empty())
    return tiersOf(format);
  std::set<double> sorted;
  for (StringRef text : bounds) {
    double bound = tiersOf(format).back();
    if (text != "loose" && (text.getAsDouble(bound) || !(bound >= 1)))
      exitOnError(createStringError(
          "--ulp: '" + text + "' is neither a number from 1 up nor 'loose'"));
    sorted.insert(bound);
  }
  return {sorted.begin(), sorted.end()};
}

uint64_t requestedSeed() { return seed; }

bool isCompilerChanged() {
  return extraFlags.getNumOccurrences() || compiler.getNumOccurrences();
}

Command fmathcCommand(const Isa &isa, double bound) {
  SmallVector<StringRef> extra;
  SplitString(extraFlags, extra);
  return Command{compiler, "-O3", "-fmath-ulp=" + fmathc::formatUlp(bound)} +
         isa.flags + Command(extra.begin(), extra.end());
}

} // namespace fmath::measure
