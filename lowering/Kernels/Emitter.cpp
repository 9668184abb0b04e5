#include "lowering/Kernels/Emitter.h"

#include "lowering/Dialect/FMath.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/Support/FormatVariadic.h"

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

static TypedAttr scalarConstant(Type type, uint64_t bits) {
  APInt value(type.getIntOrFloatBitWidth(), bits);
  if (auto floatType = dyn_cast<FloatType>(type))
    return FloatAttr::get(type, APFloat(floatType.getFloatSemantics(), value));
  return IntegerAttr::get(type, value);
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

Type Emitter::typeOf(Element element, Value shape) const {
  Type scalar = builder.getIntegerType(bitWidth(element));
  if (isFloat(element))
    scalar =
        element == Element::F32 ? builder.getF32Type() : builder.getF64Type();
  return shape ? withElementType(shape.getType(), scalar) : scalar;
}

Value Emitter::registerOf(const Pack &pack, size_t index, Value shape) {
  if (pack.emitter)
    return pack.registers[index];
  TypedAttr constant =
      scalarConstant(typeOf(pack.element, {}), pack.constantBits);
  if (auto vector = dyn_cast<VectorType>(typeOf(pack.element, shape)))
    constant = DenseElementsAttr::get(vector, constant);
  return arith::ConstantOp::create(builder, constant);
}

Pack Emitter::split(Value value) {
  int64_t lanes = laneCount(value.getType());
  int64_t lanesPerRegister = registerBits / 32;
  Pack pack{Element::F32, 0, this, {}};
  if (lanes <= lanesPerRegister || lanes % lanesPerRegister != 0) {
    pack.registers.push_back(value);
    return pack;
  }
  for (int64_t first = 0; first < lanes; first += lanesPerRegister)
    pack.registers.push_back(vector::ShuffleOp::create(
        builder, value, value,
        llvm::to_vector(llvm::seq(first, first + lanesPerRegister))));
  return pack;
}

static Value concatenate(ImplicitLocOpBuilder &builder, ArrayRef<Value> parts) {
  if (parts.size() == 1)
    return parts.front();
  Value low = concatenate(builder, parts.take_front(parts.size() / 2));
  Value high = concatenate(builder, parts.drop_front(parts.size() / 2));
  return vector::ShuffleOp::create(
      builder, low, high,
      llvm::to_vector(
          llvm::seq(laneCount(low.getType()) + laneCount(high.getType()))));
}

Value Emitter::join(const Pack &pack) {
  return concatenate(builder, pack.registers);
}

Value Emitter::convert(Value value, Element from, Element to) {
  Type type = typeOf(to, value);
  bool widens = bitWidth(to) > bitWidth(from);
  if (isFloat(from) && isFloat(to))
    return widens ? Value(arith::ExtFOp::create(builder, type, value))
                  : Value(arith::TruncFOp::create(builder, type, value));
  assert(!isFloat(from) && "a float converts only to another float");
  if (isFloat(to))
    return isSigned(from)
               ? Value(arith::SIToFPOp::create(builder, type, value))
               : Value(arith::UIToFPOp::create(builder, type, value));
  if (type == value.getType())
    return value;
  if (!widens)
    return arith::TruncIOp::create(builder, type, value);
  return isSigned(from) ? Value(arith::ExtSIOp::create(builder, type, value))
                        : Value(arith::ExtUIOp::create(builder, type, value));
}

Value Emitter::emitOne(Opcode opcode, Element from, Element to,
                       ArrayRef<Value> operands) {
  using namespace arith;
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
  case Opcode::Max:
    return createForInteger<MaxSIOp, MaxUIOp>(from, builder, operands);
  case Opcode::Less:
    return compare(CmpFPredicate::OLT,
                   isSigned(from) ? CmpIPredicate::slt : CmpIPredicate::ult);
  case Opcode::Equal:
    return compare(CmpFPredicate::OEQ, CmpIPredicate::eq);
  case Opcode::Unequal:
    return compare(CmpFPredicate::UNE, CmpIPredicate::ne);
  case Opcode::Select:
    return arith::SelectOp::create(builder, operands[0], operands[1],
                                   operands[2]);
  case Opcode::Convert:
    return convert(operands[0], from, to);
  case Opcode::Reinterpret:
    return builder.createOrFold<BitcastOp>(typeOf(to, operands[0]),
                                           operands[0]);
  case Opcode::Scale:
    return ScaleOp::create(builder, operands[0], operands[1]);
  case Opcode::Exponent:
    return ExponentOp::create(builder, operands[0]);
  case Opcode::Significand:
    return SignificandOp::create(builder, operands[0]);
  }
  llvm_unreachable("unknown opcode");
}

