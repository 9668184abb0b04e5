// fmathc-bench: times the loops that fmathc emits against its peers.

#include "bench/AgainstLibm.h"
#include "bench/AgainstPeers.h"
#include "bench/CompileTime.h"
#include "bench/Fits.h"
#include "bench/Ranges.h"
#include "bench/applications/Applications.h"
#include "test/accuracy/harness/Options.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;
using namespace fmath::measure;

namespace {
enum class Section : uint8_t {
  Peers,
  Scalar,
  Lengths,
  Untuned,
  Ranges,
  Applications,
  Fits,
  AsC,
  Compilers,
  CompileTime
};
} // namespace

static cl::list<Section> sections(
    "sections", cl::CommaSeparated, cl::cat(toolOptions()),
    cl::desc("Tables to print (default peers,scalar)"),
    cl::list_init<Section>({Section::Peers, Section::Scalar}),
    cl::values(
        clEnumValN(Section::Peers, "peers", "against every installed peer"),
        clEnumValN(Section::Scalar, "scalar",
                   "throughput and latency of scalar calls, against libm"),
        clEnumValN(Section::Lengths, "lengths", "3 to 10^7 elements"),
        clEnumValN(Section::Untuned, "untuned",
                   "wide ranges, special values, unaligned arrays"),
        clEnumValN(Section::Ranges, "ranges",
                   "loops and kernels that gain from range analysis"),
        clEnumValN(Section::Applications, "applications",
                   "kernels of real programs, against the compilers"),
        clEnumValN(Section::Fits, "fits",
                   "whole expressions under #pragma fmath fit"),
        clEnumValN(Section::AsC, "as-c",
                   "those kernels from --emit=c, against gcc -Ofast"),
        clEnumValN(Section::Compilers, "compilers",
                   "the commands that build applications and libraries"),
        clEnumValN(Section::CompileTime, "compile-time",
                   "large functions and deep loop nests")));
static cl::opt<std::string>
    chartPath("chart", cl::cat(toolOptions()), cl::value_desc("file.svg"),
              cl::desc("Draw the speed-ups of the section peers"));

static void runSection(Section section, const Isa &isa) {
  // One call of sincos makes both parts.
  std::vector<MathFunction> functions = requestedFunctions();
  erase_if(functions, [](const MathFunction &function) {
    return function.isPart() && function.math != "sin";
  });
  switch (section) {
  case Section::Peers:
    return compareWithPeers(functions, isa, chartPath);
  case Section::Scalar:
    return compareScalars(functions, isa);
  case Section::Lengths:
    return compareLengths(functions, isa);
  case Section::Untuned:
    return compareUntuned(functions, isa);
  case Section::Ranges:
    compareIdioms(isa);
    return compareCuts(functions, isa);
  case Section::Applications:
    return compareApplications(isa);
  case Section::Fits:
    return compareFits(isa);
  case Section::AsC:
    return compareRewritten(isa);
  case Section::Compilers:
    return listCompilers(isa);
  case Section::CompileTime:
    return compareCompileTimes(isa);
  }
}

int main(int argc, char **argv) {
  InitLLVM init(argc, argv);
  parseOptions(argc, argv, "Times the loops that fmathc emits");
  std::vector<const Isa *> targets = requestedIsas({"native"});
  for (const Isa *isa : targets)
    if (!isa->runsHere || isa->emulated || !isa->qemu.empty())
      exitOnError(createStringError("this CPU cannot time " + isa->name));
  if (!chartPath.empty() &&
      (targets.size() > 1 || !is_contained(sections, Section::Peers)))
    exitOnError(createStringError(
        "--chart needs the section peers, on one instruction set"));

  for (const Isa *isa : targets) {
    Command flags = fmathcCommand(*isa);
    erase_if(flags,
             [](StringRef flag) { return flag.starts_with("-fmath-ulp"); });
    outs() << "## fmathc " << join(drop_begin(flags), " ") << ", on "
           << sys::getHostCPUName() << "\n\n";
    for (Section section : sections)
      runSection(section, *isa);
  }
  return exitStatus();
}
