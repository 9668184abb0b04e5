#include "lowering/Transforms/KernelChoice.h"
#include "lowering/Transforms/Passes.h"
#include "lowering/Transforms/Rewriting.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

#include <cmath>

namespace fmathc {
#define GEN_PASS_DEF_IDENTITIESPASS
#include "lowering/Transforms/Passes.h.inc"
} // namespace fmathc

using namespace mlir;
using namespace fmathc;
using arith::FastMathFlags;

/// LLVM's own limit for turning pow into products.
constexpr int largestExponent = 32;

static bool isFast(Operation *op) {
  return op &&
         bitEnumContainsAll(getFastMathFlags(op),
                            FastMathFlags::reassoc | FastMathFlags::afn |
                                FastMathFlags::arcp | FastMathFlags::nnan |
                                FastMathFlags::ninf);
}

/// The function that `op` is, if it is free to change.
static StringRef nameOf(Operation *op) {
  return isFast(op) && getPermittedUlp(op) ? StringRef(mathFunctionOf(op)->name)
                                           : "";
}

static std::optional<double> constantOf(Value value) {
  APFloat constant(0.0);
  if (!matchPattern(value, m_ConstantFloat(&constant)))
    return std::nullopt;
  return constant.convertToDouble();
}

static bool isExponential(StringRef name) {
  return llvm::is_contained({"exp", "exp2", "exp10"}, name);
}

namespace {
/// A call whose result goes nowhere else.
struct Call {
  explicit Call(Value value)
      : op(value.getDefiningOp()), name(value.hasOneUse() ? nameOf(op) : "") {}

  Value operator[](unsigned index) const { return op->getOperand(index); }

  Operation *op;
  StringRef name;
};

class Simplifier {
public:
  explicit Simplifier(Operation *root)
      : root(root), builder(root->getLoc(), root) {}

  Value simplify() {
    StringRef name = nameOf(root);
    if (isa<arith::MulFOp, arith::DivFOp>(root))
      return productOrQuotient(isa<arith::DivFOp>(root));
    if (name == "pow")
      return power();
    if (!isa<math::SqrtOp>(root) && name.empty())
      return nullptr;
    Value x = root->getOperand(0);
    Call inner(x);
    if (isa<math::SqrtOp>(root) && isExponential(inner.name))
      return call(inner.name, make<arith::MulFOp>(inner[0], constant(0.5)),
                  {inner.op});
    if (undoes(name, inner.name) || undoes(inner.name, name) ||
        (name == "tan" && inner.name == "atan"))
      return inner[0];
    if (name == "log1p" && inner.name == "exp")
      return compound("softplus", inner);
    if (std::optional<Call> exponential =
            name == "log" ? onePlusExp(x) : std::nullopt)
      return compound("softplus", *exponential);
    return nullptr;
  }

private:
  static bool undoes(StringRef logarithm, StringRef exponential) {
    return isExponential(exponential) && logarithm.consume_front("log") &&
           logarithm == exponential.drop_front(3);
  }

  static std::optional<Call> onePlusExp(Value value) {
    auto sum = value.getDefiningOp<arith::AddFOp>();
    if (!isFast(sum) || !value.hasOneUse() || constantOf(sum.getRhs()) != 1.0 ||
        Call(sum.getLhs()).name != "exp")
      return std::nullopt;
    return Call(sum.getLhs());
  }

  template <typename Op, typename... Values>
  Value make(Values... operands) {
    return Op::create(builder, operands..., getFastMathFlags(root));
  }

  Value constant(double value) {
    Type type = root->getResult(0).getType();
    return createScalarOrSplatConstant(
        builder, builder.getLoc(), type,
        builder.getFloatAttr(getElementTypeOrSelf(type), value).getValue());
  }

  /// It has the least of the permissions of the calls that it stands for.
  Value call(StringRef name, ValueRange inputs, ArrayRef<Operation *> sources) {
    Operation *op = createMathOp(builder, builder.getLoc(),
                                 *findMathFunction(name), inputs);
    double ulp = getPermittedUlp(root).value_or(HUGE_VAL);
    for (Operation *source : sources)
      ulp = std::min(ulp, getPermittedUlp(source).value());
    setPermittedUlp(op, ulp);
    setFastMathFlags(op, getFastMathFlags(root));
    return op->getResult(0);
  }

