#include "test/accuracy/harness/Options.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace fmath::measure {

cl::OptionCategory &toolOptions() {
  static cl::OptionCategory category("Measuring options");
  return category;
}

static cl::list<std::string> functionNames("functions", cl::CommaSeparated,
                                           cl::value_desc("exp,log,..."),
                                           cl::desc("Functions to measure"),
                                           cl::cat(toolOptions()));
static cl::list<std::string>
    isaNames("isa", cl::CommaSeparated, cl::value_desc("x86-64-v3,..."),
             cl::desc("Instruction sets to measure on"),
             cl::cat(toolOptions()));
static cl::opt<double> ulp("ulp", cl::init(3.5),
                           cl::desc("The error bound (default 3.5)"),
                           cl::cat(toolOptions()));
static cl::opt<std::string>
    extraFlags("cflags", cl::desc("More flags for fmathc, after -O3"),
               cl::cat(toolOptions()));
static cl::opt<std::string>
    compiler("compiler", cl::init(builtFmathc()), cl::value_desc("path"),
             cl::desc("The fmathc to measure (default: this build's)"),
             cl::cat(toolOptions()));
static cl::opt<uint64_t> seed("seed", cl::init(1),
                              cl::desc("Seed of the random inputs (default 1)"),
                              cl::cat(toolOptions()));

void parseOptions(int argc, char **argv, StringRef overview) {
  cl::HideUnrelatedOptions(toolOptions());
  cl::ParseCommandLineOptions(argc, argv, overview);
}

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
static std::vector<Row> selectRows(ArrayRef<Row> rows,
                                   const cl::list<std::string> &names) {
  auto known = map_range(rows, [](const Row &row) { return row.name; });
  std::vector<Row> selected;
  for (const std::string &name : names) {
    auto found = find(known, name);
    if (found == known.end())
      exitOnError(
          createStringError(formatv("--{0}: '{1}' is not one of {2}",
                                    names.ArgStr, name, join(known, ", "))));
    selected.push_back(rows[found - known.begin()]);
  }
  return selected;
}

std::vector<MathFunction> requestedFunctions() {
  return selectRows(mathFunctions(), functionNames);
}

std::vector<Isa> requestedIsas() { return selectRows(isas(), isaNames); }

double requestedUlp() { return ulp; }

uint64_t requestedSeed() { return seed; }

Command fmathcCommand(const Isa &isa) {
  std::string bound;
  raw_string_ostream(bound) << format("-fmath-ulp=%.15g", requestedUlp());
  SmallVector<StringRef> extra;
  SplitString(extraFlags, extra);
  return Command{compiler, "-O3", bound} + isa.flags +
         Command(extra.begin(), extra.end());
}

} // namespace fmath::measure
