#include "frontend/CallSites.h"

#include "frontend/MathCall.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace fmathc;

static bool isFromLibm(const FunctionDecl &callee) {
  const ASTContext &context = callee.getASTContext();
  StringRef name = callee.getName();
  name.consume_front("__builtin_");
  // Clang does not know the Bessel functions.
  if (llvm::is_contained({"j0", "j1", "jn", "y0", "y1", "yn"},
                         name.rtrim("fl")))
    return context.getSourceManager().isInSystemHeader(callee.getLocation());
  unsigned id = context.Idents.get(name).getBuiltinID();
  const char *header = id ? context.BuiltinInfo.getHeaderName(id) : nullptr;
  return callee.getBuiltinID() && header &&
         llvm::is_contained({"math.h", "complex.h"}, StringRef(header));
}

/// The variable that `address` is an offset from.
static const ValueDecl *baseOf(const Expr *address) {
  address = address->IgnoreParenImpCasts();
  if (const auto *element = dyn_cast<ArraySubscriptExpr>(address))
    return element->getType()->isPointerType() ? nullptr
                                               : baseOf(element->getBase());
  if (const auto *member = dyn_cast<MemberExpr>(address))
    return member->getType()->isPointerType() ? nullptr
                                              : baseOf(member->getBase());
  if (const auto *unary = dyn_cast<UnaryOperator>(address))
    return unary->getOpcode() == UO_Deref && unary->getType()->isPointerType()
               ? nullptr
               : baseOf(unary->getSubExpr());
  if (const auto *sum = dyn_cast<BinaryOperator>(address))
    return sum->isAdditiveOp() ? baseOf(sum->getLHS()) : nullptr;
  const auto *reference = dyn_cast<DeclRefExpr>(address);
  return reference ? reference->getDecl() : nullptr;
}

class CallSites::Scan : public DynamicRecursiveASTVisitor {
public:
  Scan(CallSites &sites, const FunctionDecl &function)
      : sites(sites), function(function), context(function.getASTContext()),
        sources(context.getSourceManager()) {}

  CallSite *find(const CallExpr &call, StringRef callee) const {
    for (auto &[place, site] :
         llvm::make_range(sites.calls.equal_range(placeOf(call.getExprLoc()))))
      if (site.callee == callee)
        return &site;
    return nullptr;
  }

  void add(const CallExpr &call, StringRef callee, SpelledFunction spelled,
           std::optional<Advice> kept, Fixes fixes = {}) {
    if (!find(call, callee))
      sites.calls.emplace(placeOf(call.getExprLoc()),
                          CallSite{presumed(call.getExprLoc()).getFilename(),
                                   function.getNameAsString(), callee.str(),
                                   spelled, std::move(kept), std::nullopt,
                                   std::move(fixes)});
  }

  bool VisitCallExpr(CallExpr *call) override {
    const FunctionDecl *callee = call->getDirectCallee();
    if (!callee || !callee->getIdentifier() || callee->isDefined())
      return true;
    StringRef name = callee->getName();
    name.consume_front("__builtin_");
    const LangOptions &language = context.getLangOpts();
    if (SpelledFunction::named(name)) {
      if (language.NoBuiltin || language.isNoBuiltinFunc(name))
        add(*call, name, {},
            Advice{"NoBuiltin", "it is not taken to be libm's function",
                   language.Freestanding ? "drop -ffreestanding"
                   : language.NoBuiltin  ? "drop -fno-builtin"
                                         : "drop -fno-builtin-" + name.str(),
                   "a function of your own by that name may be bypassed"});
    } else if (StringRef plain = name.drop_back(); name.ends_with("l") &&
                                                   findSpelling(plain) &&
                                                   isFromLibm(*callee)) {
      add(*call, name, {},
          Advice{"LongDouble", "long double has no kernels",
                 "call " + plain.str(), "the precision and range of double"},
          rename(*call, plain));
    } else if (isFromLibm(*callee)) {
      add(*call, name, {},
          Advice{"Unsupported", "fmathc has no kernel for it"});
    }
    return true;
  }

  bool VisitStmt(Stmt *code) override {
    if (isa<ForStmt, WhileStmt, DoStmt>(code) && code->getBeginLoc().isFileID())
      sites.loops[placeOf(code->getBeginLoc())] = code->getBeginLoc();
    return true;
  }

  bool VisitCastExpr(CastExpr *cast) override {
    if (cast->getCastKind() == CK_FloatingCast)
      noteRounding(cast->getType(), *cast->getSubExpr());
    return true;
  }