  /// In place of an exponential and three roundings, if they are in the tier
  /// that fast-math permits.
  Value compound(StringRef name, const Call &exponential) {
    double ulp = std::min(getPermittedUlp(exponential.op).value(),
                          getPermittedUlp(root).value_or(HUGE_VAL));
    if (ulp < Kernel{}.ulp || ulp >= looseUlp<float>)
      return nullptr;
    Value result = call(name, exponential[0], {exponential.op});
    setPermittedUlp(result.getDefiningOp(), ulp + 1.5);
    return result;
  }

  Value productOrQuotient(bool divides) {
    Call a(root->getOperand(0));
    Call b(root->getOperand(1));
    auto combine = [&](Value x, Value y) {
      return divides ? make<arith::SubFOp>(x, y) : make<arith::AddFOp>(x, y);
    };
    if (isExponential(a.name) && a.name == b.name)
      return call(a.name, combine(a[0], b[0]), {a.op, b.op});
    if (a.name == "pow" && b.name == "pow" && a[0] == b[0])
      return call("pow", {a[0], combine(a[1], b[1])}, {a.op, b.op});
    if (!divides)
      return nullptr;
    if (a.name == "sin" && b.name == "cos" && a[0] == b[0])
      return call("tan", a[0], {a.op, b.op});
    Value reciprocal;
    if (isExponential(b.name))
      reciprocal = call(b.name, make<arith::NegFOp>(b[0]), {b.op});
    else if (std::optional<Call> exponential = onePlusExp(root->getOperand(1)))
      reciprocal = compound("logistic", *exponential);
    if (!reciprocal || constantOf(root->getOperand(0)) == 1.0)
      return reciprocal;
    return make<arith::MulFOp>(root->getOperand(0), reciprocal);
  }

  Value power() {
    Value x = root->getOperand(0);
    Value y = root->getOperand(1);
    if (Call base(x); isExponential(base.name))
      return call(base.name, make<arith::MulFOp>(base[0], y), {base.op});
    // A tighter or looser bound than fast-math's own was asked for, and is
    // kept.
    if (getPermittedUlp(root) != Kernel{}.ulp)
      return nullptr;
    if (std::optional<double> base = constantOf(x);
        base > 0.0 && base != 1.0 && base != 10.0)
      return call("exp2", make<arith::MulFOp>(y, constant(std::log2(*base))),
                  {});
    std::optional<double> exponent = constantOf(y);
    if (exponent == (isFloat(y) ? 1.0F / 3 : 1.0 / 3))
      return call("cbrt", x, {});
    double halves = 2 * std::abs(exponent.value_or(0));
    if (halves == 0 || halves > 2 * largestExponent ||
        halves != std::floor(halves))
      return nullptr;
    return byProducts(x, int(halves), exponent < 0.0);
  }

  Value byProducts(Value x, int halves, bool isNegative) {
    Value product = halves % 2 != 0 ? make<math::SqrtOp>(x) : nullptr;
    for (int rest = halves / 2; rest != 0; rest /= 2) {
      if (rest % 2 != 0)
        product = product ? make<arith::MulFOp>(product, x) : x;
      if (rest > 1)
        x = make<arith::MulFOp>(x, x);
    }
    return isNegative ? make<arith::DivFOp>(constant(1), product) : product;
  }

  Operation *root;
  ImplicitLocOpBuilder builder;
};

struct IdentitiesPass : fmathc::impl::IdentitiesPassBase<IdentitiesPass> {
  void runOnOperation() override {
    bool changed = false;
    // Only earlier operations are erased along the way.
    for (Operation *op :
         llvm::to_vector(llvm::make_pointer_range(getOperation().getOps()))) {
      if (!isFast(op) || op->use_empty())
        continue;
      Value simpler = Simplifier(op).simplify();
      if (!simpler)
        continue;
      remark::passed(op->getLoc(), remarkOf("fmath-identity", "Identity"))
          << "expression simplified by an identity that fast-math permits";
      op->getResult(0).replaceAllUsesWith(simpler);
      eraseWithUnusedSources(op);
      changed = true;
    }
    if (!changed)
      markAllAnalysesPreserved();
  }
};
} // namespace
