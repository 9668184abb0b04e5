#include "lowering/LLVM/EmitExpression.h"

#include "lowering/LLVM/Marker.h"
#include "lowering/Transforms/KernelChoice.h"

#include "llvm/IR/IntrinsicsX86.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace fmathc;
using fitting::Node;
using fitting::Op;

/// Adding this rounds a float to an integer, which is left in its low bits.
constexpr double roundingShift = 0x1.8p23;

/// With AVX2, more units compare integers than floats, and none of the
/// multipliers need to.
static bool comparesAsIntegers(const Value &x, TargetAttr target) {
  return target.has(Features::avx2) && x.getType()->isVectorTy() &&
         x.getType()->getScalarType()->isFloatTy();
}

static Value *asIntegers(IRBuilder<> &builder, Value *floats) {
  return builder.CreateBitCast(
      floats, floats->getType()->getWithNewType(builder.getInt32Ty()));
}

Value *fmathc::emitIsOutside(IRBuilder<> &builder, Value *x,
                             fitting::Interval range, TargetAttr target) {
  Value *high = ConstantFP::get(x->getType(), range.high);
  if (range.low != -range.high) {
    Value *isBelow =
        builder.CreateFCmpULT(x, ConstantFP::get(x->getType(), range.low));
    return builder.CreateOr(isBelow, builder.CreateFCmpUGT(x, high));
  }
  Value *size = builder.CreateUnaryIntrinsic(Intrinsic::fabs, x);
  if (comparesAsIntegers(*x, target))
    return builder.CreateICmpSGT(asIntegers(builder, size),
                                 asIntegers(builder, high));
  return builder.CreateFCmpUGT(size, high);
}

namespace {
class Emission {
public:
  Emission(IRBuilder<> &builder, Value *variable, TargetAttr target,
           bool ignoresNaN)
      : builder(builder), module(*builder.GetInsertBlock()->getModule()),
        variable(variable), target(target), ignoresNaN(ignoresNaN) {}

  void add(const Node &node) {
    values.push_back(emit(node, map_to_vector(node.operands, [&](auto id) {
                            return values[id];
                          })));
  }

  SmallVector<Value *> values;

private:
  Type *typeOf(const Node &node) const {
    return variable->getType()->getWithNewType(
        node.type == fitting::Type::Truth   ? builder.getInt1Ty()
        : node.type == fitting::Type::Float ? builder.getFloatTy()
                                            : builder.getDoubleTy());
  }

  Value *laneByLane(Type *type, ArrayRef<Value *> inputs,
                    function_ref<Value *(ArrayRef<Value *>)> scalar) {
    auto *vector = dyn_cast<FixedVectorType>(type);
    if (!vector)
      return scalar(inputs);
    Value *result = PoisonValue::get(type);
    for (unsigned lane : seq(vector->getNumElements()))
      result = builder.CreateInsertElement(
          result,
          scalar(map_to_vector(inputs,
                               [&](Value *input) {
                                 return builder.CreateExtractElement(input,
                                                                     lane);
                               })),
          lane);
    return result;
  }

  Value *call(const Node &node, ArrayRef<Value *> in) {
    Type *type = typeOf(node), *real = type->getScalarType();
    LibmFunction function{node.function, real->isFloatTy()};
    if (node.ulp > 0 && findKernel(function, node.ulp, target, ""))
      return builder.CreateCall(
          &Marker{function, node.ulp}.declare(module, type), in);
    if (node.function->name == "sqrt")
      return builder.CreateUnaryIntrinsic(Intrinsic::sqrt, in[0]);
    function.math = findMathFunction(node.function->meaning);
    FunctionCallee libm = module.getOrInsertFunction(
        function.name(),
        FunctionType::get(real, SmallVector<Type *>(in.size(), real), false));
    return laneByLane(type, in, [&](ArrayRef<Value *> lanes) {
      return builder.CreateCall(libm, lanes);
    });
  }

