#include "frontend/ReadExpression.h"

#include "frontend/RaiseInstruction.h"
#include "lowering/Fitting/Elementary.h"
#include "lowering/LLVM/FitMark.h"
#include "lowering/LLVM/Marker.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace fmathc;
using fitting::Id;
using fitting::Op;

constexpr unsigned deepestExpression = 200, longestPath = 6, mostMembers = 400;

static std::optional<fitting::Type> typeOf(const Value &value) {
  Type *type = value.getType();
  if (type->isIntegerTy(1))
    return fitting::Type::Truth;
  if (type->isFloatTy() || type->isDoubleTy())
    return type->isFloatTy() ? fitting::Type::Float : fitting::Type::Double;
  return std::nullopt;
}

static const MathFunction *functionOf(const CallInst &call,
                                      const TargetLibraryInfo &library) {
  // LLVM's list of library functions lacks this one.
  const Function *callee = call.getCalledFunction();
  if (callee && callee->isDeclaration() && !call.isNoBuiltin() &&
      callee->getName() == (call.getType()->isFloatTy() ? "erfcf" : "erfc") &&
      call.arg_size() == 1 &&
      call.getArgOperand(0)->getType() == call.getType())
    return findMathFunction("erfc");
  return functionOfCall(call, library);
}

/// The operation that `instruction` is, or is closest to.
static std::optional<Op> operationOf(const Instruction &instruction,
                                     const TargetLibraryInfo &library) {
  if (const auto *call = dyn_cast<CallInst>(&instruction)) {
    if (const MathFunction *function = functionOf(*call, library)) {
      if (function->name == "fmin" || function->name == "fmax")
        return function->name == "fmin" ? Op::Min : Op::Max;
      if (fitting::isElementary(function->meaning))
        return Op::Call;
    }
    switch (call->getIntrinsicID()) {
    case Intrinsic::fabs:
      return Op::Abs;
    case Intrinsic::fma:
    case Intrinsic::fmuladd:
      return Op::MulAdd;
    case Intrinsic::minnum:
      return Op::Min;
    case Intrinsic::maxnum:
      return Op::Max;
    default:
      return std::nullopt;
    }
  }
  switch (instruction.getOpcode()) {
  case Instruction::FPExt:
  case Instruction::FPTrunc:
    return Op::Convert;
  case Instruction::FNeg:
    return Op::Negate;
  case Instruction::FAdd:
    return Op::Add;
  case Instruction::FSub:
    return Op::Subtract;
  case Instruction::FMul:
    return Op::Multiply;
  case Instruction::FDiv:
    return Op::Divide;
  case Instruction::FCmp:
    return Op::Compare;
  case Instruction::Select:
  case Instruction::UIToFP:
  case Instruction::And:
  case Instruction::Or:
  case Instruction::Xor:
    return Op::Select;
  default:
    return std::nullopt;
  }
}

static BasicBlock &forkOf(const PHINode &phi, const DominatorTree &dominators) {
  return *dominators.getNode(phi.getParent())->getIDom()->getBlock();
}

bool ExpressionReader::addPaths(PHINode &phi, BasicBlock &from, unsigned depth,
                                SmallVectorImpl<Value *> &inputs) {
  auto *branch = dyn_cast<BranchInst>(from.getTerminator());
  if (!branch || depth > longestPath)
    return false;
  if (branch->isConditional())
    inputs.push_back(branch->getCondition());
  return all_of(successors(&from), [&](BasicBlock *next) {
    if (next != phi.getParent())
      return addPaths(phi, *next, depth + 1, inputs);
    inputs.push_back(phi.getIncomingValueForBlock(&from));
    return true;
  });
}

SmallVector<Value *> ExpressionReader::inputsOf(Instruction &instruction) {
  SmallVector<Value *> inputs;
  if (auto *phi = dyn_cast<PHINode>(&instruction)) {
    auto closesLoop = [&](BasicBlock *from) {
      return dominators.dominates(phi->getParent(), from);
    };
    if (any_of(phi->blocks(), closesLoop) ||
        !addPaths(*phi, forkOf(*phi, dominators), 0, inputs))
      return {};
  } else if (toleranceOf(instruction) == tolerance ||
             operationOf(instruction, library)) {
    auto *call = dyn_cast<CallInst>(&instruction);
    append_range(inputs, call ? call->args() : instruction.operands());
  }
  if (!typeOf(instruction) ||
      !all_of(inputs, [](Value *input) { return typeOf(*input); }))
    return {};
  return inputs;
}

Value *ExpressionReader::variableOf(Value &value, unsigned depth) {
  if (isa<ConstantFP, ConstantInt>(value))
    return nullptr;
  auto *instruction = dyn_cast<Instruction>(&value);
  if (auto [known, isNew] = variables.try_emplace(&value, &value);
      !isNew || !instruction || depth > deepestExpression)
    return known->second;
  SmallVector<Value *> inputs = inputsOf(*instruction);
  Value *common = inputs.empty() ? &value : nullptr;
  for (Value *input : inputs)
    if (Value *variable = variableOf(*input, depth + 1))
      common = !common || common == variable ? variable : &value;
  // What is computed from a double once it is rounded is a function of a float.
  if (isa<FPTruncInst>(value) && common && common->getType()->isDoubleTy())
    common = &value;
  return variables[&value] = common;
}

