#include "frontend/MarkerCalls.h"

#include "lowering/Kernels/Kernel.h"
#include "lowering/LLVM/Marker.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;
using namespace fmathc;

FunctionDecl *fmathc::declareMarker(ASTContext &context, StringRef name,
                                    QualType result, ArrayRef<QualType> types) {
  auto *decl = FunctionDecl::Create(context, context.getTranslationUnitDecl(),
                                    {}, {}, &context.Idents.get(name),
                                    context.getFunctionType(result, types, {}),
                                    nullptr, SC_Extern);
  decl->setParams(llvm::map_to_vector(types, [&](QualType type) {
    return ParmVarDecl::Create(context, decl, {}, {}, nullptr, type, nullptr,
                               SC_None, nullptr);
  }));
  decl->setImplicit();
  decl->addAttr(NoThrowAttr::CreateImplicit(context));
  decl->addAttr(NoDebugAttr::CreateImplicit(context));
  return decl;
}

Expr *fmathc::calleeOf(FunctionDecl &marker, SourceLocation where) {
  ASTContext &context = marker.getASTContext();
  auto *reference = DeclRefExpr::Create(context, {}, {}, &marker, false, where,
                                        marker.getType(), VK_PRValue);
  return ImplicitCastExpr::Create(
      context, context.getPointerType(marker.getType()),
      CK_FunctionToPointerDecay, reference, nullptr, VK_PRValue, {});
}

Expr *MarkerCalls::calleeFor(const MathCall &call, const MathFunction &function,
                             double ulp, QualType result,
                             ArrayRef<Expr *> arguments) {
  std::string name = Marker{{&function, call.function.isFloat}, ulp}.name() +
                     "." + call.function.name();
  FunctionDecl *&decl = declarations[name];
  if (!decl) {
    auto types = llvm::map_to_vector(arguments, [](const Expr *argument) {
      return argument->getType().getCanonicalType().getUnqualifiedType();
    });
    decl = declareMarker(context, name, result, types);
  }
  return calleeOf(*decl, call.expr->getBeginLoc());
}

/// A call as several steps, with each argument evaluated once.
class MarkerCalls::Expansion {
public:
  Expansion(MarkerCalls &markers, const MathCall &call, double ulp)
      : markers(markers), context(markers.context), call(call),
        spelling(*call.function.spelling), ulp(ulp),
        where(call.expr->getExprLoc()), flags(call.expr->getFPFeatures()) {
    // Behind a second opaque value, a walk over the AST meets an argument only
    // once, in the call. Profiles count on that.
    for (Expr *argument : call.expr->arguments()) {
      OpaqueValueExpr *hidden = opaque(argument);
      hidden->setIsUnique(true);
      arguments.push_back(opaque(hidden));
    }
  }

  /// The call stays as the syntax, which coverage reads and nothing evaluates.
  Expr *build() {
    SmallVector<Expr *> steps(arguments);
    if (spelling.form == Form::SineAndCosine) {
      steps.push_back(
          store(arguments[1], apply(*spelling.first, arguments[0])));
      steps.push_back(
          store(arguments[2], apply(*spelling.second, arguments[0])));
      return PseudoObjectExpr::Create(context, call.expr, steps,
                                      PseudoObjectExpr::NoResult);
    }
    steps.push_back(value());
    return PseudoObjectExpr::Create(context, call.expr, steps,
                                    arguments.size());
  }

private:
  OpaqueValueExpr *opaque(Expr *source) const {
    return new (context) OpaqueValueExpr(where, source->getType(), VK_PRValue,
                                         OK_Ordinary, source);
  }

