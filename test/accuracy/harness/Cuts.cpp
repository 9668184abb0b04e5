#include "test/accuracy/harness/Cuts.h"

#include "test/accuracy/harness/Table.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace fmath::measure {

/// Half are spread evenly over the format's numbers, and half over the reals.
static double drawFrom(const Domain &domain, const Format &format,
                       Random &random) {
  if (random.below(2))
    return random.uniform({std::max(domain.lowest, -format.largest),
                           std::min(domain.highest, format.largest)});
  uint64_t first = format.rankOf(domain.lowest);
  uint64_t count = format.rankOf(domain.highest) - first + 1;
  return format.ofRank(static_cast<int64_t>(first + random.below(count)));
}

Arguments Cut::confine(Arguments arguments, const Format &format,
                       Random &random) const {
  return {x.contains(arguments.x) ? arguments.x : drawFrom(x, format, random),
          y.contains(arguments.y) ? arguments.y : drawFrom(y, format, random)};
}

static std::string describeDomain(const Domain &domain) {
  if (domain == Domain())
    return "any";
  std::string text;
  raw_string_ostream(text) << format("[%g, %g]", domain.lowest, domain.highest)
                           << (domain.hasNaN ? " or NaN" : "");
  return text;
}

std::string Cut::describe(const MathFunction &function) const {
  bool showsY = function.arity == 2 && !isWhole();
  return describeDomain(x) + (showsY ? "; " + describeDomain(y) : "");
}

static std::string literal(double value) {
  if (std::isinf(value))
    return value < 0 ? "-INFINITY" : "INFINITY";
  return "(Real)" + hexFloat(value);
}

static std::string assume(const Domain &domain, StringRef variable) {
  if (domain == Domain())
    return "";
  return formatv(domain.hasNaN
                     ? "__builtin_assume(!({0} < {1}) && !({0} > {2}));"
                     : "__builtin_assume({1} <= {0} && {0} <= {2});",
                 variable, literal(domain.lowest), literal(domain.highest));
}

std::string Cut::assumptions() const { return assume(x, "a") + assume(y, "b"); }

KernelCounts countKernels(const Build &build) {
  StringRef remarks = build.transcript();
  size_t cut = remarks.count("cut to the range");
  size_t both = remarks.count("whole in some copies");
  return {remarks.count("replaced by inline code") - cut + both, cut};
}

void requireCutKernels(Build &build) {
  if (KernelCounts counts = countKernels(build); counts.whole || !counts.cut)
    build.fail("the cut kernel was not used");
}

} // namespace fmath::measure
