#include "bench/Entrant.h"

#include "lowering/MathFunctions.h"
#include "test/accuracy/harness/KernelTable.h"
#include "test/accuracy/harness/Options.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Parallel.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace fmath::measure {

Entrant compilerEntrant(std::string name,
                        std::function<Command(const Isa &)> command,
                        Command libraries) {
  auto compile = [command](Build &build, const Task &task) {
    std::string source = sourceOfLoops(task.function, task.shape, task.cut);
    return build.compile(command(task.isa), build.write("loops.c", source));
  };
  return {std::move(name), compile, std::move(libraries), /*bound=*/0,
          std::move(command)};
}

Command clangCommand(const Isa &isa) {
  return Command{llvmTool("clang"), "-O3"} + isa.flags;
}

Entrant fmathcEntrant(double bound) {
  Entrant entrant = compilerEntrant(
      bound > usualUlp ? "fmathc loose" : "fmathc " + fmathc::formatUlp(bound),
      [=](const Isa &isa) {
        return fmathcCommand(isa, bound) + Command{kernelRemarks};
      });
  entrant.bound = bound;
  return entrant;
}

Entrant libmEntrant() { return compilerEntrant("libm", clangCommand); }

static unsigned countLanes(Build &build, const std::string &object,
                           const MathFunction &function) {
  std::string code =
      build.run({llvmTool("llvm-objdump"), "--disassemble", "--reloc", object});
  for (auto [bytes, vector] :
       {std::pair{64U, "zmm"}, {32U, "ymm"}, {16U, "xmm"}}) {
    unsigned lanes = bytes / function.format.bytes;
    std::string pattern = formatv(
        "(mul|fmadd[0-9]+)p[sd].*%{0}|_ZGV.N{1}v|(__svml|Sleef)_{2}d?{1}",
        vector, lanes, function.name);
    if (Regex(pattern, Regex::Newline).match(code))
      return lanes;
  }
  return 1;
}

namespace {
struct Library {
  std::string path;
  /// Zero if the entrant lacks the function.
  unsigned lanes = 0;
};
} // namespace

static Library buildLibrary(Build &build, const Entrant &entrant,
                            const Task &task) {
  std::string object = entrant.compile(build, task);
  if (object.empty())
    return {};
  if (!task.cut.isWhole())
    requireCutKernels(build);
  if (auto [whole, cut] = countKernels(build);
      entrant.bound != 0 && !whole && !cut)
    build.fail("the call was not replaced");
  return {linkLoops(build, object, entrant.libraries),
          countLanes(build, object, task.function)};
}

std::optional<std::string> cacheOf(const Entrant &entrant) {
  std::optional<std::string> cache = sys::Process::GetEnv("FMATHC_PEER_CACHE");
  if (!cache || cache->empty() || entrant.bound != 0)
    return std::nullopt;
  std::ignore = sys::fs::create_directories(*cache);
  return cache;
}

/// An entry is a shared object and a file with its number of lanes.
static Library cachedLibrary(Build &build, const Entrant &entrant,
                             const Task &task, StringRef directory) {
  std::string stem =
      formatv("{0}/{1}-{2}-{3}-{4}", directory, entrant.name,
              task.function.name, task.isa.name, task.shape.symbol);
  Library library = {stem + ".so"};
  if (auto lanes = MemoryBuffer::getFile(stem + ".lanes");
      lanes && !(*lanes)->getBuffer().getAsInteger(10, library.lanes))
    return library;

  library = buildLibrary(build, entrant, task);
  if (auto code = MemoryBuffer::getFile(library.path))
    build.writeTo(stem + ".so", (*code)->getBuffer());
  build.writeTo(stem + ".lanes", std::to_string(library.lanes));
  return library;
}

static Error buildEntry(const Entrant &entrant, const Task &task,
                        Entry &entry) {
  Build build;
  std::optional<std::string> cache = cacheOf(entrant);
  Library library = cache ? cachedLibrary(build, entrant, task, *cache)
                          : buildLibrary(build, entrant, task);
  if (library.lanes != 0)
    entry = {loadLoops(build, library.path).get(task.shape.symbol),
             library.lanes};
  if (build.failed())
    return createStringError(task.function.name + " of " + entrant.name + ": " +
                             toString(build.error()));
  return Error::success();
}

std::vector<Entry> buildEntries(ArrayRef<Entrant> entrants, const Task &task) {
  std::vector<Entry> entries(entrants.size());
  std::vector<size_t> present;
  for (auto [index, entrant] : enumerate(entrants))
    if (entrant.bound == 0 || !task.cut.isWhole() ||
        requireKernel(task.function, task.isa, entrant.bound))
      present.push_back(index);
  exitOnError(parallelForEachError(present, [&](size_t index) {
    return buildEntry(entrants[index], task, entries[index]);
  }));
  return entries;
}

} // namespace fmath::measure
