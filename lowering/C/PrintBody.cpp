// Integers are unsigned, so that they wrap. A condition is a mask and a select
// is bitwise: GCC would move arithmetic into the arms of `?:`, and then refuse
// to vectorize it because it might trap.

#include "lowering/C/PrintBody.h"

#include "lowering/Dialect/FMath.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace fmathc;
using llvm::formatv;

std::string fmathc::printBits(const APInt &bits) {
  return "0x" + llvm::utohexstr(bits.getZExtValue(), /*LowerCase=*/true) +
         (bits.getBitWidth() == 64 ? "ull" : "u");
}

static std::string printFloat(const APFloat &value) {
  APInt bits = value.bitcastToAPInt();
  if (!value.isFinite())
    return formatv("fmathc_real{0}({1})", bits.getBitWidth(), printBits(bits));
  return formatv(value.isNegative() ? "({0}{1})" : "{0}{1}",
                 llvm::format("%a", value.convertToDouble()),
                 bits.getBitWidth() == 32 ? "f" : "");
}

static bool isUnit(Value value) {
  APFloat constant(0.0);
  return matchPattern(value, m_ConstantFloat(&constant)) &&
         abs(constant).isExactlyValue(1);
}

/// Whether a compiler might find `value` to be a term of a sum.
static bool reachesSum(Value value) {
  return llvm::any_of(value.getUsers(), [](Operation *user) {
    if (isa<arith::NegFOp, arith::SelectOp, SelectOp, AssumeOp,
            arith::BitcastOp, arith::XOrIOp, arith::ExtFOp, math::AbsFOp>(user))
      return reachesSum(user->getResult(0));
    if (isa<math::FmaOp, arith::MulFOp>(user))
      return llvm::any_of(user->getOperands().take_front(2), isUnit);
    return isa<arith::AddFOp, arith::SubFOp, RepeatOp, YieldOp>(user);
  });
}

/// {0} to {2} are the operands, {3} is the width of the result and {4} that of
/// the first operand.
static StringRef patternOf(Operation *op) {
  return llvm::StringSwitch<StringRef>(op->getName().stripDialect())
      .Cases({"addf", "addi"}, "{0} + {1}")
      .Cases({"subf", "subi"}, "{0} - {1}")
      .Cases({"mulf", "muli"}, "{0} * {1}")
      .Case("divf", "{0} / {1}")
      .Case("negf", "-{0}")
      .Case("absf", "fmathc_abs{3}({0})")
      .Case("sqrt", "fmathc_root{3}({0})")
      .Case("fma", "FMATHC_FMA{3}({0}, {1}, {2})")
      .Case("andi", "{0} & {1}")
      .Case("ori", "{0} | {1}")
      .Case("xori", "{0} ^ {1}")
      .Case("shli", "{0} << ({1} % {3})")
      .Case("shrui", "{0} >> ({1} % {3})")
      .Case("shrsi", "(fmathc_u{3})((fmathc_i{3}){0} >> ({1} % {3}))")
      .Case("minui", "{0} < {1} ? {0} : {1}")
      .Case("maxui", "{0} > {1} ? {0} : {1}")
      .Case("minsi", "fmathc_min{3}({0}, {1})")
      .Case("maxsi", "fmathc_max{3}({0}, {1})")
      .Cases({"extf", "truncf", "uitofp"}, "(fmathc_f{3}){0}")
      .Case("sitofp", "(fmathc_f{3})(fmathc_i{4}){0}")
      .Cases({"extui", "trunci"}, "(fmathc_u{3}){0}")
      .Case("extsi", "(fmathc_u{3})(fmathc_i{4}){0}")
      .Case("to_integer",
            "(fmathc_u{3})(fmathc_i{3})fmathc_below{4}({0}, 0x1p{3}f / 2)")
      .Default("");
}

static StringRef patternOf(arith::CmpFOp comparison) {
  return llvm::StringSwitch<StringRef>(stringifyEnum(comparison.getPredicate()))
      .Case("oeq", "{0} == {1}")
      .Case("olt", "{0} < {1}")
      .Case("ole", "{0} <= {1}")
      .Case("ogt", "{0} > {1}")
      .Case("oge", "{0} >= {1}")
      .Case("one", "({0} < {1}) | ({0} > {1})")
      .Case("ord", "({0} == {0}) & ({1} == {1})")
      .Case("une", "{0} != {1}")
      .Case("ult", "!({0} >= {1})")
      .Case("ule", "!({0} > {1})")
      .Case("ugt", "!({0} <= {1})")
      .Case("uge", "!({0} < {1})")
      .Case("ueq", "!({0} < {1}) & !({0} > {1})")
      .Case("uno", "({0} != {0}) | ({1} != {1})")
      .Default("");
}