  Expr *value() {
    const MathFunction &function = *spelling.first;
    if (spelling.form == Form::Modulus)
      return apply(function, {part(UO_Real), part(UO_Imag)});
    if (spelling.form == Form::Argument)
      return apply(function, {part(UO_Imag), part(UO_Real)});
    if (spelling.form == Form::Exponential)
      return list({apply(function, {part(UO_Real), part(UO_Imag)}),
                   apply(*spelling.second, {part(UO_Real), part(UO_Imag)})});
    const auto *vector = call.expr->getType()->getAs<VectorType>();
    if (!vector)
      return apply(function, arguments);
    // A marker on the whole vector would get it in the form of the target's
    // ABI.
    return list(llvm::map_to_vector(
        llvm::seq(vector->getNumElements()), [&](unsigned index) {
          return apply(function,
                       llvm::map_to_vector(arguments, [&](Expr *each) {
                         return lane(each, index);
                       }));
        }));
  }

  Expr *apply(const MathFunction &function, ArrayRef<Expr *> inputs) {
    QualType working =
        call.function.isFloat ? context.FloatTy : context.DoubleTy;
    auto converted = llvm::map_to_vector(inputs, [&](Expr *input) {
      if (input->getType()->isIntegerType())
        return cast(input, context.IntTy, CK_IntegralCast);
      return cast(input, working, CK_FloatingCast);
    });
    return cast(
        CallExpr::Create(context,
                         markers.calleeFor(call, function, boundInWorkingType(),
                                           working, converted),
                         converted, working, VK_PRValue, where, flags),
        call.real, CK_FloatingCast);
  }

  /// The loose bound is half a ULP of _Float16. With two arguments, it could
  /// put a result on the wrong side of overflow.
  double boundInWorkingType() const {
    if (!call.isHalf())
      return ulp;
    return spelling.first->arity == 1 ? looseUlp<float> : Kernel{}.ulp;
  }

  Expr *cast(Expr *value, QualType type, CastKind kind) const {
    if (context.hasSameUnqualifiedType(value->getType(), type))
      return value;
    return ImplicitCastExpr::Create(context, type, kind, value, nullptr,
                                    VK_PRValue, flags);
  }

  Expr *unary(UnaryOperatorKind kind, Expr *operand,
              ExprValueKind value) const {
    return UnaryOperator::Create(context, operand, kind, call.real, value,
                                 OK_Ordinary, where, false, flags);
  }

  Expr *part(UnaryOperatorKind kind) const {
    return unary(kind, arguments[0], VK_PRValue);
  }

  Expr *store(Expr *pointer, Expr *value) const {
    return BinaryOperator::Create(context, unary(UO_Deref, pointer, VK_LValue),
                                  value, BO_Assign, call.real, VK_PRValue,
                                  OK_Ordinary, where, flags);
  }

  Expr *lane(Expr *vector, unsigned index) const {
    return new (context) ArraySubscriptExpr(
        vector,
        IntegerLiteral::Create(context,
                               context.MakeIntValue(index, context.IntTy),
                               context.IntTy, where),
        vector->getType()->castAs<VectorType>()->getElementType(), VK_PRValue,
        OK_Ordinary, where);
  }

  Expr *list(ArrayRef<Expr *> parts) const {
    auto *whole = new (context) InitListExpr(context, where, parts, where);
    whole->setType(call.expr->getType());
    return whole;
  }

  MarkerCalls &markers;
  ASTContext &context;
  const MathCall &call;
  const Spelling &spelling;
  double ulp;
  SourceLocation where;
  FPOptionsOverride flags;
  SmallVector<Expr *> arguments;
};

Expr *MarkerCalls::rewrite(const MathCall &call, double ulp) {
  const Spelling &spelling = *call.function.spelling;
  CallExpr &expr = *call.expr;
  if (spelling.second || call.isHalf() ||
      !expr.getArg(0)->getType()->isRealFloatingType())
    return Expansion(*this, call, ulp).build();
  expr.setCallee(
      calleeFor(call, *spelling.first, ulp,
                expr.getType().getCanonicalType().getUnqualifiedType(),
                {expr.getArgs(), expr.getNumArgs()}));
  return &expr;
}
