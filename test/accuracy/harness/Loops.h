// The C loops that are measured, and their way into this process.

#ifndef FMATH_TEST_ACCURACY_HARNESS_LOOPS_H
#define FMATH_TEST_ACCURACY_HARNESS_LOOPS_H

#include "test/accuracy/harness/Build.h"
#include "test/accuracy/harness/Cuts.h"

namespace fmath::measure {

using Loop = void (*)(float *out, const float *x, const float *y, size_t n);

/// A way to call a function n times: C code that defines a Loop, in terms of
/// the macro CALL(x, y).
struct Shape {
  const char *symbol;
  const char *code;
};

/// out[i] = f(x[i]), as a user writes it.
extern const Shape plainLoop;
/// The same, only where out[i] is not zero.
extern const Shape conditionalLoop;
/// The same through a scalar function that is not inlined.
extern const Shape scalarFunctionLoop;
/// The same with vectorization turned off.
extern const Shape unvectorizedLoop;
/// Each call waits for the result of the one before.
extern const Shape dependentLoop;

/// Writes a C file of these loops and returns its path. Each call is told that
/// its arguments are inside the cut.
std::string writeLoops(Build &build, const MathFunction &function,
                       llvm::ArrayRef<Shape> shapes, const Cut &cut);

/// A shared object, which stays loaded until the process ends.
struct LoopLibrary {
  void *handle = nullptr;
  /// The symbols that the object file left undefined.
  std::vector<std::string> imports;

  Loop get(const char *symbol) const;
};

/// Links with plain Clang, so that no compiler's start-up code can turn on
/// flush-to-zero.
LoopLibrary loadLoops(Build &build, const std::string &object,
                      const Command &libraries = {});

} // namespace fmath::measure

#endif
