#include "test/accuracy/harness/Functions.h"

#include "test/accuracy/harness/Table.h"

#include "llvm/ADT/STLExtras.h"

namespace fmath::measure {

std::string MathFunction::describe(Arguments arguments) const {
  return hexFloat(arguments.x) +
         (arity == 2 ? ", " + hexFloat(arguments.y) : "");
}

#define ARGUMENTS_1 x
#define ARGUMENTS_2 x, y

static std::vector<MathFunction> readRows() {
  std::vector<MathFunction> rows = {
#define FMATH_FUNCTION(name, op, arity, lowest, highest, from, to, from2, to2) \
  {#name,                                                                      \
   op,                                                                         \
   arity,                                                                      \
   {lowest, highest},                                                          \
   {from, to},                                                                 \
   {from2, to2},                                                               \
   [](double x, double y) { return ::name(ARGUMENTS_##arity); },               \
   [](long double x, long double y) { return ::name##l(ARGUMENTS_##arity); }},
#include "lowering/MathFunctions.def"
  };
  auto addPart = [&](llvm::StringRef row, llvm::StringRef math) {
    MathFunction part = *llvm::find_if(
        rows, [&](const MathFunction &whole) { return whole.row == math; });
    part.row = row;
    part.mlirOp = "";
    rows.push_back(part);
  };
#define FMATH_PART(name, math, ...) addPart(#name, #math);
#include "lowering/MathFunctions.def"
  return rows;
}

llvm::ArrayRef<MathFunction> mathFunctions() {
  static const std::vector<MathFunction> functions = [] {
    std::vector<MathFunction> both;
    for (Format format : {Format::of<float>(), Format::of<double>()})
      for (MathFunction function : readRows()) {
        function.format = format;
        function.name = function.row.split('_').first.str() + format.suffix();
        both.push_back(function);
      }
    return both;
  }();
  return functions;
}

} // namespace fmath::measure