/// {2} is the width of the operands.
static StringRef patternOf(arith::CmpIOp comparison) {
  return llvm::StringSwitch<StringRef>(stringifyEnum(comparison.getPredicate()))
      .Case("eq", "{0} == {1}")
      .Case("ult", "{0} < {1}")
      .Case("ule", "{0} <= {1}")
      .Case("slt", "(fmathc_i{2}){0} < (fmathc_i{2}){1}")
      .Case("sle", "(fmathc_i{2}){0} <= (fmathc_i{2}){1}")
      .Default("");
}

[[noreturn]] static void reportUnprintable(Operation *op) {
  llvm::reportFatalInternalError("fmathc cannot print " +
                                 op->getName().getStringRef() + " as C");
}

namespace {
class Printer {
public:
  Printer(function_ref<std::string(DenseElementsAttr)> nameTable,
          function_ref<std::string(Operation *)> nameCallee)
      : nameTable(nameTable), nameCallee(nameCallee) {}

  std::string print(func::FuncOp code) {
    for (auto [argument, name] :
         llvm::zip(code.getArguments(), parameterNames)) {
      printed[argument] = {name.str(), widthOf(argument)};
      // The caller's argument may be a product.
      if (reachesSum(argument))
        define(argument, rounded(argument, name));
      else if (argument.use_empty())
        line("(void)" + name + ";");
    }
    printBlock(code.front());
    line("return " + textOf(code.front().getTerminator()->getOperand(0)) + ";");
    return body;
  }

private:
  struct Printed {
    std::string text;
    /// A mask is as wide as what was compared.
    unsigned width;
  };

  static bool isMask(Value value) { return value.getType().isInteger(1); }
  static bool isReal(Value value) { return isa<FloatType>(value.getType()); }

  unsigned widthOf(Value value) const {
    return isMask(value) ? printed.at(value).width
                         : value.getType().getIntOrFloatBitWidth();
  }

  std::string textOf(Value value) const { return printed.at(value).text; }

  /// A mask is brought to `width`.
  std::string textOf(Value value, unsigned width) const {
    if (!isMask(value) || widthOf(value) == width)
      return textOf(value);
    return formatv("(fmathc_u{0})(fmathc_i{1}){2}", width, widthOf(value),
                   textOf(value));
  }

  void line(const Twine &text) { body += (indent + text + "\n").str(); }

  void define(Value value, const std::string &text, unsigned width = 0) {
    width = width ? width : widthOf(value);
    std::string name = "t" + std::to_string(++count);
    line(formatv("fmathc_{0}{1} {2} = {3};", isReal(value) ? "f" : "u", width,
                 name, text));
    printed[value] = {name, width};
  }

  std::string rounded(Value value, StringRef text) const {
    return formatv("fmathc_rounded{0}({1})", widthOf(value), text);
  }

  void printBlock(Block &block) {
    for (Operation &op : block.without_terminator()) {
      if (auto constant = dyn_cast<arith::ConstantOp>(op))
        printed[constant] = printConstant(constant.getValue());
      else if (auto comparison = dyn_cast<arith::CmpFOp>(op))
        printComparison(&op, patternOf(comparison));
      else if (auto comparison = dyn_cast<arith::CmpIOp>(op))
        printComparison(&op, patternOf(comparison));
      else if (isa<arith::SelectOp, SelectOp>(op))
        printSelect(&op);
      else if (isa<AssumeOp>(op))
        define(op.getResult(0), textOf(op.getOperand(0)),
               widthOf(op.getOperand(0)));
      else if (std::string callee = nameCallee ? nameCallee(&op) : "";
               !callee.empty())
        printCall(&op, callee);
      else if (auto cast = dyn_cast<arith::BitcastOp>(op))
        define(cast,
               formatv("fmathc_{0}{1}({2})", isReal(cast) ? "real" : "bits",
                       widthOf(cast), textOf(cast.getIn())));
      else if (auto lookup = dyn_cast<LookupOp>(op))
        printLookup(lookup);
      else if (auto repeat = dyn_cast<RepeatOp>(op))
        printLoop(repeat);
      else
        printByPattern(&op);
    }
  }

