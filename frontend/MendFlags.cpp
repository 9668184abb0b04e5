#include "frontend/MendFlags.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Expr.h"

using namespace clang;

static bool giveSameFlags(FPOptions a, FPOptions b) {
  auto flags = [](FPOptions state) {
    return std::tuple(state.getAllowFPReassociate(), state.getNoHonorNaNs(),
                      state.getNoHonorInfs(), state.getNoSignedZero(),
                      state.getAllowReciprocal(), state.getAllowApproxFunc(),
                      state.allowFPContractAcrossStatement());
  };
  return flags(a) == flags(b);
}

static bool isTailCall(const Stmt *statement) {
  const auto *attributed = dyn_cast<AttributedStmt>(statement);
  return attributed && hasSpecificAttr<MustTailAttr>(attributed->getAttrs());
}

namespace {
class Mender {
public:
  explicit Mender(ASTContext &context)
      : context(context), commandLine(context.getLangOpts()) {}

  /// Returns what stands for `statement` from now on.
  Stmt *mend(Stmt *statement, FPOptions state) {
    if (auto *block = dyn_cast<CompoundStmt>(statement))
      return mendBlock(block, state);
    if (auto *valued = dyn_cast<StmtExpr>(statement))
      mendChildren(valued->getSubStmt(), stateIn(valued->getSubStmt(), state));
    else if (auto *region = dyn_cast<CapturedStmt>(statement))
      mendOutlined(region, state);
    else if (isTailCall(statement))
      mendChildren(
          cast<ReturnStmt>(cast<AttributedStmt>(statement)->getSubStmt())
              ->getRetValue()
              ->IgnoreParens(),
          state);
    else if (!isa<PseudoObjectExpr>(statement))
      mendChildren(statement, state);

    auto *expression = dyn_cast<Expr>(statement);
    return expression && !giveSameFlags(state, commandLine)
               ? mendExpression(expression, state)
               : statement;
  }

  FPOptions initialState() const { return commandLine; }
  bool hasMetPragma() const { return metPragma; }

private:
  FPOptions stateIn(const CompoundStmt *block, FPOptions outer) {
    FPOptions inner =
        block->getStoredFPFeaturesOrDefault().applyOverrides(outer);
    metPragma |= !giveSameFlags(inner, outer);
    return inner;
  }

  void mendChildren(Stmt *parent, FPOptions state) {
    for (Stmt *&child : parent->children())
      if (child)
        child = mend(child, state);
  }

  /// OpenMP relies on the shape of its statements, so only their expressions
  /// are wrapped.
  void mendOutlined(CapturedStmt *region, FPOptions state) {
    bool wasOutlined = std::exchange(isOutlined, true);
    CapturedDecl *outlined = region->getCapturedDecl();
    mend(outlined->getBody(), state);
    isOutlined = wasOutlined;
  }

  /// A block with other flags than its surroundings becomes { (void)({ ... });
  /// }.
  Stmt *mendBlock(CompoundStmt *block, FPOptions outer) {
    FPOptions inner = stateIn(block, outer);
    mendChildren(block, inner);
    if (isOutlined || giveSameFlags(inner, outer))
      return block;
    Stmt *wrapped = castUnder(inner, context.VoidTy, CK_ToVoid,
                              new (context) StmtExpr(block, context.VoidTy,
                                                     block->getLBracLoc(),
                                                     block->getRBracLoc(), 0));
    return CompoundStmt::Create(context, wrapped, {}, block->getLBracLoc(),
                                block->getRBracLoc());
  }

  /// Fast-math also takes the short formulas for complex products and
  /// quotients, and Clang keeps them in precise code.
  void restoreComplexRange(BinaryOperator &operation, FPOptions state) const {
    if (!commandLine.getNoHonorInfs() || state.getNoHonorInfs() ||
        !operation.hasStoredFPFeatures())
      return;
    FPOptionsOverride stored = operation.getStoredFPFeatures();
    if (!stored.hasComplexRangeOverride())
      stored.setComplexRangeOverride(LangOptions::CX_Full);
    operation.setStoredFPFeatures(stored);
  }

  /// A node that holds no flags goes back to those of the command line.
  Expr *mendExpression(Expr *expression, FPOptions state) {
    if (!expression->isPRValue())
      return expression;
    if (auto *operation = dyn_cast<BinaryOperator>(expression))
      restoreComplexRange(*operation, state);
    QualType type = expression->getType();
    bool holdsFlags = giveSameFlags(
        expression->getFPFeaturesInEffect(context.getLangOpts()), state);
    if (auto *cast = dyn_cast<ImplicitCastExpr>(expression))
      return holdsFlags ? cast
                        : castUnder(state, type, cast->getCastKind(),
                                    cast->getSubExpr());
    bool isReal =
        type->hasFloatingRepresentation() && !type->isAnyComplexType();
    if (!isReal ||
        isa<FloatingLiteral, ImplicitValueInitExpr, NoInitExpr, ConstantExpr>(
            expression) ||
        (holdsFlags && !isa<UnaryOperator, CallExpr>(expression)))
      return expression;
    return castUnder(state, type, CK_NoOp, expression);
  }

  Expr *castUnder(FPOptions state, QualType type, CastKind kind,
                  Expr *operand) {
    return ImplicitCastExpr::Create(context, type, kind, operand, nullptr,
                                    VK_PRValue,
                                    state.getChangesFrom(commandLine));
  }

  ASTContext &context;
  FPOptions commandLine;
  bool isOutlined = false;
  bool metPragma = false;
};
} // namespace

bool fmathc::mendFlags(FunctionDecl &function) {
  Mender mender(function.getASTContext());
  function.setBody(mender.mend(function.getBody(), mender.initialState()));
  return mender.hasMetPragma();
}
