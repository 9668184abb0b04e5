#include "test/accuracy/Fingerprint.h"

#include "test/accuracy/harness/KernelTable.h"
#include "test/accuracy/harness/Options.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace fmath::measure {

constexpr char separator[] = "// -----\n";

static std::string mlirFor(const Subject &subject) {
  const MathFunction &function = *subject.function;
  return formatv(R"(!v = vector<{0}xf{1}>
func.func @kernel(%x: !v, %y: !v) -> !v attributes {{fmath.target = {2}} {{
  %result = fmath.approx "{3}"({4}) ulp {5:f1} cut "{6}" : !v
  return %result : !v
}
)",
                 subject.isa->lanes(function.format), 8 * function.format.bytes,
                 targetAttributeOf(*subject.isa), function.row,
                 function.arity == 1 ? "%x" : "%x, %y", subject.bound,
                 subject.cutName);
}

/// Numbers the symbols in their order of appearance, and drops the target's
/// description, which also lists features that the kernel does not use.
static std::string withoutNames(StringRef mlir) {
  std::string text;
  std::vector<StringRef> symbols;
  while (!mlir.empty()) {
    if (mlir.consume_front("#fmath.target<")) {
      mlir = mlir.split('>').second;
    } else if (mlir.consume_front("@")) {
      StringRef symbol =
          mlir.take_until([](char c) { return isSpace(c) || c == '('; });
      mlir = mlir.drop_front(symbol.size());
      symbols.push_back(symbol);
      text += "@" + std::to_string(find(symbols, symbol) - symbols.begin());
    } else {
      text += mlir.front();
      mlir = mlir.drop_front();
    }
  }
  return text;
}

std::vector<std::string> fingerprintsOf(ArrayRef<Subject> subjects) {
  if (subjects.empty())
    return {};
  auto sources = map_range(subjects, mlirFor);
  Build build;
  std::string expanded = build.run(
      {inBuildTree("bin/fmathc-opt"), "--fmath-expand-kernels",
       "--split-input-file", "--mlir-print-local-scope",
       build.write("kernels.mlir", join(to_vector(sources), separator))});
  exitOnError(build.error());

  SmallVector<StringRef> parts;
  StringRef(expanded).split(parts, separator);
  std::vector<std::string> fingerprints;
  for (auto [subject, mlir] : zip_equal(subjects, parts))
    fingerprints.push_back(utohexstr(
        xxh3_64bits(subject.cut.assumptions() + withoutNames(mlir.trim())),
        /*LowerCase=*/true, /*Width=*/16));
  return fingerprints;
}

} // namespace fmath::measure