Pack Emitter::emit(Opcode opcode, Element result, ArrayRef<Pack> operands) {
  const Pack &variable = *llvm::find_if(
      operands, [](const Pack &pack) { return pack.emitter != nullptr; });
  Emitter &emitter = *variable.emitter;
  Pack emitted{result, 0, &emitter, {}};
  for (auto [index, shape] : llvm::enumerate(variable.registers)) {
    SmallVector<Value, 3> values;
    for (const Pack &operand : operands)
      values.push_back(emitter.registerOf(operand, index, shape));
    emitted.registers.push_back(
        emitter.emitOne(opcode, operands.front().element, result, values));
  }
  return emitted;
}

Pack Emitter::lookup(Element element, ArrayRef<uint32_t> tableBits,
                     const Pack &index) {
  Type scalar = typeOf(element, {});
  auto table = DenseElementsAttr::get(
      RankedTensorType::get(static_cast<int64_t>(tableBits.size()), scalar),
      llvm::map_to_vector(tableBits, [&](uint32_t bits) -> Attribute {
        return scalarConstant(scalar, bits);
      }));
  Pack found{element, 0, this, {}};
  for (Value lanes : index.registers)
    found.registers.push_back(
        LookupOp::create(builder, typeOf(element, lanes), lanes, table));
  return found;
}

static SmallVector<Value> allRegisters(ArrayRef<Pack> packs) {
  SmallVector<Value> registers;
  for (const Pack &pack : packs)
    llvm::append_range(registers, pack.registers);
  return registers;
}

/// `shapes`, with their registers taken in order from `registers`.
static Packs refill(ArrayRef<Pack> shapes, ValueRange registers) {
  Packs packs(shapes);
  auto next = registers.begin();
  for (Pack &pack : packs)
    for (Value &lanes : pack.registers)
      lanes = *next++;
  return packs;
}

Pack Emitter::orRegisters(const Pack &pack) {
  Value merged = pack.registers.front();
  for (Value other : llvm::drop_begin(pack.registers))
    merged = arith::OrIOp::create(builder, merged, other);
  return {pack.element, 0, this, {merged}};
}

Packs Emitter::rarely(const Pack &mask, ArrayRef<Pack> usual,
                      function_ref<Packs()> rare) {
  SmallVector<Value> registers = allRegisters(usual);
  auto op = RarelyOp::create(builder, ValueRange(registers).getTypes(),
                             mask.registers.front(), registers);
  builder.createBlock(&op.getRare());
  YieldOp::create(builder, allRegisters(rare()));
  builder.setInsertionPointAfter(op);
  return refill(usual, op.getResults());
}

Packs Emitter::outOfLine(StringRef name, ArrayRef<Pack> inputs,
                         function_ref<Packs(ArrayRef<Pack>)> body) {
  SmallVector<Value> arguments = allRegisters(inputs);
  Operation *parent = builder.getBlock()->getParentOp();
  auto module = parent->getParentOfType<ModuleOp>();
  std::string symbol = llvm::formatv(
      "fmath.cold.{0}.{1}x{2}.{3}", name, inputs.front().registers.size(),
      laneCount(arguments.front().getType()), unsigned(features));
  auto function = module.lookupSymbol<func::FuncOp>(symbol);
  if (!function) {
    OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToStart(module.getBody());
    auto types = llvm::to_vector(ValueRange(arguments).getTypes());
    function = func::FuncOp::create(builder, symbol,
                                    builder.getFunctionType(types, types));
    function.setPrivate();
    function.setNoInline(true);
    TargetAttr::of(parent).attachTo(function);
    builder.setInsertionPointToStart(function.addEntryBlock());
    func::ReturnOp::create(
        builder, allRegisters(body(refill(inputs, function.getArguments()))));
  }
  return refill(
      inputs, func::CallOp::create(builder, function, arguments).getResults());
}
