#include "frontend/MarkCalls.h"

#include "frontend/Pragmas.h"
#include "lowering/LLVM/Marker.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;
using namespace fmathc;

/// What the `afn` flag permits.
constexpr double approximateFunctionUlp = 3.5;

struct CallMarker::MathCall {
  CallExpr *expr;
  const DeclRefExpr *name;
  LibmFunction function;
};

static StringRef nameOf(const NamedDecl &decl) {
  return decl.getIdentifier() ? decl.getName() : "";
}

/// What a function observes by naming this, in the C libraries that we know.
static StringRef observedThrough(StringRef name) {
  return llvm::StringSwitch<StringRef>(name)
      .Cases({"errno", "__errno_location", "__errno", "_errno", "__error",
              "___errno", "__aeabi_errno_addr", "perror"},
             "errno")
      .Cases({"fetestexcept", "fegetexceptflag", "fegetenv", "feholdexcept",
              "feupdateenv", "fesetenv", "fegetround", "fesetround",
              "feenableexcept", "_mm_getcsr", "__builtin_ia32_stmxcsr",
              "__builtin_flt_rounds", "__builtin_set_flt_rounds"},
             "the floating-point environment")
      .Default("");
}

static StringRef observedIn(const Stmt *code) {
  if (const auto *reference = dyn_cast_if_present<DeclRefExpr>(code))
    return observedThrough(nameOf(*reference->getDecl()));
  if (code)
    for (const Stmt *child : code->children())
      if (StringRef observed = observedIn(child); !observed.empty())
        return observed;
  return "";
}

/// What a call observes without naming it: through printf's %m, or through a
/// function that is one return statement.
static StringRef observedByCall(const CallExpr &call,
                                const FunctionDecl &callee) {
  const auto *format = callee.getAttr<FormatAttr>();
  if (format && format->getType()->isStr("printf") &&
      unsigned(format->getFormatIdx()) <= call.getNumArgs())
    if (const auto *text = dyn_cast<StringLiteral>(
            call.getArg(format->getFormatIdx() - 1)->IgnoreParenImpCasts());
        text && text->getBytes().contains("%m"))
      return "errno";
  const auto *body = dyn_cast_if_present<CompoundStmt>(callee.getBody());
  if (body && body->size() == 1 && isa<ReturnStmt>(body->body_front()))
    return observedIn(body);
  return "";
}

/// The libm function that `callee` is. Clang gives no builtin ID to a wrong
/// prototype, to a static function or under -fno-builtin.
static std::optional<LibmFunction> asLibmFunction(const FunctionDecl &callee,
                                                  const FunctionDecl &caller) {
  StringRef name = nameOf(callee);
  if (name.consume_front(typeGenericPrefix)) {
    const MathFunction *math = findMathFunction(name);
    if (!math || callee.getASTContext().getLangOpts().NoBuiltin)
      return std::nullopt;
    return LibmFunction{math, callee.getReturnType()->isSpecificBuiltinType(
                                  BuiltinType::Float)};
  }
  if (!callee.getBuiltinID() || callee.isDefined() ||
      callee.hasAttr<AsmLabelAttr>())
    return std::nullopt;
  if (const auto *banned = caller.getAttr<NoBuiltinAttr>())
    if (llvm::is_contained(banned->builtinNames(), name) ||
        llvm::is_contained(banned->builtinNames(), "*"))
      return std::nullopt;
  name.consume_front("__builtin_");
  return LibmFunction::named(name);
}

/// A declaration without a prototype lets any arguments through.
static bool hasTypesOf(const CallExpr &call, LibmFunction function) {
  auto isRight = [&](const Expr *value) {
    return value->getType()->isSpecificBuiltinType(
        function.isFloat ? BuiltinType::Float : BuiltinType::Double);
  };
  return isRight(&call) && call.getNumArgs() == function.math->arity &&
         llvm::all_of(call.arguments(), isRight);
}

/// Finds a function's math calls, and whether it looks at their side effects.
class CallMarker::BodyScan : public DynamicRecursiveASTVisitor {
public:
  explicit BodyScan(FunctionDecl &function) : function(function) {
    TraverseStmt(function.getBody());
  }

