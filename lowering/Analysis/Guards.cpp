#include "lowering/Analysis/Guards.h"

#include "lowering/Analysis/Transfer.h"
#include "lowering/Dialect/FMath.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/ScopedHashTable.h"

#include <deque>

using namespace mlir;
using namespace fmathc;

// These limits keep the work for each use constant.
constexpr unsigned mostConditionDepth = 4;
constexpr unsigned mostInversions = 3;
constexpr unsigned mostUsersScanned = 16;
constexpr unsigned mostNestedSelects = 6;
constexpr unsigned mostGuardsPerUse = 8;

using Facts = SmallVector<std::pair<Value, Guard>>;

static void addFactsOfSide(Operation *comparison, unsigned side, bool outcome,
                           Facts &facts) {
  Value subject = comparison->getOperand(side);
  for (unsigned depth = 0; !matchPattern(subject, m_Constant()); ++depth) {
    facts.push_back({subject, {comparison, side, outcome, depth, nullptr}});
    unsigned scanned = 0;
    for (Operation *user : subject.getUsers()) {
      if (++scanned > mostUsersScanned)
        break;
      if (isa<arith::FPToSIOp, arith::SIToFPOp, arith::ExtFOp>(user))
        facts.push_back(
            {user->getResult(0), {comparison, side, outcome, depth, user}});
    }
    Operation *source = subject.getDefiningOp();
    if (depth == mostInversions || !source || !isInvertible(source))
      return;
    subject = source->getOperand(0);
  }
}

static void addFacts(Value condition, bool outcome, Facts &facts,
                     unsigned depth = 0) {
  Operation *op = condition.getDefiningOp();
  if (!op || depth > mostConditionDepth)
    return;
  auto addOperand = [&](unsigned index, bool value) {
    addFacts(op->getOperand(index), value, facts, depth + 1);
  };
  auto isConstant = [&](unsigned index, bool value) {
    return value ? matchPattern(op->getOperand(index), m_One())
                 : matchPattern(op->getOperand(index), m_Zero());
  };
  if (isa<arith::CmpFOp, arith::CmpIOp>(op)) {
    addFactsOfSide(op, 0, outcome, facts);
    addFactsOfSide(op, 1, outcome, facts);
  } else if (outcome ? isa<arith::AndIOp>(op) : isa<arith::OrIOp>(op)) {
    addOperand(0, outcome);
    addOperand(1, outcome);
  } else if (isa<arith::XOrIOp>(op) && isConstant(1, true)) {
    addOperand(0, !outcome);
  } else if (isa<arith::SelectOp>(op)) {
    // && and || become selects. An arm with the other outcome was not taken.
    for (bool taken : {true, false}) {
      if (isConstant(taken ? 2 : 1, !outcome)) {
        addOperand(0, taken);
        addOperand(taken ? 1 : 2, outcome);
      }
    }
  }
}

namespace {
/// One arm of the selects on some condition, within an arm of others.
struct Arm {
  const Arm *outer;
  unsigned depth;
  Facts facts;
};

class GuardFinder {
public:
  Guards run(Region &body) && {
    if (body.hasOneBlock()) {
      Scope scope(dominating);
      visit(body.front());
      return std::move(guards);
    }
    DominanceInfo dominance;
    std::deque<Scope> scopes;
    auto closeScopesFrom = [&](size_t level) {
      while (scopes.size() > level)
        scopes.pop_back();
    };
    for (DominanceInfoNode *node :
         llvm::depth_first(dominance.getRootNode(&body))) {
      closeScopesFrom(node->getLevel());
      scopes.emplace_back(dominating);
      visit(*node->getBlock());
    }
    closeScopesFrom(0);
    return std::move(guards);
  }

private:
  using Table = llvm::ScopedHashTable<Value, Guard>;
  using Scope = Table::ScopeTy;

  void learn(Value condition, bool outcome) {
    Facts facts;
    addFacts(condition, outcome, facts);
    for (const auto &[subject, guard] : facts)
      dominating.insert(subject, guard);
  }

  void visit(Block &block) {
    if (Block *only = block.getSinglePredecessor())
      if (auto branch = dyn_cast<cf::CondBranchOp>(only->getTerminator()))
        learn(branch.getCondition(), branch.getTrueDest() == &block);
    findArms(block);
    for (Operation &op : block) {
      if (auto branch = dyn_cast<cf::CondBranchOp>(op)) {
        guardEdge(branch, true, branch.getTrueDestOperandsMutable());
        guardEdge(branch, false, branch.getFalseDestOperandsMutable());
        continue;
      }
      for (OpOperand &use : op.getOpOperands())
        guard(use);
      if (auto given = dyn_cast<GivenOp>(op))
        learn(given.getCondition(), true);
    }
  }

  void guardEdge(cf::CondBranchOp branch, bool outcome,
                 MutableOperandRange uses) {
    Scope scope(dominating);
    learn(branch.getCondition(), outcome);
    for (OpOperand &use : uses)
      guard(use);
  }

  void guard(OpOperand &use) {
    SmallVector<Guard, 2> found;
    for (const Arm *arm = armOfUse(use); arm; arm = arm->outer)
      for (const auto &[subject, guard] : arm->facts)
        if (subject == use.get())
          found.push_back(guard);
    for (auto next = dominating.begin(use.get());
         next != dominating.end() && found.size() < mostGuardsPerUse; ++next)
      found.push_back(*next);
    if (!found.empty())
      guards[&use] = std::move(found);
  }

  /// The arm that alone depends on this use; null if there is none.
  const Arm *armOfUse(OpOperand &use) {
    Operation *user = use.getOwner();
    const Arm *outer = armOfOp.lookup(user);
    unsigned depth = outer ? outer->depth + 1 : 1;
    if (!isa<SelectOp, arith::SelectOp>(user) || use.getOperandNumber() == 0 ||
        depth > mostNestedSelects)
      return outer;
    Value condition = user->getOperand(0);
    std::unique_ptr<Arm> &arm =
        arms[{outer, condition, use.getOperandNumber()}];
    if (!arm) {
      arm = std::make_unique<Arm>(Arm{outer, depth, {}});
      addFacts(condition, use.getOperandNumber() == 1, arm->facts);
    }
    return arm.get();
  }

  static const Arm *commonArm(const Arm *a, const Arm *b) {
    while (a && b && a != b)
      (a->depth > b->depth ? a : b) = (a->depth > b->depth ? a : b)->outer;
    return a == b ? a : nullptr;
  }

  void findArms(Block &block) {
    for (Operation &op : llvm::reverse(block)) {
      if (op.use_empty() || !isMemoryEffectFree(&op) || maySetErrno(&op) ||
          op.isUsedOutsideOfBlock(&block))
        continue;
      const Arm *common = armOfUse(*op.use_begin());
      for (OpOperand &use : op.getUses())
        common = commonArm(common, armOfUse(use));
      if (common)
        armOfOp[&op] = common;
    }
  }

  Guards guards;
  Table dominating;
  DenseMap<std::tuple<const Arm *, Value, unsigned>, std::unique_ptr<Arm>> arms;
  DenseMap<Operation *, const Arm *> armOfOp;
};
} // namespace

Guards fmathc::findGuards(Region &body) { return GuardFinder().run(body); }
