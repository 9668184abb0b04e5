#include "frontend/MarkFits.h"

#include "frontend/MarkerCalls.h"
#include "frontend/Pragmas.h"
#include "lowering/LLVM/FitMark.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Expr.h"

using namespace clang;
using namespace fmathc;

static bool hasCall(const Stmt *code) {
  return code &&
         (isa<CallExpr>(code) || llvm::any_of(code->children(), hasCall));
}

static bool computes(const Expr &expr) {
  if (const auto *binary = dyn_cast<BinaryOperator>(&expr))
    return binary->isAdditiveOp() || binary->isMultiplicativeOp();
  if (const auto *unary = dyn_cast<UnaryOperator>(&expr))
    return unary->getOpcode() == UO_Minus;
  if (const auto *cast = dyn_cast<CastExpr>(&expr))
    return cast->getCastKind() == CK_FloatingCast && hasCall(cast);
  // The probes of --emit=c only hand a value on.
  if (const auto *call = dyn_cast<CallExpr>(&expr)) {
    const FunctionDecl *callee = call->getDirectCallee();
    return !callee || !callee->isImplicit() ||
           !callee->hasAttr<ArtificialAttr>();
  }
  return isa<ConditionalOperator, PseudoObjectExpr>(expr);
}

/// Whether Clang fuses a product that is an operand of `code`, given that it
/// would for `code` itself.
static bool fusesOperands(const Stmt &code, bool isFused) {
  if (const auto *binary = dyn_cast<BinaryOperator>(&code))
    return llvm::is_contained({BO_Add, BO_Sub, BO_AddAssign, BO_SubAssign},
                              binary->getOpcode());
  return isFused && isa<ParenExpr, UnaryOperator, ImplicitCastExpr>(code);
}

namespace {
class Marks {
public:
  Marks(ASTContext &context, const Pragmas &pragmas)
      : context(context), pragmas(pragmas) {}

  void markIn(Stmt &code, bool isFused = false) {
    if (auto *region = dyn_cast<CapturedStmt>(&code))
      markIn(*region->getCapturedDecl()->getBody());
    // These share their operands, never evaluate them, or need them as they
    // are.
    if (isa<PseudoObjectExpr, BinaryConditionalOperator, ConstantExpr,
            UnaryExprOrTypeTraitExpr>(code))
      return;
    if (auto *exit = dyn_cast<AttributedStmt>(&code);
        exit && hasSpecificAttr<MustTailAttr>(exit->getAttrs()))
      return;
    isFused = fusesOperands(code, isFused);
    for (Stmt *&child : code.children()) {
      auto *expr = dyn_cast_if_present<Expr>(child);
      std::optional<Tolerance> tolerance =
          expr ? permissionOf(*expr, isFused) : std::nullopt;
      if (!child || (tolerance && expr->isEvaluatable(context)))
        continue;
      markIn(*child, isFused);
      if (tolerance)
        child = mark(*expr, *tolerance);
    }
  }

  bool hasMadeAny() const { return !declarations.empty(); }

private:
  std::optional<Tolerance> permissionOf(const Expr &expr, bool isFused) const {
    std::optional<Tolerance> tolerance = pragmas.toleranceAt(expr.getExprLoc());
    if (!tolerance || !computes(expr) ||
        !(is(expr, context.FloatTy) || is(expr, context.DoubleTy)) ||
        expr.getFPFeaturesInEffect(context.getLangOpts()).isFPConstrained() ||
        (isFused && !hasCall(&expr)))
      return std::nullopt;
    return tolerance;
  }

  bool is(const Expr &expr, QualType type) const {
    return expr.isPRValue() &&
           context.hasSameUnqualifiedType(expr.getType(), type);
  }

  Expr *mark(Expr &value, Tolerance tolerance) {
    bool isFloat = is(value, context.FloatTy);
    QualType type = isFloat ? context.FloatTy : context.DoubleTy;
    std::string name = nameOfFitMark(tolerance, isFloat);
    FunctionDecl *&decl = declarations[name];
    if (!decl) {
      decl = declareMarker(context, name, type, type);
      // An assumption that seems to have a side effect is dropped.
      decl->addAttr(ConstAttr::CreateImplicit(context));
    }
    auto *call =
        CallExpr::Create(context, calleeOf(*decl, value.getExprLoc()), &value,
                         type, VK_PRValue, value.getEndLoc(), {});
    // Remarks point at the call, but coverage needs the value's whole extent.
    return new (context)
        ParenExpr(value.getBeginLoc(), value.getEndLoc(), call);
  }

  ASTContext &context;
  const Pragmas &pragmas;
  llvm::StringMap<FunctionDecl *> declarations;
};
} // namespace

bool fmathc::markFits(FunctionDecl &function, const Pragmas &pragmas) {
  Marks marks(function.getASTContext(), pragmas);
  marks.markIn(*function.getBody());
  return marks.hasMadeAny();
}
