#include "test/accuracy/harness/Functions.h"

#include <cmath>

namespace fmath::measure {

#define ARGUMENTS_1 x
#define ARGUMENTS_2 x, y

llvm::ArrayRef<MathFunction> mathFunctions() {
  static const MathFunction functions[] = {
#define FMATH_FUNCTION(name, op, arity, lowest, highest, from, to, from2, to2) \
  {#name,                                                                      \
   op,                                                                         \
   arity,                                                                      \
   {lowest, highest},                                                          \
   {from, to},                                                                 \
   {from2, to2},                                                               \
   [](double x, double y) { return ::name(ARGUMENTS_##arity); }},
#include "lowering/MathFunctions.def"
  };
  return functions;
}

} // namespace fmath::measure
