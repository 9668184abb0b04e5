#include "frontend/RaiseInstruction.h"

#include "lowering/Dialect/FMath.h"
#include "lowering/LLVM/Flags.h"
#include "lowering/LLVM/Marker.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace mlir;
using namespace fmathc;

Type fmathc::raiseType(llvm::Type *type, MLIRContext *context) {
  Builder builder(context);
  if (type->isIntegerTy())
    return builder.getIntegerType(type->getIntegerBitWidth());
  if (type->isHalfTy())
    return builder.getF16Type();
  if (type->isFloatTy())
    return builder.getF32Type();
  if (type->isDoubleTy())
    return builder.getF64Type();
  if (auto *vector = dyn_cast<llvm::FixedVectorType>(type))
    if (Type element = raiseType(vector->getElementType(), context);
        element.isIntOrFloat())
      return VectorType::get(vector->getNumElements(), element);
  return UnmodelledType::get(context);
}

TypedAttr fmathc::raiseConstant(llvm::Constant &constant,
                                MLIRContext *context) {
  Type type = raiseType(constant.getType(), context);
  if (auto vector = dyn_cast<VectorType>(type)) {
    llvm::Constant *lane = constant.getSplatValue();
    TypedAttr raised = lane ? raiseConstant(*lane, context) : nullptr;
    return raised ? DenseElementsAttr::get(vector, raised) : nullptr;
  }
  if (!type.isIntOrFloat())
    return nullptr;
  if (auto *integer = dyn_cast<llvm::ConstantInt>(&constant))
    return IntegerAttr::get(type, integer->getValue());
  if (auto *real = dyn_cast<llvm::ConstantFP>(&constant))
    return FloatAttr::get(type, real->getValue());
  return nullptr;
}

static StringRef opNameOfOpcode(const llvm::Instruction &instruction) {
  static const DenseMap<unsigned, StringRef> names = [] {
    using I = llvm::Instruction;
    return DenseMap<unsigned, StringRef>{
        {I::FNeg, "arith.negf"},     {I::FAdd, "arith.addf"},
        {I::FSub, "arith.subf"},     {I::FMul, "arith.mulf"},
        {I::FDiv, "arith.divf"},     {I::FRem, "arith.remf"},
        {I::Add, "arith.addi"},      {I::Sub, "arith.subi"},
        {I::Mul, "arith.muli"},      {I::SDiv, "arith.divsi"},
        {I::UDiv, "arith.divui"},    {I::SRem, "arith.remsi"},
        {I::URem, "arith.remui"},    {I::Shl, "arith.shli"},
        {I::AShr, "arith.shrsi"},    {I::LShr, "arith.shrui"},
        {I::And, "arith.andi"},      {I::Or, "arith.ori"},
        {I::Xor, "arith.xori"},      {I::Trunc, "arith.trunci"},
        {I::SExt, "arith.extsi"},    {I::ZExt, "arith.extui"},
        {I::FPExt, "arith.extf"},    {I::FPTrunc, "arith.truncf"},
        {I::FPToSI, "arith.fptosi"}, {I::FPToUI, "arith.fptoui"},
        {I::SIToFP, "arith.sitofp"}, {I::UIToFP, "arith.uitofp"},
        {I::ICmp, "arith.cmpi"},     {I::FCmp, "arith.cmpf"},
        {I::Select, "arith.select"}, {I::BitCast, "arith.bitcast"}};
  }();
  llvm::Type *type = instruction.getType();
  if (isa<llvm::SelectInst>(instruction) && type->isFPOrFPVectorTy())
    return SelectOp::getOperationName();
  // arith.bitcast works lane by lane.
  if (isa<llvm::BitCastInst>(instruction)) {
    llvm::Type *from = instruction.getOperand(0)->getType();
    if (from->isVectorTy() != type->isVectorTy() ||
        from->getScalarSizeInBits() != type->getScalarSizeInBits())
      return "";
  }
  return names.lookup(instruction.getOpcode());
}

static StringRef opNameOfIntrinsic(llvm::Intrinsic::ID id) {
  static const DenseMap<unsigned, StringRef> names = [] {
    namespace I = llvm::Intrinsic;
    return DenseMap<unsigned, StringRef>{{I::fabs, "math.absf"},
                                         {I::copysign, "math.copysign"},
                                         {I::fma, "math.fma"},
                                         {I::fmuladd, "fmath.muladd"},
                                         {I::roundeven, "math.roundeven"},
                                         {I::minnum, "arith.minnumf"},
                                         {I::maxnum, "arith.maxnumf"},
                                         {I::minimum, "arith.minimumf"},
                                         {I::maximum, "arith.maximumf"},
                                         {I::smin, "arith.minsi"},
                                         {I::smax, "arith.maxsi"},
                                         {I::umin, "arith.minui"},
                                         {I::umax, "arith.maxui"}};
  }();
  return names.lookup(id);
}

