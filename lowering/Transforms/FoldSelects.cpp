// Passes.td gives each fold with what it needs, and why.

#include "lowering/Analysis/RangeAnalysis.h"
#include "lowering/Dialect/Predicates.h"
#include "lowering/Transforms/Passes.h"
#include "lowering/Transforms/Rewriting.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"

namespace fmathc {
#define GEN_PASS_DEF_FOLDSELECTSPASS
#include "lowering/Transforms/Passes.h.inc"
} // namespace fmathc

using namespace mlir;
using namespace fmathc;
using arith::FastMathFlags;
using llvm::CmpInst;

namespace {
/// A select on an ordering of two floats, read from the side of `left`.
struct Choice {
  SelectOp select;
  arith::CmpFOp comparison;
  OpOperand *left, *right;
  /// The arms for left < right and for left > right.
  OpOperand *ifLess, *ifGreater;
  /// Equal sides choose `ifLess` if this is set, and else `ifGreater`.
  bool isTieLess;

  Choice mirrored() const {
    return {select, comparison, right, left, ifGreater, ifLess, !isTieLess};
  }

  bool has(FastMathFlags flags) const {
    return bitEnumContainsAll(getFastMathFlags(select), flags);
  }
};

struct Fold {
  StringRef name;
  /// The flags without which the select must stay.
  FastMathFlags missing;
  /// Reads its operands only when called, as other folds may replace them.
  std::function<Value(ImplicitLocOpBuilder &)> build;
};

class Matcher {
public:
  explicit Matcher(function_ref<const RangeAnalysis &()> ranges)
      : ranges(ranges) {}

  std::optional<Fold> match(SelectOp select) const;

private:
  std::optional<Fold> matchAbs(const Choice &choice) const;
  std::optional<Fold> matchMinOrMax(const Choice &choice) const;
  std::optional<Fold> matchCopySign(const Choice &choice) const;
  bool isClampOfLeft(const Choice &choice, OpOperand &arm, bool isMax) const;

  FloatRange rangeAt(OpOperand *use) const {
    return ranges().at(*use).floats();
  }

  function_ref<const RangeAnalysis &()> ranges;
};
} // namespace

static std::optional<Choice> readChoice(SelectOp select) {
  auto comparison = select.getCondition().getDefiningOp<arith::CmpFOp>();
  if (!comparison || comparison.getLhs().getType() != select.getType() ||
      !Range::full(select.getType()).isFloat())
    return std::nullopt;
  auto armFor = [&, predicate = predicateOf(comparison)](unsigned outcome) {
    return &select->getOpOperand(predicate & outcome ? 1 : 2);
  };
  OpOperand *ifLess = armFor(CmpInst::FCMP_OLT);
  OpOperand *ifGreater = armFor(CmpInst::FCMP_OGT);
  if (ifLess == ifGreater)
    return std::nullopt;
  return Choice{select,
                comparison,
                &comparison.getLhsMutable(),
                &comparison.getRhsMutable(),
                ifLess,
                ifGreater,
                armFor(CmpInst::FCMP_OEQ) == ifLess};
}

static bool isSame(Value a, Value b) {
  Attribute first;
  Attribute second;
  return a == b || (matchPattern(a, m_Constant(&first)) &&
                    matchPattern(b, m_Constant(&second)) && first == second);
}

static bool isNegationOf(Value negated, Value value) {
  if (auto negation = negated.getDefiningOp<arith::NegFOp>())
    return negation.getOperand() == value;
  APFloat first(0.0);
  APFloat second(0.0);
  return matchPattern(negated, m_ConstantFloat(&first)) &&
         matchPattern(value, m_ConstantFloat(&second)) &&
         first.bitwiseIsEqual(-second);
}

static FastMathFlags neededIf(bool isNeeded, FastMathFlags flag) {
  return isNeeded ? flag : FastMathFlags::none;
}

