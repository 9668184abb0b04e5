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

std::vector<double> tiersOf(const Format &format) {
  return {1, usualUlp,
          format.isFloat() ? fmathc::looseUlp<float>
                           : fmathc::looseUlp<double>};
}

ArrayRef<double> seamsOf(const MathFunction &function) {
  return fmathc::findMathFunction(function.row)->seams();
}

static auto kernelsOf(const MathFunction &function) {
  return make_filter_range(fmathc::findMathFunction(function.row)->kernels(),
                           [&](const Kernel &kernel) {
                             return kernel.isFloat() ==
                                    function.format.isFloat();
                           });
}

std::vector<double> boundsOf(const MathFunction &function) {
  std::vector<double> bounds = tiersOf(function.format);
  for (const Kernel &kernel : kernelsOf(function))
    bounds.push_back(kernel.ulp);
  sort(bounds);
  bounds.erase(unique(bounds), bounds.end());
  return bounds;
}

static Cut cutOf(const Kernel &kernel, const Format &format) {
  auto roundedInward = [&](const fmathc::Domain &domain) -> Domain {
    double lowest = format.round(domain.lowest);
    double highest = format.round(domain.highest);
    return {format.step(lowest, lowest < domain.lowest),
            format.step(highest, highest > domain.highest ? -1 : 0),
            domain.hasNaN};
  };
  return {roundedInward(kernel.domains[0]), roundedInward(kernel.domains[1])};
}

std::vector<Cut> cutsOf(const MathFunction &function) {
  std::vector<Cut> cuts;
  for (const Kernel &kernel : kernelsOf(function))
    if (Cut cut = cutOf(kernel, function.format);
        !cut.isWhole() && !is_contained(cuts, cut))
      cuts.push_back(cut);
  return cuts;
}

/// The compiler is asked, because --cflags may change it.
static std::string askForTarget(const Isa &isa) {
  Build build;
  std::string mlir = build.run(
      fmathcCommand(isa) +
      Command{"--emit=mlir", build.write("empty.c", "void empty(void) {}\n")});
  SmallVector<StringRef> match;
  if (!Regex("#fmath.target<[^>]*>").match(mlir, &match))
    build.fail("fmathc does not name the features of " + isa.name);
  exitOnError(build.error());
  return match[0].str();
}

std::string targetAttributeOf(const Isa &isa) {
  static StringMap<std::string> known;
  if (!known.contains(isa.name))
    known[isa.name] = askForTarget(isa);
  return known[isa.name];
}

static Features featuresOf(const Isa &isa) {
  std::string target = targetAttributeOf(isa);
  return *fmathc::symbolizeFeatures(
      StringRef(target).split(", ").second.drop_back());
}

static bool covers(const Domain &outer, const Domain &inner) {
  return outer.contains(inner.lowest) && outer.contains(inner.highest) &&
         (outer.hasNaN || !inner.hasNaN);
}

std::optional<KernelChoice> ownKernel(const MathFunction &function,
                                      const Cut &cut, const Isa &isa,
                                      double bound) {
  for (const Kernel &kernel : kernelsOf(function)) {
    Cut served = cutOf(kernel, function.format);
    if (kernel.ulp > bound ||
        !bitEnumContainsAll(featuresOf(isa), kernel.needs) ||
        !covers(served.x, cut.x) || !covers(served.y, cut.y))
      continue;
    if (served != cut)
      break;
    return KernelChoice{kernel.ulp, kernel.cut};
  }
  return std::nullopt;
}

bool requireKernel(const MathFunction &function, const Isa &isa, double bound) {
  if (ownKernel(function, Cut(), isa, bound))
    return true;
  fail() << function.label() << " has no kernel within "
         << fmathc::formatUlp(bound) << " ULP on " << isa.name << "\n";
  return false;
}

} // namespace fmath::measure
