// fmathc-bench: times the loops that fmathc emits against its peers.

#include "bench/CompileTime.h"
#include "bench/Ranges.h"
#include "bench/Sections.h"
#include "test/accuracy/harness/Options.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;
using namespace fmath::measure;

namespace {
enum class Section : uint8_t { Peers, Lengths, Ranges, Untuned, CompileTime };
} // namespace

static cl::list<Section> sections(
    "sections", cl::CommaSeparated, cl::cat(toolOptions()),
    cl::desc("Tables to print (default peers,lengths,ranges)"),
    cl::list_init<Section>({Section::Peers, Section::Lengths, Section::Ranges}),
    cl::values(
        clEnumValN(Section::Peers, "peers", "against every installed peer"),
        clEnumValN(Section::Lengths, "lengths",
                   "10 to 10,000 elements (tanh, unless --functions is given)"),
        clEnumValN(Section::Ranges, "ranges",
                   "loops and kernels that gain from range analysis"),
        clEnumValN(Section::CompileTime, "compile-time",
                   "large functions and deep loop nests"),
        clEnumValN(Section::Untuned, "untuned",
                   "scalar calls, wide ranges, special values, odd lengths")));

static void runSection(Section section, const Isa &isa) {
  std::vector<MathFunction> functions = requestedFunctions();
  if (functions.empty())
    copy_if(mathFunctions(), std::back_inserter(functions),
            [&](const MathFunction &function) {
              return section != Section::Lengths || function.name == "tanh";
            });
  switch (section) {
  case Section::Peers:
    return compareWithPeers(functions, isa);
  case Section::Lengths:
    return compareLengths(functions, isa);
  case Section::Ranges:
    compareIdioms(isa);
    return compareCuts(functions, isa);
  case Section::CompileTime:
    return compareCompileTimes(isa);
  case Section::Untuned:
    return compareUntuned(functions, isa);
  }
}

int main(int argc, char **argv) {
  InitLLVM init(argc, argv);
  parseOptions(argc, argv, "Times the loops that fmathc emits");
  std::vector<Isa> targets = requestedIsas();
  if (targets.empty())
    targets = {isas().back()};
  for (const Isa &isa : targets)
    if (!isa.runsHere || isa.emulated)
      exitOnError(createStringError("this CPU cannot time " + isa.name));

  for (const Isa &isa : targets) {
    outs() << "## fmathc " << join(drop_begin(fmathcCommand(isa)), " ")
           << ", on " << sys::getHostCPUName() << "\n\n";
    for (Section section : sections)
      runSection(section, isa);
  }
  return EXIT_SUCCESS;
}
