#include "frontend/Rewrite/ExactSites.h"

#include "lowering/C/Prelude.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace fmathc;

void ExactSites::add(BinaryOperator &division) {
  QualType type = division.getType().getCanonicalType().getUnqualifiedType();
  if ((division.getOpcode() != BO_Div && division.getOpcode() != BO_Rem) ||
      (type != context.IntTy && type != context.LongTy &&
       type != context.LongLongTy) ||
      division.getOperatorLoc().isMacroID() || division.isEvaluatable(context))
    return;
  CharSourceRange dividend = places.textOf(division.getLHS()->getSourceRange());
  CharSourceRange divisor = places.textOf(division.getRHS()->getSourceRange());
  // Between two directives, an operand may be another for the next compiler.
  if (dividend.isInvalid() || divisor.isInvalid() ||
      edits
          .original(CharSourceRange::getCharRange(dividend.getBegin(),
                                                  divisor.getEnd()))
          .contains('#'))
    return;
  Probe operands = probes.create();
  division.setLHS(probes.watch(operands, division.getLHS()));
  division.setRHS(probes.watch(operands, division.getRHS()));
  divisions.push_back({division.getOperatorLoc(), dividend, divisor,
                       type.getAsString(), operands});
}

static bool isZero(const Expr *value, const ASTContext &context) {
  llvm::APFloat constant(0.0);
  return value->EvaluateAsFloat(constant, context) && constant.isZero();
}

static bool isSame(const Expr *a, const Expr *b, const ASTContext &context) {
  std::array<llvm::FoldingSetNodeID, 2> shapes;
  a->IgnoreParenImpCasts()->Profile(shapes[0], context, /*Canonical=*/true);
  b->IgnoreParenImpCasts()->Profile(shapes[1], context, /*Canonical=*/true);
  return shapes[0] == shapes[1];
}

static bool isNegation(const Expr *negated, const Expr *value,
                       const ASTContext &context) {
  const auto *minus = dyn_cast<UnaryOperator>(negated->IgnoreParens());
  return minus && minus->getOpcode() == UO_Minus &&
         isSame(minus->getSubExpr(), value, context);
}

static bool hasCall(const Stmt *code) {
  return code &&
         (isa<CallExpr>(code) || llvm::any_of(code->children(), hasCall));
}

void ExactSites::add(ConditionalOperator &choice) {
  auto *test =
      dyn_cast<BinaryOperator>(choice.getCond()->IgnoreParenImpCasts());
  QualType type = choice.getType();
  if (!test || !test->isRelationalOp() || choice.getQuestionLoc().isMacroID() ||
      !(type->isFloat32Type() || type->isDoubleType()))
    return;
  bool isMirrored = isZero(test->getLHS(), context);
  Expr *compared = isMirrored ? test->getRHS() : test->getLHS();
  const Expr *value = compared->IgnoreParenImpCasts();
  if (!isMirrored && !isZero(test->getRHS(), context))
    return;
  bool keepsIfTrue = isSame(choice.getTrueExpr(), value, context);
  const Expr *kept = keepsIfTrue ? choice.getTrueExpr() : choice.getFalseExpr();
  const Expr *other =
      keepsIfTrue ? choice.getFalseExpr() : choice.getTrueExpr();
  FPOptions flags = test->getFPFeaturesInEffect(context.getLangOpts());
  CharSourceRange whole = places.textOf(choice.getSourceRange());
  CharSourceRange text = places.textOf(kept->getSourceRange());
  // The text may hold no comment, line end or other site.
  if (!isSame(kept, value, context) || !isNegation(other, value, context) ||
      !context.hasSameUnqualifiedType(value->getType(), type) ||
      compared->HasSideEffects(context) || hasCall(value) ||
      choice.isEvaluatable(context) || flags.isFPConstrained() ||
      whole.isInvalid() || text.isInvalid() ||
      edits.original(whole).find_first_of("/%\n") != StringRef::npos ||
      edits.original(whole).count('?') != 1)
    return;

  BinaryOperatorKind kind = test->getOpcode();
  if (isMirrored)
    kind = BinaryOperator::reverseComparisonOp(kind);
  bool holdsBelow = kind == BO_LT || kind == BO_LE;
  bool isTieLess = kind == BO_LE || kind == BO_GT;
  llvm::FPClassTest wrong =
      llvm::fcNan | (isTieLess ? llvm::fcPosZero : llvm::fcNegZero);
  Probe probe = probes.create();
  if (isMirrored)
    test->setRHS(probes.watch(probe, compared));
  else
    test->setLHS(probes.watch(probe, compared));
  sizes.push_back({whole, text, type->isFloat32Type(),
                   holdsBelow == keepsIfTrue,
                   flags.getNoSignedZero() ? llvm::fcNone : wrong, probe});
}

void ExactSites::rewrite(Prelude &prelude) const {
  for (const Division &division : divisions) {
    Range range = probes.rangeOf(division.operands);
    if (!range.isInteger() || range.isEmpty() ||
        !range.integers().isAllNonNegative())
      continue;
    std::string cast = "(unsigned " + division.type + ")(";
    edits.surround(division.dividend, "(" + division.type + ")(" + cast, ")");
    edits.surround(division.divisor, cast, "))");
    edits.passed(division.where, "fmath-unsigned",
                 "signed division made unsigned: its operands lie in " +
                     describe(range.integers()));
  }

  for (const Size &size : sizes) {
    Range range = probes.rangeOf(size.probe);
    if (!range.isFloat())
      continue;
    if (range.floats().mayBe(size.wrong)) {
      edits.missed(size.choice.getBegin(), "fmath-select",
                   "this choice is not folded to fabs: it lacks nsz "
                   "(-fno-signed-zeros)");
      continue;
    }
    prelude.addSupport();
    std::string folded = llvm::formatv(
        "{0}{1}abs{2}({3})", size.isNegated ? "-" : "", preludePrefix,
        size.isFloat ? 32 : 64, edits.original(size.value));
    edits.replace(size.choice, folded);
    edits.passed(size.choice.getBegin(), "fmath-select",
                 size.isNegated ? "choice folded to -fabs"
                                : "choice folded to fabs");
  }
}
