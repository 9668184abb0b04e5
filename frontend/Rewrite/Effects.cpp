#include "frontend/Rewrite/Effects.h"

#include "frontend/Spellings.h"

#include "clang/AST/Attr.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/Builtins.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;
using namespace fmathc;

/// Null unless `code` assigns, increments or decrements.
static const Expr *targetOf(const Stmt &code) {
  if (const auto *binary = dyn_cast<BinaryOperator>(&code))
    return binary->isAssignmentOp() ? binary->getLHS() : nullptr;
  const auto *unary = dyn_cast<UnaryOperator>(&code);
  return unary && unary->isIncrementDecrementOp() ? unary->getSubExpr()
                                                  : nullptr;
}

bool fmathc::isLocalVariable(const Expr &value) {
  const auto *name = dyn_cast<DeclRefExpr>(value.IgnoreParens());
  const auto *variable = name ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
  return variable && variable->hasLocalStorage();
}

static bool isKnownToBePure(const FunctionDecl &callee) {
  StringRef name = callee.getName();
  name.consume_front("__builtin_");
  bool isMath = name.starts_with("fmath.") ||
                (callee.getBuiltinID() && SpelledFunction::named(name));
  return callee.hasAttr<ConstAttr>() || callee.hasAttr<PureAttr>() ||
         callee.getBuiltinID() == Builtin::BI__builtin_assume ||
         (isMath && !callee.getReturnType()->isVoidType());
}

namespace {
class Search {
public:
  explicit Search(const Stmt *spared) : spared(spared) {}

  /// A function that is called may change its own variables.
  bool finds(const Stmt *code, bool isInCallee) {
    if (!code || code == spared)
      return false;
    return isEffect(*code, isInCallee) ||
           llvm::any_of(code->children(), [&](const Stmt *child) {
             return finds(child, isInCallee);
           });
  }

private:
  bool isEffect(const Stmt &code, bool isInCallee) {
    if (const Expr *target = targetOf(code))
      return !isInCallee || !isLocalVariable(*target);
    if (const auto *call = dyn_cast<CallExpr>(&code))
      return !call->getDirectCallee() || findsIn(*call->getDirectCallee());
    if (const auto *declarations = dyn_cast<DeclStmt>(&code))
      return llvm::any_of(declarations->decls(), [](const Decl *decl) {
        return decl->hasAttr<CleanupAttr>();
      });
    if (const auto *value = dyn_cast<Expr>(&code);
        value && (value->getType().isVolatileQualified() ||
                  value->getType()->isAtomicType()))
      return true;
    return isa<AsmStmt, AtomicExpr, VAArgExpr, CapturedStmt>(code) ||
           (!isInCallee && isa<StmtExpr>(code));
  }

  bool findsIn(const FunctionDecl &callee) {
    if (isKnownToBePure(callee))
      return false;
    const Stmt *body = callee.getBody();
    return !body || callee.isWeak() ||
           (entered.insert(body).second && finds(body, /*isInCallee=*/true));
  }

  const Stmt *spared;
  llvm::SmallPtrSet<const Stmt *, 8> entered;
};
} // namespace

bool fmathc::hasEffects(const Stmt *code, const Stmt *spared) {
  return Search(spared).finds(code, /*isInCallee=*/false);
}
