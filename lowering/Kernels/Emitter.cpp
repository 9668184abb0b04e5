#include "lowering/Kernels/Emitter.h"

#include "lowering/Dialect/FMath.h"
#include "lowering/Dialect/Vectors.h"
#include "lowering/Kernels/Opcodes.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace fmathc;

static thread_local Emitter *innermost = nullptr;

Emitter::Emitter(ImplicitLocOpBuilder &builder, Features features,
                 unsigned registerBits, Type type)
    : builder(builder), features(features), registerBits(registerBits),
      wholeType(type), registerType(type), registerCount(1),
      outer(std::exchange(innermost, this)) {
  if (auto vector = dyn_cast<VectorType>(type)) {
    int64_t lanes =
        std::min<int64_t>(int64_t(llvm::PowerOf2Ceil(vector.getNumElements())),
                          registerBits / vector.getElementTypeBitWidth());
    registerType = VectorType::get(lanes, vector.getElementType());
    registerCount = llvm::divideCeil(vector.getNumElements(), lanes);
  }
}

Emitter::Emitter(const Emitter &outer, Element element)
    : Emitter(
          outer.builder, outer.features, outer.registerBits,
          withElementType(outer.wholeType,
                          scalarTypeOf(element, outer.builder.getContext()))) {}

Emitter::~Emitter() { innermost = outer; }

Emitter &Emitter::current() { return *innermost; }

bool Emitter::isScalar() const { return !isa<VectorType>(wholeType); }

static Element floatElementOf(Type type) {
  return getElementTypeOrSelf(type).isF32() ? Element::F32 : Element::F64;
}

static TypedAttr scalarConstant(Type type, uint64_t bits) {
  APInt value(type.getIntOrFloatBitWidth(), bits);
  if (auto floatType = dyn_cast<FloatType>(type))
    return FloatAttr::get(type, APFloat(floatType.getFloatSemantics(), value));
  return IntegerAttr::get(type, value);
}

Type Emitter::typeOf(Element element) const {
  return withElementType(registerType,
                         scalarTypeOf(element, builder.getContext()));
}

Value Emitter::registerOf(const Pack &pack, size_t index) {
  if (!pack.registers.empty())
    return pack.registers[index];
  Type type = typeOf(pack.element);
  TypedAttr constant =
      scalarConstant(getElementTypeOrSelf(type), pack.constantBits);
  if (auto vector = dyn_cast<VectorType>(type))
    constant = DenseElementsAttr::get(vector, constant);
  return arith::ConstantOp::create(builder, constant);
}

Pack Emitter::split(Value value) {
  Pack pack{floatElementOf(wholeType), 0, {}};
  int64_t lanes = laneCount(registerType);
  for (int64_t index : llvm::seq(int64_t(registerCount)))
    pack.registers.push_back(
        isScalar() ? value : sliceLanes(builder, value, index * lanes, lanes));
  return pack;
}

Value Emitter::join(const Pack &pack) {
  if (isScalar())
    return registerOf(pack, 0);
  return sliceLanes(builder, concatenateLanes(builder, allRegisters(pack)), 0,
                    laneCount(wholeType));
}

Pack Emitter::takeOver(const Pack &pack, Emitter &other) {
  return split(createOperation(builder, Opcode::Convert, pack.element,
                               floatElementOf(wholeType), other.join(pack)));
}

Pack Emitter::emit(Opcode opcode, Element result,
                   ArrayRef<const Pack *> operands) {
  Emitter &emitter = current();
  size_t count = emitter.registerCount;
  for (const Pack *operand : operands)
    if (!operand->registers.empty())
      count = operand->registers.size();
  Pack emitted{result, 0, {}};
  for (size_t index : llvm::seq(count)) {
    SmallVector<Value, 3> values;
    for (const Pack *operand : operands)
      values.push_back(emitter.registerOf(*operand, index));
    emitted.registers.push_back(createOperation(
        emitter.builder, opcode, operands.front()->element, result, values));
  }
  return emitted;
}

Pack Emitter::mergeRegisters(Opcode opcode, const Pack &pack) {
  Value merged = registerOf(pack, 0);
  for (size_t index : llvm::seq<size_t>(1, registerCount))
    merged = createOperation(builder, opcode, pack.element, pack.element,
                             {merged, registerOf(pack, index)});
  return {pack.element, 0, {merged}};
}