std::optional<Fold> Matcher::matchAbs(const Choice &choice) const {
  Value x = choice.left->get();
  bool isNegated = choice.ifLess->get() == x;
  OpOperand *kept = isNegated ? choice.ifLess : choice.ifGreater;
  OpOperand *flipped = isNegated ? choice.ifGreater : choice.ifLess;
  if (!matchPattern(choice.right->get(), m_AnyZeroFloat()) ||
      kept->get() != x || !isNegationOf(flipped->get(), x))
    return std::nullopt;

  // Both zeros go the way of one sign, which is wrong for the other.
  llvm::FPClassTest wrong =
      llvm::fcNan | (choice.isTieLess ? llvm::fcPosZero : llvm::fcNegZero);
  bool needsFlag =
      !choice.has(FastMathFlags::nsz) && rangeAt(choice.left).mayBe(wrong);
  return Fold{
      isNegated ? "-fabs" : "fabs", neededIf(needsFlag, FastMathFlags::nsz),
      [=](ImplicitLocOpBuilder &builder) -> Value {
        FastMathFlags flags = getFastMathFlags(choice.select);
        Value size = math::AbsFOp::create(builder, kept->get(), flags);
        return isNegated ? arith::NegFOp::create(builder, size, flags) : size;
      }};
}

/// Whether `arm` is min(left, limit) for a maximum with `right`, or max(left,
/// limit) for a minimum, with the limit beyond `right`.
bool Matcher::isClampOfLeft(const Choice &choice, OpOperand &arm,
                            bool isMax) const {
  Operation *inner = arm.get().getDefiningOp();
  SmallVector<OpOperand *, 2> sides;
  if (isMax ? isa_and_present<arith::MinNumFOp>(inner)
            : isa_and_present<arith::MaxNumFOp>(inner)) {
    sides = {&inner->getOpOperand(0), &inner->getOpOperand(1)};
  } else if (auto select = dyn_cast_if_present<SelectOp>(inner)) {
    std::optional<Choice> nested = readChoice(select);
    if (nested &&
        isSame((isMax ? nested->ifLess : nested->ifGreater)->get(),
               nested->left->get()) &&
        isSame((isMax ? nested->ifGreater : nested->ifLess)->get(),
               nested->right->get()))
      sides = {nested->left, nested->right};
  }
  if (sides.empty())
    return false;
  if (sides[0]->get() != choice.left->get())
    std::swap(sides[0], sides[1]);
  APFloat limit(0.0);
  APFloat bound(0.0);
  return sides[0]->get() == choice.left->get() &&
         matchPattern(sides[1]->get(), m_ConstantFloat(&limit)) &&
         matchPattern(choice.right->get(), m_ConstantFloat(&bound)) &&
         (isMax ? bound < limit : limit < bound);
}

std::optional<Fold> Matcher::matchMinOrMax(const Choice &choice) const {
  bool isMax = isSame(choice.ifLess->get(), choice.right->get());
  OpOperand *ofRight = isMax ? choice.ifLess : choice.ifGreater;
  OpOperand *ofLeft = isMax ? choice.ifGreater : choice.ifLess;
  bool isClamp = !isSame(ofLeft->get(), choice.left->get());
  if (!isSame(ofRight->get(), choice.right->get()) ||
      (isClamp && !isClampOfLeft(choice, *ofLeft, isMax)))
    return std::nullopt;

  FloatRange a = rangeAt(choice.left);
  FloatRange b = rangeAt(choice.right);
  bool mayMixZeros = (a.mayBe(llvm::fcNegZero) && b.mayBe(llvm::fcPosZero)) ||
                     (a.mayBe(llvm::fcPosZero) && b.mayBe(llvm::fcNegZero));
  FastMathFlags flags = getFastMathFlags(choice.select);
  FastMathFlags needed =
      neededIf(a.mayBeNaN() || b.mayBeNaN(), FastMathFlags::nnan) |
      neededIf(mayMixZeros, FastMathFlags::nsz);
  return Fold{isClamp ? "a clamp"
              : isMax ? "fmax"
                      : "fmin",
              bitEnumClear(needed, flags),
              [=](ImplicitLocOpBuilder &builder) -> Value {
                // Without nnan, the back end would add code for NaN.
                FastMathFlags known = flags | FastMathFlags::nnan;
                if (isMax)
                  return arith::MaxNumFOp::create(builder, ofLeft->get(),
                                                  ofRight->get(), known);
                return arith::MinNumFOp::create(builder, ofLeft->get(),
                                                ofRight->get(), known);
              }};
}

