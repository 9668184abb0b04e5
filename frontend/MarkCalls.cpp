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

/// With _FORTIFY_SOURCE, the C library's own have other names and no attribute.
static bool takesPrintfFormat(const FunctionDecl &callee) {
  const auto *format = callee.getAttr<FormatAttr>();
  return (format && format->getType()->isStr("printf")) ||
         nameOf(callee).contains("printf") || nameOf(callee).contains("syslog");
}

static bool printsErrno(const Expr *argument) {
  const auto *text = dyn_cast<StringLiteral>(argument->IgnoreParenImpCasts());
  return text && text->getBytes().contains("%m");
}

/// What a call observes without naming it: as <err.h> does, through printf's
/// %m, or through a function that is one return statement.
static StringRef observedByCall(const CallExpr &call,
                                const FunctionDecl &callee) {
  if (llvm::is_contained<StringRef>({"err", "verr", "warn", "vwarn"},
                                    nameOf(callee)) &&
      callee.getASTContext().getSourceManager().isInSystemHeader(
          callee.getLocation()))
    return "errno";
  if (takesPrintfFormat(callee) && llvm::any_of(call.arguments(), printsErrno))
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

static double tightestBoundOf(const MathCall &call) {
  double tightest = HUGE_VAL;
  for (const Kernel &kernel : call.function.spelling->first->kernels())
    if (kernel.isFloat() == call.function.isFloat && kernel.cut.empty())
      tightest = std::min(tightest, kernel.ulp);
  return call.isHalf() ? 1 : std::max(tightest, 1.0);
}

/// Why a call is not marked even if it has the permission `ulp`.
static std::optional<Advice> obstacle(const FunctionDecl &caller,
                                      StringRef observed, const MathCall &call,
                                      double ulp) {
  if (!observed.empty())
    return Advice{observed == "errno" ? "UsesErrno" : "UsesEnvironment",
                  ("'" + nameOf(caller) + "' uses " + observed).str(),
                  "move the call to a function that does not",
                  ("the call no longer affects " + observed).str()};
  const LangOptions &language = caller.getASTContext().getLangOpts();
  if (call.expr->getFPFeaturesInEffect(language).isFPConstrained())
    return Advice{"Strict", "floating point is strict here",
                  FPOptions(language).isFPConstrained()
                      ? "compile the call without -ffp-model=strict, "
                        "-frounding-math and -ftrapping-math"
                      : "move the call out of the pragma that makes it so",
                  "it ignores the rounding mode, and its exception flags mean "
                  "nothing"};
  if (computesOnX87(caller))
    return Advice{"X87", "x87 arithmetic does not round to float",
                  "use -msse2 -mfpmath=sse",
                  "the program needs SSE2, and loses the x87's extra digits"};
  if (language.Sanitize.has(SanitizerKind::NumericalStability))
    return Advice{"Sanitizer",
                  "-fsanitize=numerical would take a kernel's deliberate "
                  "rounding for a fault",
                  "compile the call without it", "the file is not checked"};
  if (double tightest = tightestBoundOf(call); ulp < tightest)
    return Advice{"TightBound",
                  "it has no kernel within " + formatUlp(ulp) + " ULP",
                  "raise its bound to " + formatUlp(tightest),
                  "an error of up to " + formatUlp(tightest) + " ULP"};
  return std::nullopt;
}

Advice CallMarker::adviseOnPermission(const MathCall &call) const {
  std::string bound = formatUlp(tightestBoundOf(call));
  std::string option = "-fmath-ulp=" + bound + ":" + call.function.name();
  bool isExact = call.function.spelling->first->isExact();
  auto cost = [&](const std::string &ulp) {
    return (isExact ? "" : "an error of up to " + ulp + " ULP, and ") +
           "errno is not set";
  };
  if (pragmas.boundAt(call.name->getLocation()))
    return {"Forbidden", "'#pragma fmath ulp(off)' covers it",
            "make that 'ulp(" + bound + ")'", cost(bound)};
  if (options.boundFor(call.function))
    return {"Forbidden", "-fmath-ulp=off covers it",
            "add " + option + " after that", cost(bound)};
  if (call.expr->getFPFeaturesInEffect(context.getLangOpts())
          .getAllowApproxFunc() &&
      context.getLangOpts().MathErrno)
    return {"SetsErrno", "it may be approximated, but must set errno",
            "add -fno-math-errno", cost(formatUlp(approximateFunctionUlp))};
  return {"NoPermission", "nothing permits replacing it", "add " + option,
          cost(bound)};
}

static void replaceIn(Stmt *code,
                      const llvm::DenseMap<Stmt *, Expr *> &replacements) {
  if (auto *region = dyn_cast<CapturedStmt>(code))
    replaceIn(region->getCapturedDecl()->getBody(), replacements);
  for (Stmt *&child : code->children()) {
    if (!child)
      continue;
    replaceIn(child, replacements);
    // An expansion holds the call that it replaces.
    if (Expr *replacement = replacements.lookup(child);
        replacement && replacement != code)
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
    if (!ulp && !sites.areWanted)
      continue;
    std::optional<Advice> kept =
        obstacle(function, scan.observed, call, ulp.value_or(HUGE_VAL));
    if (ulp && listener)
      listener(call, *ulp, kept ? StringRef(kept->reason) : "");
    if (!ulp && !kept) {
      kept = adviseOnPermission(call);
    } else if (!ulp) {
      Advice permission = adviseOnPermission(call);
      kept->cure += ", and " + permission.cure;
      kept->cost += "; " + permission.cost;
    } else if (!kept) {
      permitted.emplace_back(call, *ulp);
    }
    sites.add(function, call, kept);
  }
  sites.addRestOf(function);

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