  bool VisitDeclRefExpr(DeclRefExpr *reference) override {
    if (observed.empty())
      observed = observedThrough(nameOf(*reference->getDecl()));
    return true;
  }

  bool VisitCallExpr(CallExpr *call) override {
    const auto *name =
        dyn_cast<DeclRefExpr>(call->getCallee()->IgnoreParenImpCasts());
    const auto *callee =
        name ? dyn_cast<FunctionDecl>(name->getDecl()) : nullptr;
    if (!callee)
      return true;
    if (observed.empty())
      observed = observedByCall(*call, *callee);
    std::optional<LibmFunction> libm = asLibmFunction(*callee, function);
    if (libm && !libm->math->isExact() && hasTypesOf(*call, *libm))
      calls.push_back({call, name, *libm});
    return true;
  }

  SmallVector<MathCall> calls;
  StringRef observed;

private:
  const FunctionDecl &function;
};

std::optional<double> CallMarker::permissionOf(const MathCall &call) const {
  if (std::optional<Bound> bound = pragmas.boundAt(call.name->getLocation()))
    return bound->ulp;
  if (std::optional<Bound> bound = options.boundFor(call.function))
    return bound->ulp;

  const LangOptions &language = context.getLangOpts();
  FPOptionsOverride pragma = call.expr->getFPFeatures();
  bool setsErrno = pragma.hasMathErrnoOverride() ? pragma.getMathErrnoOverride()
                                                 : language.MathErrno;
  if (pragma.applyOverrides(language).getAllowApproxFunc() && !setsErrno)
    return approximateFunctionUlp;
  return std::nullopt;
}

/// Why a call that may be approximated within `ulp` is not; empty if it is.
static std::string obstacle(const FunctionDecl &caller, StringRef observed,
                            const CallExpr &call, const MathFunction &function,
                            double ulp) {
  if (!observed.empty())
    return ("'" + nameOf(caller) + "' uses " + observed).str();
  if (call.getFPFeaturesInEffect(caller.getASTContext().getLangOpts())
          .isFPConstrained())
    return "floating point is strict here";
  return "";
}

void CallMarker::markCallsIn(FunctionDecl &function) {
  // The permission that counts is the one at the user's call to the overload.
  if (nameOf(function).starts_with(typeGenericPrefix))
    return;
  BodyScan scan(function);
  for (const MathCall &call : scan.calls) {
    std::optional<double> ulp = permissionOf(call);
    if (!ulp)
      continue;
    std::string reason = obstacle(function, scan.observed, *call.expr,
                                  *call.function.math, *ulp);
    if (reason.empty()) {
      retarget(*call.expr, {call.function, *ulp});
      continue;
    }
    PresumedLoc where =
        context.getSourceManager().getPresumedLoc(call.expr->getExprLoc());
    keptCalls.push_back({nameOf(function).str(), where.getLine(),
                         where.getColumn(), call.function.name(), reason});
  }
}

void CallMarker::retarget(CallExpr &call, const Marker &marker) {
  FunctionDecl *&decl = markers[marker.name()];
  if (!decl) {
    QualType real = call.getType().getCanonicalType().getUnqualifiedType();
    SmallVector<QualType, 2> parameters(call.getNumArgs(), real);
    decl = FunctionDecl::Create(context, context.getTranslationUnitDecl(), {},
                                {}, &context.Idents.get(marker.name()),
                                context.getFunctionType(real, parameters, {}),
                                nullptr, SC_Extern);
    decl->setParams(llvm::map_to_vector(parameters, [&](QualType type) {
      return ParmVarDecl::Create(context, decl, {}, {}, nullptr, type, nullptr,
                                 SC_None, nullptr);
    }));
    decl->setImplicit();
    decl->addAttr(NoThrowAttr::CreateImplicit(context));
    decl->addAttr(NoDebugAttr::CreateImplicit(context));
  }
  auto *name = DeclRefExpr::Create(context, {}, {}, decl, false,
                                   call.getCallee()->getBeginLoc(),
                                   decl->getType(), VK_PRValue);
  call.setCallee(ImplicitCastExpr::Create(
      context, context.getPointerType(decl->getType()),
      CK_FunctionToPointerDecay, name, nullptr, VK_PRValue, {}));
}
