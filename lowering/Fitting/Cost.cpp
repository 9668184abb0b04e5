#include "lowering/Fitting/Cost.h"

#include "llvm/ADT/StringSwitch.h"

using namespace fmathc::fitting;

/// The float kernel within 3.5 ULP, from its time on AVX2.
static double costOfKernel(llvm::StringRef function) {
  return llvm::StringSwitch<double>(function)
      .Cases({"exp", "exp2", "exp10", "log", "log2", "log10"}, 10)
      .Cases({"sin", "cos", "expm1", "erf"}, 12)
      .Cases({"erfc", "asinh", "acosh", "atanh"}, 22)
      .Case("pow", 32)
      .Default(16);
}

static double costOfCall(const Node &call) {
  constexpr double longerInDouble = 1.5, slowerInLibm = 6, fasterIfLoose = 0.7;
  if (call.function->name == "sqrt")
    return 8;
  double cost = costOfKernel(call.function->meaning);
  if (call.type == Type::Double)
    cost *= longerInDouble;
  if (call.ulp == 0)
    return cost * slowerInLibm;
  return call.ulp >= 4096 ? cost * fasterIfLoose : cost;
}

double fmathc::fitting::costOf(const Expression &expression) {
  // The divider works beside the other units.
  double arithmetic = 0, divider = 0;
  for (const Node &node : expression.nodes) {
    switch (node.op) {
    case Op::Variable:
    case Op::Constant:
    case Op::Negate:
      break;
    case Op::Multiply:
    case Op::MulAdd:
      arithmetic += 1;
      break;
    case Op::Divide:
      arithmetic += 2;
      divider += node.type == Type::Float ? 7 : 10;
      break;
    case Op::Nearest:
      arithmetic += 1.5;
      break;
    case Op::Lookup:
      arithmetic += 2.5;
      break;
    case Op::Call:
      arithmetic += costOfCall(node);
      break;
    default:
      // More units can do these.
      arithmetic += 0.5;
    }
  }
  return std::max(arithmetic, divider);
}
