#include "lowering/Analysis/RangeAnalysis.h"

#include "lowering/Analysis/Guards.h"
#include "lowering/Analysis/Transfer.h"

#include "mlir/Analysis/DataFlowFramework.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/IR/Remarks.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace mlir;
using namespace fmathc;

// How often a range may grow before it is widened. Around a loop it would grow
// for ever. Elsewhere the limit keeps the work linear in the function's size.
constexpr unsigned mostGrowthsAroundLoop = 3;
constexpr unsigned mostGrowths = 16;

namespace {
class RangeState : public AnalysisState {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RangeState)

  explicit RangeState(Value value)
      : AnalysisState(value), range(Range::empty(value.getType())) {}

  ChangeResult include(const Range &more, bool isAroundLoop) {
    Range grown = range.unionWith(more);
    if (grown == range)
      return ChangeResult::NoChange;
    bool widens = isAroundLoop ? ++growthsAroundLoop > mostGrowthsAroundLoop
                               : ++growths > mostGrowths;
    range = widens ? range.widenedTo(grown) : grown;
    return ChangeResult::Change;
  }

  void print(raw_ostream &stream) const override {
    if (range.isInteger())
      stream << describe(range.integers());
    else if (range.isFloat())
      stream << range.floats().describe();
  }

  Range range;

private:
  unsigned growths = 0, growthsAroundLoop = 0;
};

/// MLIR's sparse analyses know one range for a value; this one narrows it at
/// each use, on the edges between blocks too.
class Propagation : public DataFlowAnalysis {
public:
  using DataFlowAnalysis::DataFlowAnalysis;

  LogicalResult initialize(Operation *function) override {
    Region &body = function->getRegion(0);
    guards = findGuards(body);
    llvm::ReversePostOrderTraversal<Block *> order(&body.front());
    for (auto [index, block] : llvm::enumerate(order))
      positions[block] = index;
    for (Value parameter : body.getArguments())
      include(parameter, Range::full(parameter.getType()));
    for (Block *block : order)
      for (Operation &op : *block)
        update(&op);
    return success();
  }

  LogicalResult visit(ProgramPoint *point) override {
    update(point->getPrevOp());
    return success();
  }

  /// With a `reader`, it is visited again whenever the answer may change.
  Range rangeAt(OpOperand &use, Operation *reader) {
    Range range = rangeOf(use.get(), reader);
    if (auto found = guards.find(&use); found != guards.end())
      for (const Guard &guard : found->second)
        range = range.intersectWith(allowedBy(guard, reader));
    return range;
  }

  bool reaches(Block *block) const { return positions.contains(block); }

private:
  const Range &rangeOf(Value value, Operation *reader) {
    RangeState *state = getOrCreate<RangeState>(value);
    if (reader)
      addDependency(state, getProgramPointAfter(reader));
    return state->range;
  }

  Range allowedBy(const Guard &guard, Operation *reader) {
    Value subject = guard.comparison->getOperand(guard.side);
    Value other = guard.comparison->getOperand(1 - guard.side);
    Range allowed = rangeOfCompared(guard.comparison, guard.side, guard.outcome,
                                    rangeOf(other, reader));
    for (unsigned step = 0; step < guard.depth; ++step) {
      allowed = rangeOfFirstOperand(subject.getDefiningOp(), allowed);
      subject = subject.getDefiningOp()->getOperand(0);
    }
    return guard.cast ? rangeOfResult(guard.cast, allowed) : allowed;
  }

  void include(Value value, const Range &more, bool isAroundLoop = false) {
    RangeState *state = getOrCreate<RangeState>(value);
    propagateIfChanged(state, state->include(more, isAroundLoop));
  }

  void update(Operation *op) {
    for (unsigned index = 0; index < op->getNumSuccessors(); ++index)
      updateEdge(op, index);
    if (op->getNumResults() != 1 || op->getNumRegions() != 0) {
      for (Value result : op->getResults())
        include(result, Range::full(result.getType()));
      return;
    }
    auto operands = llvm::map_to_vector<3>(
        op->getOpOperands(), [&](OpOperand &use) { return rangeAt(use, op); });
    include(op->getResult(0), rangeOfResult(op, operands));
  }

  void updateEdge(Operation *terminator, unsigned index) {
    Block *target = terminator->getSuccessor(index);
    bool isAroundLoop =
        positions.at(target) <= positions.at(terminator->getBlock());
    SuccessorOperands passed =
        cast<BranchOpInterface>(terminator).getSuccessorOperands(index);
    for (BlockArgument argument : target->getArguments()) {
      unsigned number = argument.getArgNumber();
      include(argument,
              passed.isOperandProduced(number)
                  ? Range::full(argument.getType())
                  : rangeAt(terminator->getOpOperand(
                                passed.getOperandIndex(number)),
                            terminator),
              isAroundLoop);
    }
  }

  Guards guards;
  DenseMap<Block *, size_t> positions;
};
} // namespace

RangeAnalysis::RangeAnalysis(Operation *function) {
  Region &body = function->getRegion(0);
  if (body.empty())
    return;
  if (llvm::range_size(body.getOps()) > budget) {
    remark::missed(body.front().back().getLoc(),
                   remark::RemarkOpts::name("TooLarge").category("fmath-range"))
        << "this function is too large for range analysis: it has more than "
        << remark::metric("Budget", budget) << " operations";
    return;
  }
  DataFlowSolver solver;
  auto *propagation = solver.load<Propagation>();
  if (failed(solver.initializeAndRun(function)))
    return;
  for (Operation &op : body.getOps())
    if (propagation->reaches(op.getBlock()))
      for (OpOperand &use : op.getOpOperands())
        ranges[&use] = propagation->rangeAt(use, nullptr);
}

Range RangeAnalysis::at(OpOperand &use) const {
  auto found = ranges.find(&use);
  return found == ranges.end() ? Range::full(use.get().getType())
                               : found->second;
}