  static Printed printConstant(TypedAttr constant) {
    unsigned width = std::max(constant.getType().getIntOrFloatBitWidth(), 32U);
    if (auto real = dyn_cast<FloatAttr>(constant))
      return {printFloat(real.getValue()), width};
    return {printBits(cast<IntegerAttr>(constant).getValue().sext(width)),
            width};
  }

  void printComparison(Operation *op, StringRef pattern) {
    if (pattern.empty())
      reportUnprintable(op);
    unsigned width = widthOf(op->getOperand(0));
    std::string test = formatv(/*Validate=*/false, pattern.str().c_str(),
                               textOf(op->getOperand(0)),
                               textOf(op->getOperand(1), width), width);
    define(op->getResult(0), formatv("FMATHC_MASK{0}({1})", width, test),
           width);
  }

  void printSelect(Operation *op) {
    Value result = op->getResult(0);
    unsigned width = widthOf(op->getOperand(1));
    define(result,
           formatv("fmathc_{0}{1}({2}, {3}, {4})",
                   isReal(result) ? "select" : "blend", width,
                   textOf(op->getOperand(0), width), textOf(op->getOperand(1)),
                   textOf(op->getOperand(2), width)),
           width);
  }

  void printCall(Operation *op, StringRef callee) {
    auto arguments = llvm::map_to_vector(
        op->getOperands(), [&](Value each) { return textOf(each); });
    define(op->getResult(0),
           formatv("{0}({1})", callee, llvm::join(arguments, ", ")));
  }

  void printLookup(LookupOp lookup) {
    auto table = cast<DenseElementsAttr>(lookup.getTable());
    ArrayRef<int64_t> shape = table.getType().getShape();
    for (OpResult result : lookup.getResults()) {
      if (result.use_empty())
        continue;
      unsigned width = widthOf(result);
      std::string entry =
          formatv("{0}[(fmathc_i{1})({2} & {3}) * {4} + {5}]", nameTable(table),
                  width, textOf(lookup.getIndex()), shape[0] - 1, shape[1],
                  result.getResultNumber());
      define(result, isReal(result)
                         ? formatv("fmathc_real{0}({1})", width, entry).str()
                         : entry);
    }
  }

  void printLoop(RepeatOp repeat) {
    Block &step = repeat.getBody().front();
    for (auto [state, input, result] : llvm::zip_equal(
             step.getArguments(), repeat.getInputs(), repeat.getResults())) {
      define(state, textOf(input), widthOf(input));
      Printed variable = printed.at(state);
      printed[result] = variable;
    }
    line("for (;;) {");
    indent += "  ";
    printBlock(step);
    ValueRange next = step.getTerminator()->getOperands();
    // One state may be the next value of another.
    for (Value value : next)
      if (llvm::is_contained(step.getArguments(), value))
        reportUnprintable(repeat);
    for (auto [state, value] : llvm::zip(step.getArguments(), next))
      line(textOf(state) + " = " + textOf(value, widthOf(state)) + ";");
    line("if (!" + textOf(next.back()) + ") break;");
    indent.resize(indent.size() - 2);
    line("}");
  }

  void printByPattern(Operation *op) {
    StringRef pattern = patternOf(op);
    if (pattern.empty() ||
        isMask(op->getOperand(0)) != isMask(op->getResult(0)))
      reportUnprintable(op);
    Value result = op->getResult(0);
    unsigned given = widthOf(op->getOperand(0));
    unsigned width = isMask(result) ? given : widthOf(result);
    std::array<std::string, 3> operands;
    for (auto [text, operand] : llvm::zip(operands, op->getOperands()))
      text = textOf(operand, width);
    std::string text =
        formatv(/*Validate=*/false, pattern.str().c_str(), operands[0],
                operands[1], operands[2], width, given);
    if (isa<arith::MulFOp, arith::DivFOp>(op) && reachesSum(result))
      text = rounded(result, text);
    define(result, text, width);
  }

  function_ref<std::string(DenseElementsAttr)> nameTable;
  function_ref<std::string(Operation *)> nameCallee;
  DenseMap<Value, Printed> printed;
  unsigned count = 0;
  std::string indent = "  ";
  std::string body;
};
} // namespace

std::string
fmathc::printBody(func::FuncOp code,
                  function_ref<std::string(DenseElementsAttr)> nameTable,
                  function_ref<std::string(Operation *)> nameCallee) {
  return Printer(nameTable, nameCallee).print(code);
}
