#include "lowering/MathFunctions.h"

#include "lowering/Kernels/Kernel.h"

#include "llvm/ADT/STLExtras.h"

#include <array>
#include <charconv>
#include <cmath>

using namespace fmathc;
using llvm::StringRef;

#define EVALUATE_1(name) [](double x, double) { return ::name(x); }
#define EVALUATE_2(name) [](double x, double y) { return ::name(x, y); }

static constexpr MathFunction table[] = {
#define FMATH_FUNCTION(name, op, arity, lowest, highest, ...)                  \
  {#name,         #name,  op,      arity,                                      \
   name##Kernels, lowest, highest, EVALUATE_##arity(name),                     \
   name##Seams},
#define FMATH_PART(name, whole, op, lowest, highest)                           \
  {#name,         #whole, op,      1,                                          \
   name##Kernels, lowest, highest, EVALUATE_1(whole),                          \
   whole##Seams},
#define FMATH_EXACT(name, op, arity) {#name, #name, op, arity, name##Kernels},
#define FMATH_COMPOUND(name, arity) FMATH_EXACT(name, "", arity)
#include "lowering/MathFunctions.def"
};

llvm::ArrayRef<MathFunction> fmathc::mathFunctions() { return table; }

const MathFunction *fmathc::findMathFunction(StringRef name) {
  const auto *row = llvm::find_if(
      table, [&](const MathFunction &row) { return row.name == name; });
  return row == std::end(table) ? nullptr : row;
}

bool MathFunction::isExact() const {
  return !evaluate && kernels().front().ulp < 1;
}

std::optional<LibmFunction> LibmFunction::named(StringRef name) {
  // "erf" ends in f too, so the double names come first.
  if (const MathFunction *math = findMathFunction(name))
    return LibmFunction{math, false};
  if (name.consume_back("f"))
    if (const MathFunction *math = findMathFunction(name))
      return LibmFunction{math, true};
  return std::nullopt;
}

std::string LibmFunction::name() const {
  return (math->name + (isFloat ? "f" : "")).str();
}

std::string fmathc::formatUlp(double ulp) {
  std::array<char, 32> text;
  return {text.data(), std::to_chars(text.begin(), text.end(), ulp).ptr};
}
