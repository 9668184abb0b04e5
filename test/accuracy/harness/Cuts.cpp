#include "test/accuracy/harness/Cuts.h"

#include "test/accuracy/harness/Table.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

#include <bit>
#include <cfloat>

using namespace llvm;

namespace fmath::measure {

/// Numbers the floats in their order, with both zeros at 0.
static int64_t rankOf(float value) {
  int64_t size = std::bit_cast<uint32_t>(std::abs(value));
  return value < 0 ? -size : size;
}

static float floatOfRank(int64_t rank) {
  auto size = std::bit_cast<float>(static_cast<uint32_t>(std::abs(rank)));
  return rank < 0 ? -size : size;
}

/// Half are spread evenly over the floats, and half over the real numbers.
static float drawFrom(const Domain &domain, Random &random) {
  if (random.below(2))
    return static_cast<float>(
        random.uniform({std::max(domain.lowest, -FLT_MAX),
                        std::min(domain.highest, FLT_MAX)}));
  int64_t first = rankOf(domain.lowest);
  size_t count = rankOf(domain.highest) - first + 1;
  return floatOfRank(first + static_cast<int64_t>(random.below(count)));
}

Arguments Cut::confine(Arguments arguments, Random &random) const {
  return {x.contains(arguments.x) ? arguments.x : drawFrom(x, random),
          y.contains(arguments.y) ? arguments.y : drawFrom(y, random)};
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

static std::string literal(float value) {
  if (std::isinf(value))
    return value < 0 ? "-INFINITY" : "INFINITY";
  return hexFloat(value) + "f";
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
  return {remarks.count("replaced by inline code") - cut, cut};
}

void requireCutKernels(Build &build, const Twine &subject) {
  if (KernelCounts counts = countKernels(build); counts.whole || !counts.cut)
    build.fail(subject + ": the cut kernel was not used");
}

} // namespace fmath::measure
