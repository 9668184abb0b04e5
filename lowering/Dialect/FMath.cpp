#include "lowering/Dialect/FMath.h"

#include "lowering/MathFunctions.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/InliningUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace fmathc;

#include "lowering/Dialect/FMathDialect.cpp.inc"
#include "lowering/Dialect/FMathEnums.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "lowering/Dialect/FMathAttributes.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "lowering/Dialect/FMathTypes.cpp.inc"
#define GET_OP_CLASSES
#include "lowering/Dialect/FMathOps.cpp.inc"

static constexpr StringLiteral ulpAttrName = "fmath.ulp";
static constexpr StringLiteral errnoAttrName = "fmath.errno";
static constexpr StringLiteral nonNegativeAttrName = "fmath.non_negative";
static constexpr StringLiteral targetAttrName = "fmath.target";

namespace {
struct Inliner : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const final {
    return true;
  }
};
} // namespace

void FMathDialect::initialize() {
  addAttributes<TargetAttr>();
  addTypes<UnmodelledType>();
  addOperations<
#define GET_OP_LIST
#include "lowering/Dialect/FMathOps.cpp.inc"
      >();
  addInterfaces<Inliner>();
}

Type fmathc::withElementType(Type shape, Type element) {
  if (auto vector = dyn_cast<VectorType>(shape))
    return vector.clone(element);
  return element;
}

int64_t fmathc::laneCount(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector ? vector.getNumElements() : 1;
}

const MathFunction *fmathc::mathFunctionOf(Operation *op) {
  auto named = dyn_cast<FunctionOp>(op);
  StringRef name = op->getName().getStringRef();
  for (const MathFunction &function : mathFunctions())
    if (named ? function.name == named.getFunction() : function.opName == name)
      return function.arity == op->getNumOperands() ? &function : nullptr;
  return nullptr;
}

Operation *fmathc::createMathOp(OpBuilder &builder, Location location,
                                const MathFunction &function,
                                ValueRange inputs) {
  Type type = inputs.front().getType();
  if (function.opName.empty())
    return FunctionOp::create(builder, location, type, function.name, inputs);
  return builder.create(location, builder.getStringAttr(function.opName),
                        inputs, type);
}

std::optional<double> fmathc::getPermittedUlp(Operation *op) {
  if (auto ulp = op->getAttrOfType<FloatAttr>(ulpAttrName))
    return ulp.getValueAsDouble();
  return std::nullopt;
}

void fmathc::setPermittedUlp(Operation *op, std::optional<double> ulp) {
  if (ulp)
    op->setAttr(ulpAttrName, Builder(op).getF64FloatAttr(*ulp));
  else
    op->removeAttr(ulpAttrName);
}

bool fmathc::maySetErrno(Operation *op) { return op->hasAttr(errnoAttrName); }

void fmathc::setMaySetErrno(Operation *op, bool may) {
  if (may)
    op->setAttr(errnoAttrName, UnitAttr::get(op->getContext()));
  else
    op->removeAttr(errnoAttrName);
}

bool fmathc::hasNonNegativeOperands(Operation *op) {
  return op->hasAttr(nonNegativeAttrName);
}

void fmathc::markNonNegativeOperands(Operation *op) {
  op->setAttr(nonNegativeAttrName, UnitAttr::get(op->getContext()));
}

arith::FastMathFlags fmathc::getFastMathFlags(Operation *op) {
  if (auto flagged = dyn_cast<arith::ArithFastMathInterface>(op))
    if (arith::FastMathFlagsAttr flags = flagged.getFastMathFlagsAttr())
      return flags.getValue();
  return arith::FastMathFlags::none;
}

TargetAttr TargetAttr::of(Operation *op) {
  for (Operation *outer = op; outer; outer = outer->getParentOp())
    if (auto target = outer->getAttrOfType<TargetAttr>(targetAttrName))
      return target;
  return get(op->getContext(), 128, Features::none);
}

void TargetAttr::attachTo(Operation *function) const {
  function->setAttr(targetAttrName, *this);
}

LogicalResult TargetAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                 unsigned registerBits, Features features) {
  if (!llvm::is_contained({128U, 256U, 512U}, registerBits))
    return emitError() << "a register has 128, 256 or 512 bits";
  if (bitEnumContainsAll(features, Features::avx512) != (registerBits == 512))
    return emitError() << "avx512 and 512-bit registers go together";
  return success();
}

OpFoldResult SelectOp::fold(FoldAdaptor adaptor) {
  if (getTrueValue() == getFalseValue() ||
      matchPattern(getCondition(), m_One()))
    return getTrueValue();
  return matchPattern(getCondition(), m_Zero()) ? getFalseValue() : Value();
}

LogicalResult SelectOp::canonicalize(SelectOp op, PatternRewriter &rewriter) {
  for (Operation *user : op.getCondition().getUsers()) {
    auto earlier = dyn_cast<SelectOp>(user);
    if (!earlier || earlier->getBlock() != op->getBlock() ||
        !earlier->isBeforeInBlock(op) ||
        !llvm::equal(earlier->getOperands(), op->getOperands()))
      continue;
    rewriter.modifyOpInPlace(earlier, [&] {
      earlier.setFastmath(earlier.getFastmath() & op.getFastmath());
    });
    rewriter.replaceOp(op, earlier);
    return success();
  }
  return failure();
}

LogicalResult AssumeOp::verify() {
  for (TypedAttr bound : {getLowestAttr(), getHighestAttr()})
    if (bound && bound.getType() != getElementTypeOrSelf(getType()))
      return emitOpError("needs bounds of its own element type");
  return success();
}

SuccessorOperands OpaqueBranchOp::getSuccessorOperands(unsigned index) {
  return SuccessorOperands(getForwardedMutable()[index]);
}

LogicalResult LookupOp::verify() {
  ShapedType table = getTable().getShapedType();
  if (!isa<DenseElementsAttr>(getTable()) || table.getRank() != 2 ||
      !llvm::isPowerOf2_64(table.getDimSize(0)))
    return emitOpError("needs a dense table of 2^n rows");
  Type index = getIndex().getType();
  Type entry = withElementType(index, table.getElementType());
  if (getElementTypeOrSelf(index).getIntOrFloatBitWidth() !=
          table.getElementTypeBitWidth() ||
      !llvm::equal(getResultTypes(),
                   SmallVector<Type>(table.getDimSize(1), entry)))
    return emitOpError("needs an index and results that suit its table");
  return success();
}

LogicalResult RarelyOp::verify() {
  Operation *yield = getRare().front().getTerminator();
  if (getUsual().getTypes() != getResultTypes() ||
      yield->getOperandTypes() != getResultTypes())
    return emitOpError("must give the same types on both paths");
  return success();
}