std::optional<Fold> Matcher::matchCopySign(const Choice &choice) const {
  Value size = choice.ifGreater->get();
  APFloat constant(0.0);
  bool isSize = size.getDefiningOp<math::AbsFOp>() ||
                (matchPattern(size, m_ConstantFloat(&constant)) &&
                 !constant.isNegative());
  if (!matchPattern(choice.right->get(), m_AnyZeroFloat()) || !isSize ||
      !isNegationOf(choice.ifLess->get(), size))
    return std::nullopt;

  FloatRange sign = rangeAt(choice.left);
  bool excludesNaN = !sign.mayBeNaN() ||
                     (choice.has(FastMathFlags::nnan) &&
                      bitEnumContainsAll(getFastMathFlags(choice.comparison),
                                         FastMathFlags::nnan));
  bool hasWrongZero =
      sign.mayBe(choice.isTieLess ? llvm::fcPosZero : llvm::fcNegZero);
  // Adding 0 turns -0 into +0. The other way round would cost more than it
  // saves.
  if (hasWrongZero && choice.isTieLess)
    return std::nullopt;
  return Fold{"copysign", neededIf(!excludesNaN, FastMathFlags::nnan),
              [=](ImplicitLocOpBuilder &builder) -> Value {
                Value source = choice.left->get();
                if (hasWrongZero)
                  source = arith::AddFOp::create(
                      builder, source,
                      arith::ConstantOp::create(
                          builder, builder.getZeroAttr(source.getType())));
                return math::CopySignOp::create(
                    builder, choice.ifGreater->get(), source);
              }};
}

std::optional<Fold> Matcher::match(SelectOp select) const {
  std::optional<Choice> choice = readChoice(select);
  if (!choice)
    return std::nullopt;
  for (auto matcher :
       {&Matcher::matchAbs, &Matcher::matchMinOrMax, &Matcher::matchCopySign})
    for (const Choice &reading : {*choice, choice->mirrored()})
      if (std::optional<Fold> fold = (this->*matcher)(reading))
        return fold;
  return std::nullopt;
}

static void reportMiss(SelectOp select, const Fold &fold) {
  SmallVector<StringRef, 2> flags;
  if (bitEnumContainsAll(fold.missing, FastMathFlags::nnan))
    flags.push_back("nnan");
  if (bitEnumContainsAll(fold.missing, FastMathFlags::nsz))
    flags.push_back("nsz");
  remark::missed(select.getLoc(), remarkOf("fmath-select", "MissingFlag"))
      << "this choice is not folded to " << remark::metric("Fold", fold.name)
      << ": it lacks " << remark::metric("Flags", llvm::join(flags, " and "));
}

namespace {
struct FoldSelectsPass : fmathc::impl::FoldSelectsPassBase<FoldSelectsPass> {
  void runOnOperation() override {
    auto ranges = [&]() -> const RangeAnalysis & {
      return getAnalysis<RangeAnalysis>();
    };
    SmallVector<std::pair<SelectOp, Fold>> folds;
    for (auto select : getOperation().getOps<SelectOp>()) {
      std::optional<Fold> fold = Matcher(ranges).match(select);
      if (fold && fold->missing == FastMathFlags::none)
        folds.emplace_back(select, std::move(*fold));
      else if (fold)
        reportMiss(select, *fold);
    }
    if (folds.empty())
      return markAllAnalysesPreserved();

    for (auto &[select, fold] : folds) {
      remark::passed(select.getLoc(), remarkOf("fmath-select", "Folded"))
          << "choice folded to " << remark::metric("Fold", fold.name);
      ImplicitLocOpBuilder builder(select.getLoc(), select);
      select.replaceAllUsesWith(fold.build(builder));
      select.erase();
    }
  }
};
} // namespace
