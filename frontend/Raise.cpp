#include "frontend/Raise.h"

#include "frontend/KnownFacts.h"
#include "frontend/RaiseInstruction.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace mlir;
using namespace fmathc;

namespace {
class Raiser {
public:
  Raiser(llvm::Function &original, func::FuncOp function,
         llvm::TargetLibraryInfo &library)
      : original(original), function(function), library(library),
        known(original, library), raised(original, function),
        builder(function.getLoc(), function) {}

  RaisedFunction run() && {
    llvm::ReversePostOrderTraversal<llvm::Function *> order(&original);
    for (llvm::BasicBlock *block : order)
      declareBlock(*block);
    for (llvm::BasicBlock *block : order) {
      builder.setInsertionPointToEnd(blocks.at(block));
      if (block->isEntryBlock())
        for (llvm::Argument &parameter : original.args())
          addFacts(parameter);
      for (llvm::PHINode &phi : block->phis())
        addFacts(phi);
      for (llvm::Instruction &instruction :
           llvm::make_range(block->getFirstNonPHIIt(), block->end())) {
        builder.setLoc(locationOf(instruction, *builder.getContext()));
        raised.record(instruction.isTerminator()
                          ? raiseTerminator(instruction)
                          : raiseComputation(instruction),
                      instruction);
      }
    }
    raised.finishRecording();
    return std::move(raised);
  }

private:
  void declareBlock(llvm::BasicBlock &block) {
    Block *created = blocks[&block] =
        builder.createBlock(&function.getBody(), function.getBody().end());
    auto addArgument = [&](llvm::Value &value, Location loc) {
      BlockArgument argument = created->addArgument(
          raiseType(value.getType(), builder.getContext()), loc);
      values[&value] = argument;
      raised.record(argument, value);
    };
    if (block.isEntryBlock())
      for (llvm::Argument &parameter : original.args())
        addArgument(parameter, function.getLoc());
    for (llvm::PHINode &phi : block.phis())
      addArgument(phi, locationOf(phi, *builder.getContext()));
  }

  /// Later uses of `value` see what LLVM knows of it.
  void addFacts(llvm::Value &value) {
    if (AssumeOp assumption = known.assume(value, values.at(&value), builder)) {
      raised.record(assumption, value);
      values[&value] = assumption;
    }
  }

  /// Constants and globals go to the top of the function when first used.
  Value valueOf(llvm::Value *value) {
    if (Value known = values.lookup(value))
      return known;
    auto atTop = OpBuilder::atBlockBegin(&function.front());
    auto *constant = dyn_cast<llvm::Constant>(value);
    Operation *op = nullptr;
    if (TypedAttr number =
            constant ? raiseConstant(*constant, atTop.getContext()) : nullptr)
      op = arith::ConstantOp::create(atTop, function.getLoc(), number);
    else
      op = OpaqueOp::create(atTop, function.getLoc(),
                            raiseType(value->getType(), atTop.getContext()),
                            value->hasName() ? "@" + value->getName().str()
                                             : "constant",
                            ValueRange());
    raised.record(op, *value);
    return values[value] = op->getResult(0);
  }

  Operation *raiseComputation(llvm::Instruction &instruction) {
    auto *call = dyn_cast<llvm::CallBase>(&instruction);
    SmallVector<Value> operands;
    for (llvm::Value *operand : call ? call->args() : instruction.operands())
      if (!isa<llvm::BasicBlock>(operand))
        operands.push_back(valueOf(operand));
    Operation *op = raiseInstruction(instruction, operands, library, builder);
    if (op->getNumResults() == 1)
      values[&instruction] = op->getResult(0);
    if (op->getNumResults() == 1 && !instruction.isTerminator())
      addFacts(instruction);
    return op;
  }