const MathFunction *
fmathc::functionOfCall(const llvm::CallInst &call,
                       const llvm::TargetLibraryInfo &library) {
  if (std::optional<Marker> marker = Marker::calledBy(call))
    return marker->function.math;
  if (call.isStrictFP() || call.arg_empty() ||
      llvm::any_of(call.args(), [&](llvm::Value *argument) {
        return argument->getType() != call.getType();
      }))
    return nullptr;
  if (llvm::Intrinsic::ID id = call.getIntrinsicID())
    return findMathFunction(llvm::Intrinsic::getBaseName(id).split('.').second);
  llvm::LibFunc known;
  if (!library.getLibFunc(call, known) || !library.has(known) ||
      !call.getCalledFunction()->isDeclaration())
    return nullptr;
  std::optional<LibmFunction> function =
      LibmFunction::named(call.getCalledFunction()->getName());
  return function ? function->math : nullptr;
}

static void copyDetails(const llvm::Instruction &instruction, Operation *op) {
  MLIRContext *context = op->getContext();
  if (auto flagged = dyn_cast<arith::ArithFastMathInterface>(op);
      flagged && isa<llvm::FPMathOperator>(instruction))
    op->setAttr(flagged.getFastMathAttrName(),
                arith::FastMathFlagsAttr::get(
                    context, raiseFlags(instruction.getFastMathFlags())));

  if (auto flagged = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op)) {
    using enum arith::IntegerOverflowFlags;
    op->setAttr(
        flagged.getIntegerOverflowAttrName(),
        arith::IntegerOverflowFlagsAttr::get(
            context, (instruction.hasNoSignedWrap() ? nsw : none) |
                         (instruction.hasNoUnsignedWrap() ? nuw : none)));
  }

  // Both spell the predicates alike.
  if (const auto *compare = dyn_cast<llvm::CmpInst>(&instruction)) {
    StringRef name = llvm::CmpInst::getPredicateName(compare->getPredicate());
    if (auto floats = dyn_cast<arith::CmpFOp>(op))
      floats.setPredicateAttr(arith::CmpFPredicateAttr::get(
          context, arith::symbolizeCmpFPredicate(name).value()));
    else
      cast<arith::CmpIOp>(op).setPredicateAttr(arith::CmpIPredicateAttr::get(
          context, arith::symbolizeCmpIPredicate(name).value()));
  }

  if (std::optional<Marker> marker = Marker::calledBy(instruction))
    setPermittedUlp(op, marker->ulp);
  setMaySetErrno(op, instruction.mayWriteToMemory());
}

static std::string labelOf(const llvm::Instruction &instruction) {
  std::string label = instruction.getOpcodeName();
  if (const auto *call = dyn_cast<llvm::CallBase>(&instruction)) {
    if (call->isInlineAsm())
      return "asm";
    if (const llvm::Function *callee = call->getCalledFunction())
      return label + " " + callee->getName().str();
  }
  return label;
}

Operation *fmathc::raiseInstruction(llvm::Instruction &instruction,
                                    ValueRange operands,
                                    const llvm::TargetLibraryInfo &library,
                                    ImplicitLocOpBuilder &builder) {
  Type type = instruction.getType()->isVoidTy()
                  ? nullptr
                  : raiseType(instruction.getType(), builder.getContext());
  if (isa<llvm::AssumeInst>(instruction))
    return GivenOp::create(builder, operands.front());
  auto *call = dyn_cast<llvm::CallInst>(&instruction);
  const MathFunction *function =
      call ? functionOfCall(*call, library) : nullptr;
  StringRef name = call ? opNameOfIntrinsic(call->getIntrinsicID())
                        : opNameOfOpcode(instruction);
  if ((!function && name.empty()) || isa<UnmodelledType>(type) ||
      llvm::any_of(operands.getTypes(), llvm::IsaPred<UnmodelledType>))
    return OpaqueOp::create(builder, type, labelOf(instruction), operands);

  Operation *op =
      function ? createMathOp(builder, builder.getLoc(), *function, operands)
               : builder.OpBuilder::create(builder.getLoc(),
                                           builder.getStringAttr(name),
                                           operands, type);
  copyDetails(instruction, op);
  return op;
}
