#include "test/accuracy/Measurement.h"

#include "lowering/MathFunctions.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace fmath::measure {

Measurement Measurement::of(const Subject &subject) {
  const MathFunction &function = *subject.function;
  return {function.label(), fmathc::formatUlp(subject.bound),
          subject.cut.describe(function), subject.isa->name.str()};
}

void Measurement::fillIn(const MathFunction &function, const Findings &findings,
                         bool isExhaustive) {
  worstError = fixed(std::ceil(findings.worstError * 1000) / 1000, 3);
  worstAt = function.describe(findings.worstArguments);
  inputs = isExhaustive ? "exhaustive"
                        : formatv("{0:N} sampled", findings.inputs).str();
  passed = findings.violations.empty();
}

static Row rowOf(ArrayRef<Measurement> ofOneKernel,
                 ArrayRef<const Isa *> targets) {
  const Measurement &worst =
      *max_element(ofOneKernel, [](const Measurement &a, const Measurement &b) {
        return std::stod(a.worstError) < std::stod(b.worstError);
      });
  Row row = {worst.function, worst.bound, worst.domain};
  for (const Isa *isa : targets) {
    const auto *found = find_if(ofOneKernel, [&](const Measurement &each) {
      return each.isa == isa->name;
    });
    row.push_back(found == ofOneKernel.end() ? "-" : found->worstError);
  }
  bool passed = all_of(ofOneKernel, std::mem_fn(&Measurement::passed));
  append_values(row, worst.worstAt, worst.inputs, passed ? "ok" : "FAILED");
  return row;
}

Table tabulate(ArrayRef<Measurement> measurements,
               ArrayRef<const Isa *> targets) {
  Table table = {{"Function", "Bound", "Domain"}};
  for (const Isa *isa : targets)
    table.front().push_back(isa->name.str());
  append_values(table.front(), "Worst at", "Inputs", "Verdict");

  MapVector<std::tuple<StringRef, StringRef, StringRef>,
            std::vector<Measurement>>
      byKernel;
  for (const Measurement &each : measurements)
    byKernel[each.kernel()].push_back(each);
  for (ArrayRef<Measurement> ofOneKernel : make_second_range(byKernel))
    table.push_back(rowOf(ofOneKernel, targets));
  return table;
}

} // namespace fmath::measure
