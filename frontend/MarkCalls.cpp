#include "frontend/MarkCalls.h"

#include "frontend/MarkFits.h"
#include "frontend/Pragmas.h"
#include "lowering/Kernels/Kernel.h"
#include "lowering/MathFunctions.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;
using namespace fmathc;

/// What the `afn` flag permits.
constexpr double approximateFunctionUlp = 3.5;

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
    if (const FunctionDecl *callee = call->getDirectCallee();
        callee && observed.empty())
      observed = observedByCall(*call, *callee);
    if (std::optional<MathCall> math = MathCall::recognize(*call, function))
      calls.push_back(*math);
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
  return options.fallback;
}

static bool computesOnX87(const FunctionDecl &function) {
  const ASTContext &context = function.getASTContext();
  if (!context.getTargetInfo().getTriple().isX86())
    return false;
  llvm::StringMap<bool> features;
  context.getFunctionFeatureMap(features, &function);
  return !features.lookup("sse2");
}

/// Why a call that has a permission is not marked; empty if it is.
static std::string obstacle(const FunctionDecl &caller, StringRef observed,
                            const MathCall &call, double ulp) {
  if (!observed.empty())
    return ("'" + nameOf(caller) + "' uses " + observed).str();
  if (call.expr->getFPFeaturesInEffect(caller.getASTContext().getLangOpts())
          .isFPConstrained())
    return "floating point is strict here";
  if (computesOnX87(caller))
    return "x87 arithmetic does not round to float; use -msse2 -mfpmath=sse";
  double tightest = infinity;
  for (const Kernel &kernel : call.function.spelling->first->kernels())
    if (kernel.isFloat() == call.function.isFloat && kernel.cut.empty())
      tightest = std::min(tightest, kernel.ulp);
  if (ulp < tightest && !call.isHalf())
    return "it has no kernel within " + formatUlp(ulp) +
           " ULP; the tightest is within " + formatUlp(tightest);
  return "";
}

static void replaceIn(Stmt *code,
                      const llvm::DenseMap<Stmt *, Expr *> &replacements) {
  if (auto *region = dyn_cast<CapturedStmt>(code))
    replaceIn(region->getCapturedDecl()->getBody(), replacements);
  for (Stmt *&child : code->children()) {
    if (!child)
      continue;
    replaceIn(child, replacements);
    if (Expr *replacement = replacements.lookup(child))
      child = replacement;
  }
}

void CallMarker::markCallsIn(FunctionDecl &function) {
  // The permission that counts is the one at the user's call to the overload.
  if (nameOf(function).starts_with(typeGenericPrefix))
    return;
  BodyScan scan(function);
  SmallVector<std::pair<MathCall, double>> permitted;
  for (const MathCall &call : scan.calls) {
    std::optional<double> ulp = permissionOf(call);
    if (!ulp)
      continue;
    std::string reason = obstacle(function, scan.observed, call, *ulp);
    if (reason.empty()) {
      permitted.emplace_back(call, *ulp);
      continue;
    }
    PresumedLoc where =
        context.getSourceManager().getPresumedLoc(call.expr->getExprLoc());
    keptCalls.push_back({nameOf(function).str(), where.getLine(),
                         where.getColumn(), call.function.name(), reason});
  }

  llvm::DenseMap<Stmt *, Expr *> replacements;
  // Inner calls come first, because an expansion keeps the arguments it finds.
  for (const auto &[call, ulp] : llvm::reverse(permitted)) {
    for (Stmt *&argument : call.expr->children())
      if (Expr *replacement = replacements.lookup(argument))
        argument = replacement;
    if (Expr *rewritten = markers.rewrite(call, ulp); rewritten != call.expr)
      replacements[call.expr] = rewritten;
  }
  if (!replacements.empty())
    replaceIn(function.getBody(), replacements);
  if (pragmas.permitsAnyFit() && scan.observed.empty() &&
      !computesOnX87(function))
    hasMarkedFits |= markFits(function, pragmas);
}
