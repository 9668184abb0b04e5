#include "test/accuracy/Subject.h"

#include "test/accuracy/Emulation.h"
#include "test/accuracy/harness/KernelTable.h"
#include "test/accuracy/harness/Options.h"

#include "llvm/Support/Parallel.h"

using namespace llvm;

namespace fmath::measure {

/// What a C compiler may refer to in any code.
constexpr StringLiteral harmlessImports[] = {
    "memcpy", "memmove", "memset", "__stack_chk_fail", "_GLOBAL_OFFSET_TABLE_"};

std::string Subject::describe(const MathFunction &function) const {
  return function.floatName() +
         (cut.isWhole() ? "" : " of " + cut.describe(function)) + " on " +
         isa->name.str();
}

static Error compileSubject(const MathFunction &function, Subject &subject) {
  Build build;
  std::string source =
      writeLoops(build, function,
                 {plainLoop, conditionalLoop, scalarFunctionLoop}, subject.cut);
  Command fmathc = fmathcCommand(*subject.isa) + Command{kernelRemarks};
  LoopLibrary library = loadLoops(
      build, subject.isa->emulated ? compileEmulated(build, fmathc, source)
                                   : build.compile(fmathc, source));
  for (const std::string &symbol : library.imports)
    if (!is_contained(harmlessImports, symbol))
      build.fail(subject.describe(function) + ": the compiled code calls " +
                 symbol);
  if (!subject.cut.isWhole())
    requireCutKernels(build, subject.describe(function));
  if (!build.failed()) {
    subject.plain = library.get(plainLoop.symbol);
    subject.conditional = library.get(conditionalLoop.symbol);
    subject.scalar = library.get(scalarFunctionLoop.symbol);
  }
  return build.error();
}

Expected<std::vector<Subject>> compileSubjects(const MathFunction &function,
                                               ArrayRef<Cut> cuts,
                                               ArrayRef<Isa> targets) {
  std::vector<Subject> subjects;
  for (const Cut &cut : cuts)
    for (const Isa &isa : targets)
      if (cut.isWhole() || hasOwnKernel(function, cut, isa))
        subjects.push_back({cut, &isa});
  if (Error error = parallelForEachError(subjects, [&](Subject &subject) {
        return compileSubject(function, subject);
      }))
    return error;
  return subjects;
}

} // namespace fmath::measure