  Operation *raiseTerminator(llvm::Instruction &terminator) {
    if (auto *exit = dyn_cast<llvm::ReturnInst>(&terminator))
      return func::ReturnOp::create(
          builder, llvm::map_to_vector(exit->operand_values(),
                                       [&](llvm::Value *returned) {
                                         return valueOf(returned);
                                       }));
    auto *branch = dyn_cast<llvm::BranchInst>(&terminator);
    auto *choice = dyn_cast<llvm::SwitchInst>(&terminator);
    // MLIR prints a label from 2^63 on in a form that it cannot read back.
    if (choice && llvm::any_of(choice->cases(), [](const auto &each) {
          return !each.getCaseValue()->getValue().isIntN(63);
        }))
      choice = nullptr;
    if (!branch && !choice)
      raised.record(raiseComputation(terminator), terminator);

    SmallVector<Block *> targets;
    SmallVector<SmallVector<Value>> incoming;
    for (llvm::BasicBlock *successor : llvm::successors(&terminator)) {
      targets.push_back(blocks.at(successor));
      incoming.push_back(
          llvm::map_to_vector(successor->phis(), [&](llvm::PHINode &phi) {
            return valueOf(
                phi.getIncomingValueForBlock(terminator.getParent()));
          }));
    }
    SmallVector<ValueRange> forwarded(incoming.begin(), incoming.end());

    if (branch && branch->isUnconditional())
      return cf::BranchOp::create(builder, targets[0], forwarded[0]);
    if (branch)
      return cf::CondBranchOp::create(builder, valueOf(branch->getCondition()),
                                      targets[0], forwarded[0], targets[1],
                                      forwarded[1]);
    if (!choice)
      return OpaqueBranchOp::create(builder, forwarded, targets);
    auto labels = llvm::map_to_vector(choice->cases(), [](const auto &each) {
      return each.getCaseValue()->getValue();
    });
    return cf::SwitchOp::create(builder, valueOf(choice->getCondition()),
                                targets[0], forwarded[0], labels,
                                ArrayRef(targets).drop_front(),
                                ArrayRef(forwarded).drop_front());
  }

  llvm::Function &original;
  func::FuncOp function;
  llvm::TargetLibraryInfo &library;
  KnownFacts known;
  RaisedFunction raised;
  ImplicitLocOpBuilder builder;
  DenseMap<llvm::BasicBlock *, Block *> blocks;
  DenseMap<llvm::Value *, Value> values;
};
} // namespace

RaisedFunction fmathc::raise(llvm::Function &function, TargetAttr target,
                             llvm::TargetLibraryInfo &library,
                             ModuleOp module) {
  MLIRContext *context = module.getContext();
  context->loadDialect<cf::ControlFlowDialect, func::FuncDialect,
                       math::MathDialect>();
  auto raiseTypes = [&](ArrayRef<llvm::Type *> types) {
    SmallVector<Type> raised;
    for (llvm::Type *type : types)
      if (!type->isVoidTy())
        raised.push_back(raiseType(type, context));
    return raised;
  };
  auto builder = OpBuilder::atBlockEnd(module.getBody());
  auto raised = func::FuncOp::create(
      builder, module.getLoc(), function.getNameOrAsOperand(),
      builder.getFunctionType(raiseTypes(function.getFunctionType()->params()),
                              raiseTypes(function.getReturnType())));
  target.attachTo(raised);
  return Raiser(function, raised, library).run();
}

bool fmathc::hasExactWork(const llvm::Function &function) {
  return !function.hasOptNone() &&
         llvm::any_of(
             llvm::instructions(function), [](const llvm::Instruction &each) {
               if (const auto *select = dyn_cast<llvm::SelectInst>(&each))
                 return each.getType()->isFPOrFPVectorTy() &&
                        isa<llvm::FCmpInst>(select->getCondition());
               if (const auto *call = dyn_cast<llvm::CallInst>(&each))
                 return llvm::is_contained({"sqrt", "sqrtf"},
                                           call->getCalledOperand()->getName());
               using I = llvm::Instruction;
               return llvm::is_contained({I::SDiv, I::SRem},
                                         each.getOpcode()) ||
                      isa<llvm::FPToSIInst, llvm::FPToUIInst>(each);
             });
}
