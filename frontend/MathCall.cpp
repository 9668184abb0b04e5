#include "frontend/MathCall.h"

#include "frontend/Pragmas.h"
#include "lowering/MathFunctions.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;
using namespace fmathc;

static QualType plainTypeOf(const Expr *value) {
  return value->getType().getCanonicalType().getUnqualifiedType();
}

static QualType realTypeOf(QualType type) {
  if (const auto *vector = type->getAs<VectorType>())
    return vector->getElementType();
  if (const auto *complex = type->getAs<ComplexType>())
    return complex->getElementType();
  return type;
}

/// Clang gives no builtin ID to a wrong prototype, to a static function or
/// under -fno-builtin. Nor does it to the extensions that only a system header
/// shows to be libm's.
static bool isBuiltin(const FunctionDecl &callee) {
  const ASTContext &context = callee.getASTContext();
  const LangOptions &language = context.getLangOpts();
  return callee.getBuiltinID() ||
         (!callee.getIdentifier()->getBuiltinID() && !language.NoBuiltin &&
          !llvm::is_contained(language.NoBuiltinFuncs, callee.getName()) &&
          callee.isExternC() &&
          context.getSourceManager().isInSystemHeader(
              callee.getFirstDecl()->getLocation()));
}

static bool isLibms(const FunctionDecl &callee, const FunctionDecl &caller) {
  if (!isBuiltin(callee) || callee.isDefined() ||
      callee.hasAttr<AsmLabelAttr>())
    return false;
  const auto *banned = caller.getAttr<NoBuiltinAttr>();
  return !banned || llvm::none_of(banned->builtinNames(), [&](StringRef name) {
    return name == callee.getName() || name == "*";
  });
}

static const Spelling *typeGeneric(StringRef name, QualType argument) {
  if (!argument->isAnyComplexType() || name == "carg")
    return findSpelling(name);
  return findSpelling(name == "fabs" ? "cabs" : "c" + name.str());
}

/// The function that `callee` is for a first argument of this type.
static const Spelling *spellingOf(const FunctionDecl &callee,
                                  const FunctionDecl &caller,
                                  QualType argument) {
  StringRef name = callee.getName();
  if (name.consume_front(typeGenericPrefix))
    return callee.getASTContext().getLangOpts().NoBuiltin
               ? nullptr
               : typeGeneric(name, argument);
  if (!isLibms(callee, caller))
    return nullptr;
  name.consume_front("__builtin_");
  if (name.consume_front("elementwise_"))
    return findSpelling(name == "roundeven" ? "rint" : name);
  QualType real = realTypeOf(argument);
  StringRef suffix = real->isDoubleType()    ? ""
                     : real->isFloat32Type() ? "f"
                                             : "f16";
  return name.consume_back(suffix) ? findSpelling(name) : nullptr;
}

/// A declaration without a prototype lets any arguments through.
static bool hasPrototype(const CallExpr &call, const Spelling &spelling) {
  QualType result = plainTypeOf(&call);
  QualType first = plainTypeOf(call.getArg(0));
  QualType last = plainTypeOf(call.getArg(call.getNumArgs() - 1));
  unsigned count = call.getNumArgs();
  bool isComplex = first->isAnyComplexType();
  switch (spelling.form) {
  case Form::Real:
    return count == spelling.first->arity && !isComplex && result == first &&
           last == first;
  case Form::Scaling:
    return count == 2 && !isComplex && result == first &&
           realTypeOf(last)->isSignedIntegerType();
  case Form::ToInteger:
    return count == 1 && !isComplex && result->isSignedIntegerType();
  case Form::SineAndCosine:
    return count == 3 && result->isVoidType() && last->isPointerType() &&
           last->getPointeeType() == first &&
           plainTypeOf(call.getArg(1)) == last;
  case Form::Modulus:
  case Form::Argument:
    return count == 1 && isComplex && result == realTypeOf(first);
  case Form::Exponential:
    return count == 1 && isComplex && result == first;
  }
  llvm_unreachable("unknown form");
}

std::optional<MathCall> MathCall::recognize(CallExpr &call,
                                            const FunctionDecl &caller) {
  const auto *name =
      dyn_cast<DeclRefExpr>(call.getCallee()->IgnoreParenImpCasts());
  const auto *callee = name ? dyn_cast<FunctionDecl>(name->getDecl()) : nullptr;
  if (!callee || !callee->getIdentifier() || call.getNumArgs() == 0)
    return std::nullopt;
  QualType argument = plainTypeOf(call.getArg(0));
  QualType real = realTypeOf(argument);
  MathCall math{&call, name, {nullptr, !real->isDoubleType()}, real};
  if (!math.isHalf() && !real->isFloat32Type() && !real->isDoubleType())
    return std::nullopt;
  const Spelling *spelling = spellingOf(*callee, caller, argument);
  // What Clang can evaluate may stand in a static initializer.
  if (!spelling || !hasPrototype(call, *spelling) ||
      call.isEvaluatable(callee->getASTContext()))
    return std::nullopt;
  math.function.spelling = spelling;
  return math;
}
