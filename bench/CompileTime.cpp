#include "bench/CompileTime.h"

#include "bench/Entrant.h"
#include "bench/Report.h"
#include "test/accuracy/harness/Options.h"

#include "llvm/Support/FormatVariadic.h"

#include <chrono>

using namespace llvm;

namespace fmath::measure {

/// The least of up to five runs, as many as start within two seconds.
static double secondsFor(Build &build, const Command &command) {
  double least = INFINITY;
  double total = 0;
  for (int run = 0; run < 5 && total < 2; ++run) {
    auto start = std::chrono::steady_clock::now();
    build.make("output", command);
    std::chrono::duration<double> elapsed =
        std::chrono::steady_clock::now() - start;
    least = std::min(least, elapsed.count());
    total += elapsed.count();
  }
  return least;
}

static Row measureProgram(const std::string &shape, unsigned size,
                          const Isa &isa) {
  Build build;
  std::string source = build.write(
      "generated.c",
      build.run({inSourceTree("bench/generate"), shape, std::to_string(size)}));
  Command fmathc = fmathcCommand(isa);
  std::string mlir = build.run(fmathc + Command{"--emit=mlir", source});
  Command opt = {fmathc.front() + "-opt", build.write("generated.mlir", mlir)};

  double reading = secondsFor(build, opt);
  double analysing = secondsFor(build, opt + Command{"--fmath-unsigned"});
  double own = secondsFor(build, fmathc + Command{"-c", source});
  double clang = secondsFor(build, clangCommand(isa) + Command{"-c", source});
  exitOnError(build.error());
  return {formatv("{0} {1:N}", shape, size),
          formatv("{0:N}", StringRef(mlir).count('\n')),
          formatTime(reading),
          formatTime(analysing),
          formatTime(own),
          formatTime(clang),
          formatRatio(own / clang)};
}

void compareCompileTimes(const Isa &isa) {
  Table table = {{"Program", "Lines of MLIR", "fmathc-opt",
                  "with --fmath-unsigned", "fmathc", "clang", "Ratio"}};
  for (unsigned operations : {1'000, 10'000, 100'000})
    table.push_back(measureProgram("operations", operations, isa));
  for (unsigned depth : {5, 10, 25, 50})
    table.push_back(measureProgram("nest", depth, isa));
  outs() << "Compile time: seconds\n\n";
  printTable(table);
}

} // namespace fmath::measure