class ExpressionReader::Translation {
public:
  Translation(const ExpressionReader &reader, Reading &reading)
      : reader(reader), reading(reading), expression(reading.expression) {}

  /// The expression stops growing once it has too many members.
  Id of(Value *value) {
    if (auto known = ids.find(value); known != ids.end())
      return known->second;
    if (reading.members.size() > mostMembers)
      return fitting::Expression::variable;
    Id id = translate(*value);
    return ids[value] = id;
  }

private:
  Id constant(fitting::Type type, double value) {
    return expression.add({Op::Constant, type, {}, {value}});
  }

  Id translate(Value &value) {
    fitting::Type type = *typeOf(value);
    if (&value == reading.variable)
      return type == expression.nodes[0].type
                 ? fitting::Expression::variable
                 : expression.add(
                       {Op::Convert, type, {fitting::Expression::variable}});
    if (auto *number = dyn_cast<ConstantFP>(&value))
      return constant(type, number->getValue().convertToDouble());
    if (auto *truth = dyn_cast<ConstantInt>(&value))
      return constant(type, truth->isOne());
    auto &instruction = cast<Instruction>(value);
    auto *phi = dyn_cast<PHINode>(&value);
    Id id = phi ? ofPaths(*phi, forkOf(*phi, reader.dominators))
            : toleranceOf(value) ? of(instruction.getOperand(0))
                                 : ofOperation(instruction, type);
    reading.members.insert(&instruction);
    return id;
  }

  Id ofPaths(PHINode &phi, BasicBlock &from) {
    auto *branch = cast<BranchInst>(from.getTerminator());
    auto along = [&](unsigned successor) {
      BasicBlock *next = branch->getSuccessor(successor);
      return next == phi.getParent() ? of(phi.getIncomingValueForBlock(&from))
                                     : ofPaths(phi, *next);
    };
    if (branch->isUnconditional())
      return along(0);
    return expression.add(Op::Select,
                          {of(branch->getCondition()), along(0), along(1)});
  }

  Id ofLogic(unsigned opcode, Id a, Id b) {
    Id no = constant(fitting::Type::Truth, 0);
    Id yes = constant(fitting::Type::Truth, 1);
    if (opcode == Instruction::And)
      return expression.add(Op::Select, {a, b, no});
    Id ifTrue = opcode == Instruction::Or
                    ? yes
                    : expression.add(Op::Select, {b, no, yes});
    return expression.add(Op::Select, {a, ifTrue, b});
  }

  Id ofOperation(Instruction &instruction, fitting::Type type) {
    fitting::Node node{*operationOf(instruction, reader.library), type};
    auto *call = dyn_cast<CallInst>(&instruction);
    for (Value *operand : call ? call->args() : instruction.operands())
      node.operands.push_back(of(operand));
    std::vector<Id> &in = node.operands;

    if (isa<UIToFPInst>(instruction))
      in.insert(in.end(), {constant(type, 1), constant(type, 0)});
    if (instruction.isBitwiseLogicOp())
      return ofLogic(instruction.getOpcode(), in[0], in[1]);
    if (call && call->getIntrinsicID() == Intrinsic::fmuladd)
      return expression.add(
          Op::Add, {expression.add(Op::Multiply, {in[0], in[1]}), in[2]});
    // fmin and fmax ignore a NaN on either side.
    if ((node.op == Op::Min || node.op == Op::Max) &&
        !isa<ConstantFP>(instruction.getOperand(1)))
      return expression.add(
          Op::Select, {expression.compare(fitting::Unordered, in[1], in[1]),
                       in[0], expression.add(node)});
    if (auto *comparison = dyn_cast<FCmpInst>(&instruction))
      node.predicate = comparison->getPredicate();
    if (node.op == Op::Call) {
      node.function = functionOf(*call, reader.library);
      if (std::optional<Marker> marker = Marker::calledBy(*call))
        node.ulp = marker->ulp;
    }
    return expression.add(node);
  }

  const ExpressionReader &reader;
  Reading &reading;
  fitting::Expression &expression;
  DenseMap<Value *, Id> ids;
};

std::optional<Reading> ExpressionReader::read(CallInst &mark) {
  if (Tolerance own = *toleranceOf(mark); own != tolerance) {
    tolerance = own;
    variables.clear();
  }
  Value *variable = variableOf(mark, 0);
  if (!variable || !variable->getType()->isFloatingPointTy() ||
      *typeOf(*variable) > *typeOf(mark) ||
      !dominators.dominates(variable, &mark))
    return std::nullopt;
  Reading reading{variable, fitting::Expression(*typeOf(mark))};
  reading.expression.result = Translation(*this, reading).of(&mark);
  if (reading.members.size() > mostMembers ||
      none_of(reading.expression.nodes, [](const fitting::Node &node) {
        return node.op == Op::Call && !node.function->isExact();
      }))
    return std::nullopt;
  return reading;
}
