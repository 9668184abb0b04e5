#include "bench/Entrant.h"

#include "test/accuracy/harness/Options.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Parallel.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace fmath::measure {

Entrant compilerEntrant(std::string name,
                        std::function<Command(const Isa &)> command,
                        Command libraries) {
  auto compile = [command = std::move(command)](Build &build,
                                                const Task &task) {
    return build.compile(command(task.isa), writeLoops(build, task.function,
                                                       task.shape, task.cut));
  };
  return {std::move(name), compile, std::move(libraries)};
}

Command clangCommand(const Isa &isa) {
  return Command{llvmTool("clang"), "-O3"} + isa.flags;
}

Entrant fmathcEntrant() {
  return compilerEntrant("fmathc", [](const Isa &isa) {
    return fmathcCommand(isa) + Command{kernelRemarks};
  });
}

Entrant libmEntrant() { return compilerEntrant("libm", clangCommand); }

static unsigned countLanes(Build &build, const std::string &object) {
  std::string code =
      build.run({llvmTool("llvm-objdump"), "--disassemble", "--reloc", object});
  for (auto [lanes, vector] :
       {std::pair{16U, "zmm"}, {8U, "ymm"}, {4U, "xmm"}}) {
    std::string pattern = formatv("(mul|fmadd[0-9]+)ps.*%{0}|_ZGV.N{1}v|"
                                  "(__svml|Sleef)_[a-z0-9]+f{1}",
                                  vector, lanes);
    if (Regex(pattern, Regex::Newline).match(code))
      return lanes;
  }
  return 1;
}

static Error buildEntry(const Entrant &entrant, const Task &task,
                        Entry &entry) {
  Build build;
  std::string object = entrant.compile(build, task);
  if (object.empty())
    return build.error();
  if (!task.cut.isWhole())
    requireCutKernels(build, task.function.floatName() + " of " +
                                 task.cut.describe(task.function));
  LoopLibrary library = loadLoops(build, object, entrant.libraries);
  if (!build.failed())
    entry = {library.get(task.shape.symbol), countLanes(build, object)};
  return build.error();
}

std::vector<Entry> buildEntries(ArrayRef<Entrant> entrants, const Task &task) {
  std::vector<Entry> entries(entrants.size());
  exitOnError(parallelForEachError(entrants, [&](const Entrant &entrant) {
    return buildEntry(entrant, task, entries[&entrant - entrants.begin()]);
  }));
  return entries;
}

} // namespace fmath::measure
