#include "frontend/Rewrite/ExactSites.h"

#include "frontend/Rewrite/Effects.h"
#include "lowering/C/Prelude.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace fmathc;

void ExactSites::add(BinaryOperator &division) {
  QualType type = division.getType().getCanonicalType().getUnqualifiedType();
  if (!llvm::is_contained({BO_Div, BO_Rem, BO_DivAssign, BO_RemAssign},
                          division.getOpcode()) ||
      (type != context.IntTy && type != context.LongTy &&
       type != context.LongLongTy) ||
      division.getOperatorLoc().isMacroID() || division.isEvaluatable(context))
    return;
  const auto *assignment = dyn_cast<CompoundAssignOperator>(&division);
  Expr *left = division.getLHS();
  if (assignment &&
      (!context.hasSameType(assignment->getComputationResultType(), type) ||
       left->HasSideEffects(context) ||
       division.getRHS()->HasSideEffects(context) || left->refersToBitField() ||
       left->getType().isVolatileQualified() ||
       left->getType()->isAtomicType()))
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
  division.setRHS(probes.watch(operands, division.getRHS()));
  if (assignment)
    division.setRHS(probes.watchBefore(operands, left, division.getRHS()));
  else
    division.setLHS(probes.watch(operands, left));
  divisions.push_back({division.getOperatorLoc(),
                       assignment ? CharSourceRange() : dividend, divisor,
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

/// A text that goes may hold no comment, line end or other site.
static bool isPlain(StringRef text) {
  return !text.empty() && text.find_first_of("/%\n") == StringRef::npos &&
         text.count('?') <= 1;
}

void ExactSites::add(ConditionalOperator &choice) {
  if (!choice.getQuestionLoc().isMacroID() && !choice.isEvaluatable(context))
    addSize(*choice.getCond(), *choice.getTrueExpr(), *choice.getFalseExpr(),
            places.textOf(choice.getSourceRange()), {});
}

static const Stmt *withoutBraces(const Stmt *code) {
  const auto *block = dyn_cast_if_present<CompoundStmt>(code);
  return block && block->size() == 1 ? withoutBraces(block->body_front())
                                     : code;
}

static const BinaryOperator *asAssignment(const Stmt *code) {
  const auto *assignment = dyn_cast_if_present<BinaryOperator>(code);
  return assignment && assignment->getOpcode() == BO_Assign ? assignment
                                                            : nullptr;
}

/// What the arms return, or assign to one place. Null if they do neither.
static std::pair<const Expr *, const Expr *>
resultsOf(const IfStmt &choice, const Stmt *next, const ASTContext &context) {
  const Stmt *first = withoutBraces(choice.getThen());
  const Stmt *second = withoutBraces(choice.getElse());
  if (const auto *exit = dyn_cast<ReturnStmt>(first)) {
    const auto *other = dyn_cast_if_present<ReturnStmt>(second ? second : next);
    return {exit->getRetValue(), other ? other->getRetValue() : nullptr};
  }
  const BinaryOperator *assignment = asAssignment(first);
  const BinaryOperator *other = asAssignment(second);
  if (assignment && other &&
      isSame(assignment->getLHS(), other->getLHS(), context))
    return {assignment->getRHS(), other->getRHS()};
  // Other memory may be read-only, or another thread's.
  if (assignment && !second && isLocalVariable(*assignment->getLHS()))
    return {assignment->getRHS(), assignment->getLHS()};
  return {};
}

void ExactSites::add(IfStmt &choice, const Stmt *next) {
  auto [ifTrue, ifFalse] = resultsOf(choice, next, context);
  CharSourceRange test = places.textOf(choice.getCond()->getSourceRange());
  if (!ifTrue || !ifFalse || choice.getIfLoc().isMacroID() ||
      test.isInvalid() || !isPlain(edits.original(test)))
    return;
  CharSourceRange whole =
      places.textOf({choice.getIfLoc(), ifFalse->getEndLoc()});
  if (whole.isValid() && !edits.original(whole).contains('#') &&
      ifTrue->getBeginLoc().isFileID())
    addSize(*choice.getCond(), *ifTrue->IgnoreImpCasts(),
            *ifFalse->IgnoreImpCasts(), places.textOf(ifTrue->getSourceRange()),
            test);
}

void ExactSites::addSize(Expr &condition, const Expr &ifTrue,
                         const Expr &ifFalse, CharSourceRange result,
                         CharSourceRange testText) {
  auto *test = dyn_cast<BinaryOperator>(condition.IgnoreParenImpCasts());
  QualType type = ifTrue.getType();
  if (!test || !test->isRelationalOp() ||
      !(type->isFloat32Type() || type->isDoubleType()))
    return;
  bool isMirrored = isZero(test->getLHS(), context);
  Expr *compared = isMirrored ? test->getRHS() : test->getLHS();
  const Expr *value = compared->IgnoreParenImpCasts();
  if (!isMirrored && !isZero(test->getRHS(), context))
    return;
  bool keepsIfTrue = isSame(&ifTrue, value, context);
  const Expr *kept = keepsIfTrue ? &ifTrue : &ifFalse;
  const Expr *other = keepsIfTrue ? &ifFalse : &ifTrue;
  FPOptions flags = test->getFPFeaturesInEffect(context.getLangOpts());
  CharSourceRange text = places.textOf(kept->getSourceRange());
  if (!isSame(kept, value, context) || !isNegation(other, value, context) ||
      !context.hasSameUnqualifiedType(value->getType(), type) ||
      compared->HasSideEffects(context) || hasCall(value) ||
      flags.isFPConstrained() || result.isInvalid() || text.isInvalid() ||
      !isPlain(edits.original(result)) || !isPlain(edits.original(text)) ||
      edits.original(text).contains('?'))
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
  sizes.push_back({result, testText, text, type->isFloat32Type(),
                   holdsBelow == keepsIfTrue,
                   flags.getNoSignedZero() ? llvm::fcNone : wrong, probe});
}

void ExactSites::rewrite(const Division &division) const {
  Range range = probes.rangeOf(division.operands);
  if (!range.isInteger() || range.isEmpty() ||
      !range.integers().isAllNonNegative() ||
      edits.isRetired(CharSourceRange::getCharRange(
          division.where, division.where.getLocWithOffset(1))))
    return;
  std::string cast = "(unsigned " + division.type + ")(";
  if (division.dividend.isValid())
    edits.surround(division.dividend, "(" + division.type + ")(" + cast, ")");
  edits.surround(division.divisor, cast,
                 division.dividend.isValid() ? "))" : ")");
  edits.passed(division.where, "fmath-unsigned",
               "signed division made unsigned: its operands lie in " +
                   describe(range.integers()));
}

void ExactSites::rewrite(const Size &size, Prelude &prelude) const {
  Range range = probes.rangeOf(size.probe);
  if (!range.isFloat() || edits.isRetired(size.result) ||
      edits.isRetired(size.test))
    return;
  SourceLocation where =
      (size.test.isValid() ? size.test : size.result).getBegin();
  if (range.floats().mayBe(size.wrong))
    return edits.missed(where, "fmath-select",
                        "this choice is not folded to fabs: it lacks nsz; add "
                        "-fno-signed-zeros (cost: a zero may get either sign)");
  prelude.addSupport();
  edits.replace(size.result,
                llvm::formatv("{0}{1}abs{2}({3})", size.isNegated ? "-" : "",
                              preludePrefix, size.isFloat ? 32 : 64,
                              edits.original(size.value))
                    .str());
  if (size.test.isValid())
    edits.replace(size.test, "1");
  edits.passed(where, "fmath-select",
               size.isNegated ? "choice folded to -fabs"
                              : "choice folded to fabs");
}

void ExactSites::rewrite(Prelude &prelude) const {
  for (const Division &division : divisions)
    rewrite(division);
  for (const Size &size : sizes)
    rewrite(size, prelude);
}
