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
#include "lowering/MathFunctions.def"
};

static const MathFunction *findBy(llvm::StringLiteral MathFunction::*column,
                                  StringRef value) {
  const auto *row = llvm::find_if(
      table, [&](const MathFunction &row) { return row.*column == value; });
  return row == std::end(table) ? nullptr : row;
}

llvm::ArrayRef<MathFunction> fmathc::mathFunctions() { return table; }

const MathFunction *fmathc::findMathFunction(StringRef name) {
  return findBy(&MathFunction::name, name);
}

const MathFunction *fmathc::findMathFunctionOfOp(StringRef opName) {
  return findBy(&MathFunction::opName, opName);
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
