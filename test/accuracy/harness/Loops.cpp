#include "test/accuracy/harness/Loops.h"

#include "llvm/Support/FormatVariadic.h"

#include <cfloat>
#include <dlfcn.h>

using namespace llvm;

namespace fmath::measure {

/// C statements that end in the result for the variables `a` and `b`.
static std::string callOf(const MathFunction &function) {
  if (!function.isPart())
    return function.name + (function.arity == 1 ? "(a);" : "(a, b);");
  return formatv("Real part; {0}(a, {1}); y = b; part;", function.name,
                 function.math == "sin" ? "&part, &b" : "&b, &part");
}

std::string writeLoops(Build &build, const MathFunction &function,
                       ArrayRef<Shape> shapes, const Cut &cut) {
  std::string source = formatv(R"(#define _GNU_SOURCE
#include <math.h>
#include <stddef.h>
typedef {0} Real;
enum {{ HasTwoParts = {1} };
#define CALL(x, y) ({{ Real a = x, b = y; {2} {3} })
#define LOOP(name) void name(Real *out, const Real *x, Real *y, size_t n)
)",
                               function.format.cType(), int{function.isPart()},
                               cut.assumptions(), callOf(function));
  for (const Shape &shape : shapes)
    source += shape.code;
  return build.write("loops.c", source + "\n");
}

std::string linkLoops(Build &build, const std::string &object,
                      const Command &libraries) {
  return build.make("loops.so", Command{llvmTool("clang"), "-shared", object} +
                                    libraries + Command{"-lm"});
}

Loop LoopLibrary::get(const char *symbol) const {
  return handle ? reinterpret_cast<Loop>(dlsym(handle, symbol)) : nullptr;
}

static bool flushesSubnormals() {
  volatile float smallest = FLT_TRUE_MIN;
  return smallest + smallest == 0;
}

LoopLibrary loadLoops(Build &build, const std::string &sharedObject) {
  if (build.failed())
    return {};
  // Every library defines the same names, hence RTLD_LOCAL.
  void *handle = dlopen(sharedObject.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (!handle)
    build.fail(dlerror());
  if (flushesSubnormals())
    build.fail("loading the loops turned on flush-to-zero");
  return {handle};
}

} // namespace fmath::measure