  bool VisitBinaryOperator(BinaryOperator *assignment) override {
    if (!assignment->isAssignmentOp())
      return true;
    if (assignment->isCompoundAssignmentOp())
      noteRounding(assignment->getType(), *assignment->getRHS());
    const auto *pointer =
        dyn_cast_if_present<ParmVarDecl>(baseOf(assignment->getLHS()));
    if (!pointer || !pointer->getType()->isPointerType() ||
        pointer->getType().isRestrictQualified())
      return true;
    Fixes fixes;
    if (pointer->getLocation().isFileID() &&
        pointer->getOriginalType()->isPointerType())
      fixes.push_back(FixItHint::CreateInsertion(
          pointer->getLocation(),
          context.getLangOpts().C99 ? "restrict " : "__restrict "));
    sites.stores[placeOf(assignment->getExprLoc())] = {
        pointer->getNameAsString(), fixes};
    return true;
  }

private:
  /// Arithmetic in double on nothing but floats, integers and literals.
  struct Formula {
    SmallVector<CallSite *> calls;
    Fixes fixes;
    bool hasLiteral = false, hasFloat = false;
  };

  PresumedLoc presumed(SourceLocation location) const {
    return sources.getPresumedLoc(sources.getFileLoc(location));
  }

  Place placeOf(SourceLocation location) const {
    PresumedLoc where = presumed(location);
    return {llvm::sys::path::filename(where.getFilename()).str(),
            where.getLine(), sites.hasColumns ? where.getColumn() : 0};
  }

  static Fixes rename(const CallExpr &call, StringRef name) {
    SourceLocation old = call.getCallee()->IgnoreParenImpCasts()->getExprLoc();
    if (!old.isFileID())
      return {};
    return {FixItHint::CreateReplacement(old, name)};
  }

  void makeFloat(SourceLocation literal, Fixes &fixes) const {
    const LangOptions &language = context.getLangOpts();
    SourceLocation macro;
    if (literal.isFileID())
      fixes.push_back(FixItHint::CreateInsertion(
          Lexer::getLocForEndOfToken(literal, 0, sources, language), "f"));
    else if (Lexer::isAtStartOfMacroExpansion(literal, sources, language,
                                              &macro) &&
             Lexer::isAtEndOfMacroExpansion(literal, sources, language))
      fixes.push_back(FixItHint::CreateInsertion(macro, "(float)"));
  }

  bool read(const Expr &whole, Formula &formula) const {
    const Expr *value = whole.IgnoreParenImpCasts();
    QualType type = value->getType();
    formula.hasFloat |= type->isFloat32Type();
    if (!type->isDoubleType())
      return type->isFloat32Type() || type->isIntegerType();
    if (const auto *literal = dyn_cast<FloatingLiteral>(value)) {
      // As a float it must still be about the same number.
      double size = literal->getValueAsApproximateDouble();
      formula.hasLiteral = true;
      makeFloat(literal->getLocation(), formula.fixes);
      return size == 0 || (size > 0x1p-126 && size < 0x1p127);
    }
    if (const auto *unary = dyn_cast<UnaryOperator>(value))
      return unary->isArithmeticOp() && read(*unary->getSubExpr(), formula);
    if (const auto *binary = dyn_cast<BinaryOperator>(value))
      return (binary->isAdditiveOp() || binary->isMultiplicativeOp()) &&
             read(*binary->getLHS(), formula) &&
             read(*binary->getRHS(), formula);
    const auto *call = dyn_cast<CallExpr>(value);
    const FunctionDecl *callee = call ? call->getDirectCallee() : nullptr;
    CallSite *site = callee ? find(*call, callee->getNameAsString()) : nullptr;
    if (!site || site->kept)
      return false;
    formula.calls.push_back(site);
    llvm::append_range(formula.fixes, rename(*call, site->callee + "f"));
    return llvm::all_of(call->arguments(), [&](const Expr *argument) {
      return read(*argument, formula);
    });
  }

  void noteRounding(QualType type, const Expr &value) {
    Formula formula;
    if (!type->isFloat32Type() || !read(value, formula) || !formula.hasFloat)
      return;
    for (CallSite *site : formula.calls) {
      site->widened = {
          "Widened",
          formula.hasLiteral
              ? "a double literal widens the float code around it"
              : "it widens the float code around it",
          "call " + site->callee + "f" +
              (formula.hasLiteral ? ", and make the literals floats" : ""),
          "each step is rounded to float"};
      site->fixes = formula.fixes;
    }
  }

  CallSites &sites;
  const FunctionDecl &function;
  const ASTContext &context;
  const SourceManager &sources;
};

void CallSites::add(const FunctionDecl &caller, const MathCall &call,
                    std::optional<Advice> kept) {
  if (areWanted)
    Scan(*this, caller)
        .add(*call.expr, call.function.name(), call.function, std::move(kept));
}

void CallSites::addRestOf(FunctionDecl &function) {
  if (areWanted)
    Scan(*this, function).TraverseStmt(function.getBody());
}