Packs Emitter::lookup(Element element, ArrayRef<uint64_t> tableBits,
                      size_t columns, const Pack &index) {
  Type scalar = scalarTypeOf(element, builder.getContext());
  auto entries =
      llvm::map_to_vector(tableBits, [&](uint64_t bits) -> Attribute {
        return scalarConstant(scalar, bits);
      });
  size_t rows = llvm::PowerOf2Ceil(tableBits.size() / columns);
  entries.resize(rows * columns, scalarConstant(scalar, 0));
  auto table = DenseElementsAttr::get(
      RankedTensorType::get({int64_t(rows), int64_t(columns)}, scalar),
      entries);
  Packs found(columns, Pack{element, 0, {}});
  for (Value lanes : allRegisters(index)) {
    auto op = LookupOp::create(
        builder, SmallVector<Type>(columns, typeOf(element)), lanes, table);
    for (auto [column, value] : llvm::zip_equal(found, op.getResults()))
      column.registers.push_back(value);
  }
  return found;
}

SmallVector<Value> Emitter::allRegisters(ArrayRef<Pack> packs) {
  SmallVector<Value> registers;
  for (const Pack &pack : packs)
    for (size_t index : llvm::seq(registerCount))
      registers.push_back(registerOf(pack, index));
  return registers;
}

/// `shapes`, with their registers taken in order from `registers`.
Packs Emitter::refill(ArrayRef<Pack> shapes, ValueRange registers) const {
  Packs packs(shapes);
  for (auto [index, pack] : llvm::enumerate(packs))
    pack.registers = registers.slice(index * registerCount, registerCount);
  return packs;
}

/// Goes on in a new block that has arguments like these, and returns them.
Packs Emitter::enter(Region &region, ArrayRef<Pack> arguments) {
  Block *block = builder.createBlock(&region);
  for (const Pack &argument : arguments)
    for (size_t count = 0; count < registerCount; ++count)
      block->addArgument(typeOf(argument.element), builder.getLoc());
  return refill(arguments, block->getArguments());
}

Packs Emitter::rarely(const Pack &merged, ArrayRef<Pack> usual,
                      function_ref<Packs()> rare) {
  SmallVector<Value> registers = allRegisters(usual);
  auto op = RarelyOp::create(builder, ValueRange(registers).getTypes(),
                             merged.registers.front(), registers);
  enter(op.getRare(), {});
  YieldOp::create(builder, allRegisters(rare()));
  builder.setInsertionPointAfter(op);
  return refill(usual, op.getResults());
}

Packs Emitter::choose(const Pack &mask, function_ref<Packs()> ifSet,
                      function_ref<Packs()> ifClear) {
  Packs chosen;
  if (!isScalar()) {
    chosen = ifSet();
    for (auto [set, clear] : llvm::zip_equal(chosen, ifClear()))
      set = emit(Opcode::Select, set.element, {&mask, &set, &clear});
    return chosen;
  }
  // The types of the results are known only once an arm is built.
  std::array<Region, 2> arms;
  SmallVector<Value> yielded;
  {
    OpBuilder::InsertionGuard guard(builder);
    for (auto [region, arm] :
         llvm::zip_equal(arms, std::array{ifSet, ifClear})) {
      builder.setInsertionPointToStart(&region.emplaceBlock());
      chosen = arm();
      yielded = allRegisters(chosen);
      YieldOp::create(builder, yielded);
    }
  }
  auto op = EitherOp::create(builder, ValueRange(yielded).getTypes(),
                             registerOf(mask, 0));
  for (auto [region, arm] : llvm::zip_equal(op->getRegions(), arms))
    region.takeBody(arm);
  return refill(chosen, op.getResults());
}

Packs Emitter::outOfLine(StringRef name, ArrayRef<Pack> inputs,
                         function_ref<Packs(ArrayRef<Pack>)> body) {
  SmallVector<Value> registers = allRegisters(inputs);
  auto op = ColdOp::create(builder, ValueRange(registers).getTypes(), name,
                           registers);
  YieldOp::create(builder, allRegisters(body(enter(op.getBody(), inputs))));
  builder.setInsertionPointAfter(op);
  return refill(inputs, op.getResults());
}

Packs Emitter::repeat(
    ArrayRef<Pack> inputs,
    function_ref<std::pair<Pack, Packs>(ArrayRef<Pack>)> step) {
  SmallVector<Value> registers = allRegisters(inputs);
  auto op =
      RepeatOp::create(builder, ValueRange(registers).getTypes(), registers);
  auto [goesOn, next] = step(enter(op.getBody(), inputs));
  registers = allRegisters(next);
  registers.push_back(goesOn.registers.front());
  YieldOp::create(builder, registers);
  builder.setInsertionPointAfter(op);
  return refill(inputs, op.getResults());
}
