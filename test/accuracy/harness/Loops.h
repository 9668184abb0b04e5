// The C loops that are measured, and their way into this process.

#ifndef FMATH_TEST_ACCURACY_HARNESS_LOOPS_H
#define FMATH_TEST_ACCURACY_HARNESS_LOOPS_H

#include "test/accuracy/harness/Build.h"
#include "test/accuracy/harness/Cuts.h"

namespace fmath::measure {

/// On arrays of the function's format. sincos leaves its other part in `y`.
using Loop = void (*)(void *out, const void *x, void *y, size_t n);

/// A way to call a function n times: C code that defines a Loop, in terms of
/// the macros Real, CALL(x, y) and NAME(symbol).
struct Shape {
  const char *symbol;
  const char *code;
};

/// out[i] = f(x[i]), as a user writes it.
inline constexpr Shape plainLoop = {"plain", R"(
LOOP(plain) {
  for (size_t i = 0; i < n; ++i)
    out[i] = CALL(x[i], y[i]);
})"};

/// C code with these loops, whose names end in `suffix`. Each call is told that
/// its arguments are inside the cut. One file may hold several such parts.
std::string sourceOfLoops(const MathFunction &function,
                          llvm::ArrayRef<Shape> shapes, const Cut &cut,
                          llvm::StringRef suffix = "");

/// Returns the path of a shared object. Links with plain Clang, so that no
/// compiler's start-up code can turn on flush-to-zero.
std::string linkLoops(Build &build, const std::string &object,
                      const Command &libraries = {});

/// A shared object, which stays loaded until the process ends.
struct LoopLibrary {
  void *handle = nullptr;

  Loop get(const char *symbol) const;
};

LoopLibrary loadLoops(Build &build, const std::string &sharedObject);

} // namespace fmath::measure

#endif
