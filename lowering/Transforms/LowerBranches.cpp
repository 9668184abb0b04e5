// Turns a kernel's regions into blocks and functions.

#include "lowering/Transforms/Passes.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace fmathc;

static Value anyLane(Value mask, RewriterBase &rewriter) {
  if (!isa<VectorType>(mask.getType()))
    return mask;
  return LLVM::vector_reduce_or::create(rewriter, mask.getLoc(),
                                        rewriter.getI1Type(), mask);
}

/// Moves the regions of `op` in between the block that it ends and a new one,
/// which is returned. The yields go there.
static Block *openUp(Operation *op, RewriterBase &rewriter) {
  Block *after = rewriter.splitBlock(op->getBlock(), ++op->getIterator());
  for (Value result : op->getResults())
    rewriter.replaceAllUsesWith(
        result, after->addArgument(result.getType(), op->getLoc()));
  for (Region &region : op->getRegions()) {
    Operation *yield = region.back().getTerminator();
    ValueRange values = yield->getOperands().take_front(op->getNumResults());
    rewriter.setInsertionPoint(yield);
    if (isa<RepeatOp>(op))
      rewriter.replaceOpWithNewOp<cf::CondBranchOp>(
          yield, anyLane(yield->getOperands().back(), rewriter),
          &region.front(), values, after, values);
    else
      rewriter.replaceOpWithNewOp<cf::BranchOp>(yield, after, values);
    rewriter.inlineRegionBefore(region, after);
  }
  rewriter.setInsertionPoint(op);
  return after;
}

static void lowerToBlocks(Operation *op, RewriterBase &rewriter) {
  Location loc = op->getLoc();
  Block *first = &op->getRegions().front().front();
  Block *last = &op->getRegions().back().front();
  Block *after = openUp(op, rewriter);
  if (auto rarely = dyn_cast<RarelyOp>(op))
    // The weights of __builtin_expect.
    cf::CondBranchOp::create(rewriter, loc, anyLane(rarely.getMask(), rewriter),
                             first, ValueRange(), after, rarely.getUsual(),
                             {1, 2000});
  else if (auto either = dyn_cast<EitherOp>(op))
    cf::CondBranchOp::create(rewriter, loc, either.getCondition(), first, last);
  else
    cf::BranchOp::create(rewriter, loc, first, op->getOperands());
  rewriter.eraseOp(op);
}

/// Equal bodies share one function.
static func::FuncOp functionFor(ColdOp op, SymbolTable &symbols,
                                SmallVectorImpl<func::FuncOp> &made) {
  OpBuilder builder(op.getContext());
  Operation *yield = op.getBody().front().getTerminator();
  builder.setInsertionPoint(yield);
  func::ReturnOp::create(builder, op.getLoc(), yield->getOperands());
  yield->erase();
  TargetAttr target = TargetAttr::of(op);
  for (func::FuncOp old : made)
    if (TargetAttr::of(old) == target &&
        OperationEquivalence::isRegionEquivalentTo(
            &old.getBody(), &op.getBody(),
            OperationEquivalence::IgnoreLocations))
      return old;
  auto function = func::FuncOp::create(
      op.getLoc(), ("fmath.cold." + op.getLabel()).str(),
      builder.getFunctionType(op.getOperandTypes(), op.getResultTypes()));
  function.setPrivate();
  function.setNoInline(true);
  target.attachTo(function);
  function.getBody().takeBody(op.getBody());
  symbols.insert(function);
  return made.emplace_back(function);
}

void fmathc::lowerBranches(Operation *module) {
  IRRewriter rewriter(module->getContext());
  SymbolTable symbols(module);
  SmallVector<ColdOp> calls;
  module->walk([&](ColdOp op) { calls.push_back(op); });
  SmallVector<func::FuncOp> made;
  for (ColdOp op : calls) {
    rewriter.setInsertionPoint(op);
    rewriter.replaceOpWithNewOp<func::CallOp>(
        op, functionFor(op, symbols, made), op.getOperands());
  }

  SmallVector<Operation *> branches;
  module->walk([&](Operation *op) {
    if (isa<RarelyOp, EitherOp, RepeatOp>(op))
      branches.push_back(op);
  });
  for (Operation *op : branches)
    lowerToBlocks(op, rewriter);
}
