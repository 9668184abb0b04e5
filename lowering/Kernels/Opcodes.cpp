#include "lowering/Kernels/Opcodes.h"

#include "lowering/Dialect/FMath.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace fmathc;

static bool isFloat(Element element) {
  return element == Element::F32 || element == Element::F64;
}

static bool isSigned(Element element) {
  return element == Element::I32 || element == Element::I64;
}

static unsigned bitWidth(Element element) {
  if (element == Element::Bool)
    return 1;
  return llvm::is_contained({Element::I64, Element::U64, Element::F64}, element)
             ? 64
             : 32;
}

Type fmathc::scalarTypeOf(Element element, MLIRContext *context) {
  Builder builder(context);
  if (isFloat(element))
    return element == Element::F32 ? builder.getF32Type()
                                   : builder.getF64Type();
  return builder.getIntegerType(bitWidth(element));
}

/// Creates the one of three operations that suits the element type.
template <typename FloatOp, typename SignedOp, typename UnsignedOp = SignedOp>
static Value createFor(Element element, ImplicitLocOpBuilder &builder,
                       ArrayRef<Value> operands) {
  if (isFloat(element))
    return FloatOp::create(builder, operands[0], operands[1]);
  if (isSigned(element))
    return SignedOp::create(builder, operands[0], operands[1]);
  return UnsignedOp::create(builder, operands[0], operands[1]);
}

/// Creates the one of two integer operations that suits the element type.
template <typename SignedOp, typename UnsignedOp>
static Value createForInteger(Element element, ImplicitLocOpBuilder &builder,
                              ArrayRef<Value> operands) {
  return createFor<SignedOp, SignedOp, UnsignedOp>(element, builder, operands);
}

static Value convert(ImplicitLocOpBuilder &builder, Value value, Type type,
                     Element from, Element to) {
  if (type == value.getType())
    return value;
  bool widens = bitWidth(to) > bitWidth(from);
  if (isFloat(from) && isFloat(to))
    return widens ? Value(arith::ExtFOp::create(builder, type, value))
                  : Value(arith::TruncFOp::create(builder, type, value));
  if (isFloat(from))
    return builder.createOrFold<ToIntegerOp>(type, value);
  if (isFloat(to))
    return isSigned(from)
               ? Value(arith::SIToFPOp::create(builder, type, value))
               : Value(arith::UIToFPOp::create(builder, type, value));
  if (!widens)
    return arith::TruncIOp::create(builder, type, value);
  return isSigned(from) ? Value(arith::ExtSIOp::create(builder, type, value))
                        : Value(arith::ExtUIOp::create(builder, type, value));
}

Value fmathc::createOperation(ImplicitLocOpBuilder &builder, Opcode opcode,
                              Element from, Element to,
                              ArrayRef<Value> operands) {
  using namespace arith;
  Type type = withElementType(operands[0].getType(),
                              scalarTypeOf(to, builder.getContext()));
  auto compare = [&](CmpFPredicate floats, CmpIPredicate integers) -> Value {
    if (isFloat(from))
      return CmpFOp::create(builder, floats, operands[0], operands[1]);
    return CmpIOp::create(builder, integers, operands[0], operands[1]);
  };
  switch (opcode) {
  case Opcode::Add:
    return createFor<AddFOp, AddIOp>(from, builder, operands);
  case Opcode::Subtract:
    return createFor<SubFOp, SubIOp>(from, builder, operands);
  case Opcode::Multiply:
    return createFor<MulFOp, MulIOp>(from, builder, operands);
  case Opcode::Divide:
    return createFor<DivFOp, DivSIOp, DivUIOp>(from, builder, operands);
  case Opcode::Negate:
    return NegFOp::create(builder, operands[0]);
  case Opcode::Abs:
    return math::AbsFOp::create(builder, operands[0]);
  case Opcode::Root:
    return math::SqrtOp::create(builder, operands[0]);
  case Opcode::InverseRoot:
    return InverseRootOp::create(builder, operands[0]);
  case Opcode::RoundEven:
    return math::RoundEvenOp::create(builder, operands[0]);
  case Opcode::FusedMulAdd:
    return math::FmaOp::create(builder, operands[0], operands[1], operands[2]);
  case Opcode::And:
    return AndIOp::create(builder, operands[0], operands[1]);
  case Opcode::Or:
    return OrIOp::create(builder, operands[0], operands[1]);
  case Opcode::Xor:
    return XOrIOp::create(builder, operands[0], operands[1]);
  case Opcode::ShiftLeft:
    return ShLIOp::create(builder, operands[0], operands[1]);
  case Opcode::ShiftRight:
    return createForInteger<ShRSIOp, ShRUIOp>(from, builder, operands);
  case Opcode::Min:
    return createForInteger<MinSIOp, MinUIOp>(from, builder, operands);
  case Opcode::Max:
    return createForInteger<MaxSIOp, MaxUIOp>(from, builder, operands);
  case Opcode::Less:
    return compare(CmpFPredicate::OLT,
                   isSigned(from) ? CmpIPredicate::slt : CmpIPredicate::ult);
  case Opcode::Equal:
    return compare(CmpFPredicate::OEQ, CmpIPredicate::eq);
  case Opcode::LessOrEqual:
    return compare(CmpFPredicate::OLE,
                   isSigned(from) ? CmpIPredicate::sle : CmpIPredicate::ule);
  case Opcode::Select:
    return arith::SelectOp::create(builder, operands[0], operands[1],
                                   operands[2]);
  case Opcode::Convert:
    return convert(builder, operands[0], type, from, to);
  case Opcode::Reinterpret:
    return builder.createOrFold<BitcastOp>(type, operands[0]);
  case Opcode::Scale:
    return ScaleOp::create(builder, operands[0], operands[1]);
  case Opcode::Exponent:
    return ExponentOp::create(builder, operands[0]);
  case Opcode::Significand:
  case Opcode::CentredSignificand:
    return SignificandOp::create(builder, operands[0],
                                 opcode == Opcode::CentredSignificand);
  }
  llvm_unreachable("unknown opcode");
}
