#include "frontend/Rewrite/FitSites.h"

#include "lowering/LLVM/FitMark.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace fmathc;

/// Each step of a long formula is a site, so the work must not grow with both.
constexpr size_t mostParts = 96, mostVariables = 32;

static bool isReal(QualType type) {
  return type->isSpecificBuiltinType(BuiltinType::Float) ||
         type->isSpecificBuiltinType(BuiltinType::Double);
}

void FitSites::note(const Expr &value) {
  if (!value.isPRValue() || !isReal(value.getType()))
    return;
  CharSourceRange text = places.textOf(value.getSourceRange());
  bool isInArgument =
      text.getBegin() !=
      context.getSourceManager().getExpansionLoc(value.getBeginLoc());
  StringRef conversion;
  if (!context.hasSameUnqualifiedType(value.getType(),
                                      value.IgnoreImpCasts()->getType()))
    conversion = value.getType()->isDoubleType() ? "double" : "float";
  written[&value] = {value.getExprLoc(), text, isInArgument, conversion};
}

/// What `code` marks; null if it is no mark.
static Expr *markedBy(Stmt &code) {
  auto *call = dyn_cast<CallExpr>(&code);
  const FunctionDecl *callee = call ? call->getDirectCallee() : nullptr;
  return callee && toleranceOfMark(callee->getName()) ? call->getArg(0)
                                                      : nullptr;
}

Expr *FitSites::addSite(Expr &mark, const Expr &value,
                        ArrayRef<Operand> ownParts) {
  std::vector<Operand> operands = ownParts.take_front(mostParts);
  Expr *watched = &mark;
  llvm::SmallPtrSet<const IdentifierInfo *, 16> taken;
  for (auto [decl, hasValue] : llvm::reverse(scope)) {
    const IdentifierInfo *name = decl->getIdentifier();
    auto *variable = dyn_cast<VarDecl>(decl);
    if (!name || !taken.insert(name).second || !hasValue ||
        name->hadMacroDefinition() || !isReal(variable->getType()) ||
        variable->getType().isVolatileQualified() ||
        operands.size() >= mostParts + mostVariables)
      continue;
    operands.push_back(
        {probes.createCompanion(), nullptr, {}, name->getName(), ""});
    watched = probes.watchBefore(
        operands.back().probe,
        DeclRefExpr::Create(context, {}, {}, variable, false, SourceLocation(),
                            variable->getType(), VK_LValue),
        watched);
  }
  Probe probe = probes.createWith(
      llvm::map_to_vector(operands, std::mem_fn(&Operand::probe)));
  Written own =
      written.lookup_or(&value, Written{mark.getExprLoc(), {}, false, ""});
  sites.push_back({current, &value, own.where,
                   own.isInArgument ? CharSourceRange() : own.text, probe,
                   std::move(operands)});
  return probes.watch(probe, watched);
}

void FitSites::walkChildren(Stmt &code, bool isInSite) {
  size_t outer = scope.size();
  auto *declarations = dyn_cast<DeclStmt>(&code);
  if (declarations)
    for (Decl *decl : declarations->decls()) {
      if (auto *list = dyn_cast<EnumDecl>(decl))
        for (NamedDecl *constant : list->enumerators())
          scope.push_back({constant, false});
      else if (auto *named = dyn_cast<NamedDecl>(decl))
        scope.push_back({named, false});
    }
  for (Stmt *&child : code.children())
    if (child)
      walk(child, isInSite);

  if (!declarations) {
    scope.resize(outer);
    return;
  }
  // LLVM takes a variable without a value to equal any other.
  for (auto &[decl, hasValue] : llvm::drop_begin(scope, outer))
    if (const auto *variable = dyn_cast<VarDecl>(decl))
      hasValue = variable->hasLocalStorage() && variable->hasInit();
}

void FitSites::walk(Stmt *&code, bool isInSite) {
  if (auto *region = dyn_cast<CapturedStmt>(code)) {
    // It can read only what it has captured.
    llvm::SaveAndRestore outer(scope, {});
    return walkChildren(*region->getCapturedDecl()->getBody(), isInSite);
  }
  auto *value = dyn_cast<Expr>(code);
  auto known = written.find(value);
  bool isPart = isInSite && known != written.end();
  if (isPart && value->isEvaluatable(context))
    return;
  size_t first = parts.size();
  isPart = isPart && known->second.text.isValid();
  if (isPart)
    parts.push_back({probes.createCompanion(), value, known->second.text, "",
                     known->second.conversion});
  Expr *marked = markedBy(*code);
  // These share their operands, or never evaluate them.
  if (!isa<PseudoObjectExpr, BinaryConditionalOperator, ConstantExpr,
           UnaryExprOrTypeTraitExpr>(code))
    walkChildren(*code, isInSite || marked);
  if (marked)
    code = addSite(*value, *marked, ArrayRef(parts).drop_front(first));
  else if (isPart)
    code = probes.watch(parts[first].probe, value);
}

void FitSites::addSitesOf(FunctionDecl &function) {
  current = &function;
  for (ParmVarDecl *parameter : function.parameters())
    scope.push_back({parameter, true});
  walkChildren(*function.getBody(), /*isInSite=*/false);
  scope.clear();
  parts.clear();
  written.clear();
}
