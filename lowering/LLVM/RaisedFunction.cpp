#include "lowering/LLVM/RaisedFunction.h"

#include "lowering/Dialect/FMath.h"
#include "lowering/LLVM/Flags.h"
#include "lowering/LLVM/Import.h"
#include "lowering/LLVM/Marker.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace mlir;
using namespace fmathc;

/// A new operation can take the address of an erased one, but not this mark.
static constexpr StringLiteral originalMark = "fmath.original";

Location fmathc::locationOf(llvm::Instruction &instruction,
                            MLIRContext &context) {
  Location inSource = UnknownLoc::get(&context);
  if (const llvm::DILocation *debug = instruction.getDebugLoc())
    inSource = FileLineColLoc::get(&context, debug->getFilename(),
                                   debug->getLine(), debug->getColumn());
  return OpaqueLoc::get(&instruction, inSource);
}

llvm::Instruction *fmathc::instructionAt(Location location) {
  return OpaqueLoc::getUnderlyingLocationOrNull<llvm::Instruction *>(location);
}

void RaisedFunction::record(BlockArgument argument, llvm::Value &value) {
  blockArguments[argument] = &value;
}

void RaisedFunction::record(Operation *op, llvm::Value &value) {
  op->setAttr(originalMark, UnitAttr::get(op->getContext()));
  origins.try_emplace(
      op, Origin{&value, op->getName(), op->getAttrDictionary(), {}});
}

void RaisedFunction::finishRecording() {
  for (auto &[op, origin] : origins)
    for (Value operand : op->getOperands())
      origin.operands.push_back(
          isa<BlockArgument>(operand)
              ? blockArguments.at(operand)
              : origins.at(operand.getDefiningOp()).value);
}

void RaisedFunction::forgetOrigins(Operation *root) {
  root->walk([](Operation *op) { op->removeAttr(originalMark); });
}

const RaisedFunction::Origin *RaisedFunction::originOf(Operation *op) const {
  auto found = origins.find(op);
  if (found == origins.end() || found->second.name != op->getName() ||
      found->second.attributes != op->getAttrDictionary())
    return nullptr;
  return &found->second;
}

/// Tells LLVM that the signed form would do too, which some targets prefer.
static void keepBothSignsOpen(llvm::Value *madeUnsigned) {
  if (auto *comparison = dyn_cast<llvm::ICmpInst>(madeUnsigned))
    comparison->setSameSign();
  else if (auto *extension = dyn_cast<llvm::ZExtInst>(madeUnsigned))
    extension->setNonNeg();
}

/// Edits one LLVM function until it agrees with its raised form.
class RaisedFunction::Editor {
public:
  Editor(const RaisedFunction &raised,
         const DenseMap<Operation *, llvm::Function *> &outlined)
      : raised(raised), outlined(outlined), values(raised.blockArguments) {}

  bool run() {
    // The blocks are in reverse post-order, so definitions come before uses.
    for (Block &block : raised.function->getRegion(0))
      for (Operation &op : block)
        visit(&op);
    if (replacements.empty() && created.empty())
      return false;

    // Debug records follow a value to its replacement.
    SmallVector<llvm::WeakTrackingVH> maybeDead(created.begin(), created.end());
    for (auto [old, replacement] : replacements) {
      if (old->use_empty())
        old->replaceAllUsesWith(replacement);
      // A pass replaces a libm call only if it would not have set errno.
      if (auto *call = dyn_cast<llvm::CallInst>(old))
        call->setDoesNotAccessMemory();
      maybeDead.emplace_back(old);
    }
    inlineCalls(toInline);
    for (llvm::Value *result : madeUnsigned)
      keepBothSignsOpen(result);
    llvm::RecursivelyDeleteTriviallyDeadInstructionsPermissive(maybeDead);
    return true;
  }

private:
  void visit(Operation *op) {
    const Origin *origin = raised.originOf(op);
    if (!origin || isa<AssumeOp>(op))
      return pending.push_back(op);
    if (op->getNumResults() == 1)
      values[op->getResult(0)] = origin->value;
    llvm::Instruction *instruction = instructionAt(op->getLoc());
    if (!instruction)
      return;
    for (Operation *newOp : pending)
      create(newOp, *instruction);
    pending.clear();
    for (auto [operand, old] : llvm::zip(op->getOperands(), origin->operands))
      if (values.at(operand) != old)
        replaceOperand(*instruction, old, values.at(operand));
  }

