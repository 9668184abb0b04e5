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

std::string sourceOfLoops(const MathFunction &function, ArrayRef<Shape> shapes,
                          const Cut &cut, StringRef suffix) {
  std::string source = formatv(R"(#define _GNU_SOURCE 1
#include <math.h>
#include <stddef.h>
// Without restrict, icx does not vectorize exp10.
#define LOOP(name) \
  void NAME(name)(Real *restrict out, const Real *x, Real *restrict y, size_t n)
#define Real {0}
#define HAS_TWO_PARTS {1}
#define CALL(x, y) ({{ Real a = x, b = y; {2} {3} })
#define NAME(name) name{4}
)",
                               function.format.cType(), int{function.isPart()},
                               cut.assumptions(), callOf(function),
                               suffix.empty() ? "" : "##" + suffix.str());
  for (const Shape &shape : shapes)
    source += shape.code;
  return source +
         "\n#undef Real\n#undef HAS_TWO_PARTS\n#undef CALL\n#undef NAME\n";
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
