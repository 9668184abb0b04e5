#include "test/accuracy/harness/Loops.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cfloat>
#include <dlfcn.h>

using namespace llvm;

namespace fmath::measure {

const Shape plainLoop = {"plain", R"(
LOOP(plain) {
  for (size_t i = 0; i < n; ++i)
    out[i] = CALL(x[i], y[i]);
})"};

const Shape conditionalLoop = {"conditional", R"(
LOOP(conditional) {
  for (size_t i = 0; i < n; ++i)
    if (out[i] != 0)
      out[i] = CALL(x[i], y[i]);
})"};

const Shape scalarFunctionLoop = {"scalar", R"(
__attribute__((noinline)) static float scalarCall(float x, float y) {
  return CALL(x, y);
}
LOOP(scalar) {
  for (size_t i = 0; i < n; ++i)
    out[i] = scalarCall(x[i], y[i]);
})"};

const Shape unvectorizedLoop = {"unvectorized", R"(
LOOP(unvectorized) {
#pragma clang loop vectorize(disable) interleave(disable) unroll(disable)
  for (size_t i = 0; i < n; ++i)
    out[i] = CALL(x[i], y[i]);
})"};

const Shape dependentLoop = {"dependent", R"(
LOOP(dependent) {
  float last = 0;
  for (size_t i = 0; i < n; ++i)
    out[i] = last = CALL(x[i] + last * 0, y[i]);
})"};

std::string writeLoops(Build &build, const MathFunction &function,
                       ArrayRef<Shape> shapes, const Cut &cut) {
  std::string source =
      formatv(R"(#include <math.h>
#include <stddef.h>
#define APPLY(x, y) {0}({1})
#define CALL(x, y) ({{ float a = x, b = y; {2} APPLY(a, b); })
#define LOOP(name) void name(float *out, const float *x, const float *y, size_t n)
)",
              function.floatName(), function.arguments(), cut.assumptions());
  for (const Shape &shape : shapes)
    source += shape.code;
  return build.write("loops.c", source + "\n");
}

Loop LoopLibrary::get(const char *symbol) const {
  return reinterpret_cast<Loop>(dlsym(handle, symbol));
}

static bool flushesSubnormals() {
  volatile float smallest = FLT_TRUE_MIN;
  return smallest + smallest == 0;
}

LoopLibrary loadLoops(Build &build, const std::string &object,
                      const Command &libraries) {
  std::string imports =
      build.run({llvmTool("llvm-nm"), "--undefined-only", "-j", object});
  std::string shared =
      build.make("loops.so", Command{llvmTool("clang"), "-shared", object} +
                                 libraries + Command{"-lm"});
  if (build.failed())
    return {};

  // Every library defines the same names, hence RTLD_LOCAL.
  void *handle = dlopen(shared.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (!handle)
    build.fail(dlerror());
  if (flushesSubnormals())
    build.fail("loading the loops turned on flush-to-zero");
  SmallVector<StringRef> names;
  SplitString(imports, names);
  return {handle, {names.begin(), names.end()}};
}

} // namespace fmath::measure