  void create(Operation *op, llvm::Instruction &before) {
    if (auto assumption = dyn_cast<AssumeOp>(op)) {
      values[assumption] = values.lookup(assumption.getValue());
      return;
    }
    llvm::IRBuilder<> builder(&before);
    llvm::Instruction *replaced = instructionAt(op->getLoc());
    if (replaced)
      builder.SetCurrentDebugLocation(replaced->getDebugLoc());
    auto arguments = llvm::map_to_vector(
        op->getOperands(), [&](Value operand) { return values.at(operand); });

    llvm::CallInst *call = nullptr;
    if (auto approximation = dyn_cast<ApproxOp>(op)) {
      builder.setFastMathFlags(lowerFlags(approximation.getFastmath()));
      call =
          builder.CreateCall(&markerFor(approximation, arguments), arguments);
    } else {
      call = builder.CreateCall(outlined.at(op), arguments);
      toInline.push_back(call);
    }
    values[op->getResult(0)] = call;
    created.push_back(call);
    if (replaced && replaced->getType() == call->getType())
      replacements[replaced] = call;
    if (hasNonNegativeOperands(op))
      madeUnsigned.emplace_back(call);
  }

  llvm::Function &markerFor(ApproxOp op, ArrayRef<llvm::Value *> arguments) {
    llvm::Type *type = arguments.front()->getType();
    Marker marker{{findMathFunction(op.getFunction()),
                   type->getScalarType()->isFloatTy()},
                  op.getUlp().convertToDouble(),
                  op.getCut()};
    return marker.declare(*raised.original->getParent(), type);
  }

  void replaceOperand(llvm::Instruction &user, llvm::Value *old,
                      llvm::Value *replacement) {
    user.replaceUsesOfWith(old, replacement);
    if (user.isTerminator())
      for (llvm::BasicBlock *successor : llvm::successors(&user))
        for (llvm::PHINode &phi : successor->phis())
          if (phi.getIncomingValueForBlock(user.getParent()) == old)
            phi.setIncomingValueForBlock(user.getParent(), replacement);
    if (auto *instruction = dyn_cast<llvm::Instruction>(old))
      replacements[instruction] = replacement;
  }

  const RaisedFunction &raised;
  const DenseMap<Operation *, llvm::Function *> &outlined;
  DenseMap<Value, llvm::Value *> values;
  /// New operations that wait for the next original one, to go before it.
  SmallVector<Operation *> pending;
  SmallVector<llvm::CallInst *> created, toInline;
  SmallVector<llvm::WeakTrackingVH> madeUnsigned;
  llvm::MapVector<llvm::Instruction *, llvm::Value *> replacements;
};

bool RaisedFunction::apply(MutableArrayRef<RaisedFunction> functions) {
  if (functions.empty())
    return false;
  Import import(*functions.front().function->getContext());
  SmallVector<std::pair<Operation *, size_t>> indices;
  for (const RaisedFunction &raised : functions)
    for (Operation &op : raised.function->getRegion(0).getOps())
      if (!raised.originOf(&op) && !isa<ApproxOp, AssumeOp>(op))
        indices.emplace_back(&op, import.outline(&op, TargetAttr::of(&op)));

  SmallVector<llvm::Function *> imported =
      import.into(*functions.front().original->getParent());
  DenseMap<Operation *, llvm::Function *> outlined;
  for (auto [op, index] : indices)
    outlined[op] = imported[index];

  bool changed = false;
  for (const RaisedFunction &raised : functions)
    changed |= Editor(raised, outlined).run();
  eraseUnused(imported);
  return changed;
}
