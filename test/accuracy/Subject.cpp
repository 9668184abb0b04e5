#include "test/accuracy/Subject.h"

#include "test/accuracy/Emulation.h"
#include "test/accuracy/harness/Options.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Parallel.h"

using namespace llvm;

namespace fmath::measure {

/// What a C compiler may refer to in any code.
constexpr StringLiteral harmlessImports[] = {
    "memcpy", "memmove", "memset", "__stack_chk_fail", "_GLOBAL_OFFSET_TABLE_"};

static Error compileSubject(const MathFunction &function, const Isa &isa,
                            Subject &subject) {
  Build build;
  std::string source = writeLoops(
      build, function, {plainLoop, conditionalLoop, scalarFunctionLoop});
  Command fmathc = fmathcCommand(isa);
  LoopLibrary library =
      loadLoops(build, isa.emulated ? compileEmulated(build, fmathc, source)
                                    : build.compile(fmathc, source));
  for (const std::string &symbol : library.imports)
    if (!is_contained(harmlessImports, symbol))
      build.fail(formatv("{0} on {1}: the compiled code calls {2}",
                         function.floatName(), isa.name, symbol));
  if (!build.failed())
    subject = {library.get(plainLoop), library.get(conditionalLoop),
               library.get(scalarFunctionLoop)};
  return build.error();
}

Expected<std::vector<Subject>> compileSubjects(const MathFunction &function,
                                               ArrayRef<Isa> targets) {
  std::vector<Subject> subjects(targets.size());
  if (Error error = parallelForEachError(targets, [&](const Isa &isa) {
        return compileSubject(function, isa, subjects[&isa - targets.begin()]);
      }))
    return error;
  return subjects;
}

} // namespace fmath::measure
