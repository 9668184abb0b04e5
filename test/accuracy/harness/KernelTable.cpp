#include "test/accuracy/harness/KernelTable.h"

#include "lowering/Kernels/Kernel.h"
#include "lowering/MathFunctions.h"
#include "test/accuracy/harness/Options.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using fmathc::Features;
using fmathc::Kernel;

namespace fmath::measure {

static ArrayRef<Kernel> kernelsOf(const MathFunction &function) {
  return fmathc::findMathFunction(function.name)->kernels();
}

static Cut cutOf(const Kernel &kernel) {
  auto [x, y] = kernel.domains;
  return {{x.lowest, x.highest, x.hasNaN}, {y.lowest, y.highest, y.hasNaN}};
}

std::vector<Cut> cutsOf(const MathFunction &function) {
  std::vector<Cut> cuts;
  for (Cut cut : map_range(kernelsOf(function), cutOf))
    if (!cut.isWhole() && !is_contained(cuts, cut))
      cuts.push_back(cut);
  return cuts;
}

/// The compiler is asked, because --cflags may change them.
static Features askForFeatures(const Isa &isa) {
  Build build;
  std::string mlir = build.run(
      fmathcCommand(isa) +
      Command{"--emit=mlir", build.write("empty.c", "void empty(void) {}\n")});
  SmallVector<StringRef> match;
  std::optional<Features> features;
  if (Regex("#fmath.target<[0-9]+, ([^>]*)>").match(mlir, &match))
    features = fmathc::symbolizeFeatures(match[1]);
  if (!features)
    build.fail("fmathc does not name the features of " + isa.name);
  exitOnError(build.error());
  return *features;
}

static Features featuresOf(const Isa &isa) {
  static StringMap<Features> known;
  if (!known.contains(isa.name))
    known[isa.name] = askForFeatures(isa);
  return known[isa.name];
}

static bool covers(const Domain &outer, const Domain &inner) {
  return outer.contains(inner.lowest) && outer.contains(inner.highest) &&
         (outer.hasNaN || !inner.hasNaN);
}

bool hasOwnKernel(const MathFunction &function, const Cut &cut,
                  const Isa &isa) {
  for (const Kernel &kernel : kernelsOf(function)) {
    Cut served = cutOf(kernel);
    if (kernel.ulp <= requestedUlp() &&
        bitEnumContainsAll(featuresOf(isa), kernel.needs) &&
        covers(served.x, cut.x) && covers(served.y, cut.y))
      return served == cut;
  }
  return false;
}

} // namespace fmath::measure