  Value *lookup(const Node &node, Value *nearest) {
    Type *type = typeOf(node);
    Value *index = asIntegers(builder, shifted.at(nearest));
    SmallVector<float> entries(node.numbers.begin(), node.numbers.end());
    Constant *table = ConstantDataVector::get(module.getContext(), entries);
    if (table->getType() == type)
      return builder.CreateIntrinsic(entries.size() == 8
                                         ? Intrinsic::x86_avx2_permps
                                         : Intrinsic::x86_avx512_permvar_sf_512,
                                     {table, index});
    auto *stored =
        new GlobalVariable(module, table->getType(), true,
                           GlobalValue::PrivateLinkage, table, "fmath.pieces");
    stored->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
    return laneByLane(type, builder.CreateAnd(index, entries.size() - 1),
                      [&](ArrayRef<Value *> lane) {
                        Type *real = builder.getFloatTy();
                        return builder.CreateLoad(
                            real, builder.CreateGEP(real, stored, lane));
                      });
  }

  Value *nearest(Type *type, ArrayRef<Value *> in) {
    Value *shift = ConstantFP::get(type, roundingShift);
    Value *sum = builder.CreateFMA(in[0], in[1], shift);
    Value *integer = builder.CreateFSub(sum, shift);
    shifted[integer] = sum;
    return integer;
  }

  Value *limit(bool isMin, Value *x, Value *bound) {
    using namespace PatternMatch;
    const APFloat *number = nullptr;
    if (!ignoresNaN || !comparesAsIntegers(*x, target) ||
        !match(bound, m_APFloat(number)))
      return builder.CreateSelect(isMin ? builder.CreateFCmpOLT(x, bound)
                                        : builder.CreateFCmpOGT(x, bound),
                                  x, bound);
    Intrinsic::ID id = number->isNegative()
                           ? (isMin ? Intrinsic::umax : Intrinsic::umin)
                           : (isMin ? Intrinsic::smin : Intrinsic::smax);
    return builder.CreateBitCast(
        builder.CreateBinaryIntrinsic(id, asIntegers(builder, x),
                                      asIntegers(builder, bound)),
        x->getType());
  }

  Value *emit(const Node &node, ArrayRef<Value *> in) {
    Type *type = typeOf(node);
    switch (node.op) {
    case Op::Variable:
      return variable;
    case Op::Constant:
      return node.type == fitting::Type::Truth
                 ? ConstantInt::getBool(type, node.numbers[0] != 0)
                 : ConstantFP::get(type, node.numbers[0]);
    case Op::Convert:
      return builder.CreateFPCast(in[0], type);
    case Op::Negate:
      return builder.CreateFNeg(in[0]);
    case Op::Abs:
      return builder.CreateUnaryIntrinsic(Intrinsic::fabs, in[0]);
    case Op::Add:
      return builder.CreateFAdd(in[0], in[1]);
    case Op::Subtract:
      return builder.CreateFSub(in[0], in[1]);
    case Op::Multiply:
      return builder.CreateFMul(in[0], in[1]);
    case Op::Divide:
      return builder.CreateFDiv(in[0], in[1]);
    case Op::MulAdd:
      return builder.CreateFMA(in[0], in[1], in[2]);
    case Op::Min:
    case Op::Max:
      return limit(node.op == Op::Min, in[0], in[1]);
    case Op::Compare:
      return builder.CreateFCmp(CmpInst::Predicate(node.predicate), in[0],
                                in[1]);
    case Op::Select:
      return builder.CreateSelect(in[0], in[1], in[2]);
    case Op::Call:
      return call(node, in);
    case Op::Nearest:
      return nearest(type, in);
    case Op::Lookup:
      return lookup(node, in[0]);
    }
    llvm_unreachable("every operation is handled");
  }

  IRBuilder<> &builder;
  Module &module;
  Value *variable;
  TargetAttr target;
  bool ignoresNaN;
  DenseMap<Value *, Value *> shifted;
};
} // namespace

SmallVector<Value *> fmathc::emitExpression(
    IRBuilder<> &builder, const fitting::Expression &expression,
    ArrayRef<Value *> inputs, TargetAttr target, bool ignoresNaN) {
  std::vector<Emission> emissions;
  for (Value *input : inputs)
    emissions.emplace_back(builder, input, target, ignoresNaN);
  for (const Node &node : expression.nodes)
    for (Emission &emission : emissions)
      emission.add(node);
  return map_to_vector(emissions, [&](const Emission &emission) {
    return emission.values[expression.result];
  });
}
