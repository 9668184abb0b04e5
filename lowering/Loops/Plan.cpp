#include "lowering/Loops/Plan.h"

#include "lowering/LLVM/FlushingSimd.h"
#include "lowering/LLVM/Marker.h"
#include "lowering/Loops/Widenable.h"

#include "llvm/ADT/SCCIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace fmathc;

/// Beyond these, the checks and the stack would cost more than is gained.
constexpr size_t mostChecks = 64;
constexpr size_t mostBuffers = 64;
constexpr size_t deepestSearch = 32;

namespace {
struct Node {
  Instruction *instruction = nullptr;
  SmallVector<Node *, 4> needs;
  /// The first stage that has all it needs.
  size_t earliest = 0;
  /// It must be in that stage. The others are computed where they are wanted.
  bool isFixed = false;
  /// A vector stage can compute it without any buffer.
  bool isFree = false;
  std::optional<size_t> home;
};
} // namespace

template <>
struct llvm::GraphTraits<Node *> {
  using NodeRef = Node *;
  using ChildIteratorType = Node **;
  static Node *getEntryNode(Node *root) { return root; }
  // NOLINTBEGIN(readability-identifier-naming)
  static Node **child_begin(Node *node) { return node->needs.begin(); }
  static Node **child_end(Node *node) { return node->needs.end(); }
  // NOLINTEND(readability-identifier-naming)
};

static bool isSlow(const Instruction &instruction) {
  const auto *call = dyn_cast<IntrinsicInst>(&instruction);
  return instruction.getOpcode() == Instruction::FDiv ||
         (call && call->getIntrinsicID() == Intrinsic::sqrt);
}

namespace {
class Planner {
public:
  Planner(const Body &body, const FlushingSimd &simd)
      : body(body), simd(simd), effects(body) {}

  std::optional<Plan> run() && {
    buildGraph();
    for (auto cycle = scc_begin(&root); !cycle.isAtEnd(); ++cycle)
      if (cycle->front() != &root)
        place(*cycle, cycle.hasCycle());
    if (plan.calls.empty())
      return std::nullopt;
    fillStages();
    for (const Effects::Overlap &overlap : effects.overlaps)
      if (nodeOf(overlap.first).earliest != nodeOf(overlap.second).earliest)
        plan.overlaps.push_back(overlap);
    plan.pageBound = effects.pageBound;
    size_t buffers = 0;
    for (const Stage &stage : plan.stages)
      buffers += stage.writes.size();
    if (plan.overlaps.size() > mostChecks || buffers > mostBuffers)
      return std::nullopt;
    return std::move(plan);
  }

private:
  Node &nodeOf(Instruction *instruction) {
    return nodes.find(instruction)->second;
  }

  void buildGraph() {
    for (Instruction *each : body.instructions)
      nodes[each].instruction = each;
    for (auto &[each, node] : nodes) {
      root.needs.push_back(&node);
      node.isFixed = each->mayHaveSideEffects() ||
                     (body.isCarried(*each) && !body.isCounter(*each));
      for (Instruction *input : concat<Instruction *const>(
               body.operandsOf(*each), body.branchesFor(*each)))
        node.needs.push_back(&nodeOf(input));
      // An inner loop stays in one piece.
      if (Loop *inner = body.innerLoopOf(*each)) {
        Node &anchor = nodeOf(inner->getHeader()->getTerminator());
        node.needs.push_back(&anchor);
        anchor.needs.push_back(&node);
      }
    }
    for (auto [first, second] : effects.orders) {
      nodeOf(second).needs.push_back(&nodeOf(first));
      nodeOf(first).isFixed = nodeOf(second).isFixed = true;
    }
    for (const Effects::Overlap &overlap : effects.overlaps)
      nodeOf(overlap.first).isFixed = nodeOf(overlap.second).isFixed = true;
  }

  bool canWiden(const Node &node) const {
    return !node.isFixed && isWidenable(*node.instruction) &&
           !simd.forbids(*node.instruction);
  }

  /// One math call, or just one inner loop that has some.
  bool isVectorWork(ArrayRef<Node *> group, bool isCycle) const {
    if (none_of(group,
                [](Node *node) { return callsAnyMarker(*node->instruction); }))
      return false;
    if (!isCycle)
      return canWiden(*group.front());
    Loop *inner = body.innerLoopOf(*group.front()->instruction);
    return inner && isWidenable(*inner, body) && all_of(group, [&](Node *node) {
             return body.innerLoopOf(*node->instruction) == inner &&
                    !simd.forbids(*node->instruction);
           });
  }

  /// `group` depends on itself if it is a cycle, and else only on placed nodes.
  void place(ArrayRef<Node *> group, bool isCycle) {
    size_t earliest = 0;
    for (Node *node : group)
      for (Node *need : node->needs)
        earliest = std::max(earliest, need->earliest);
    Node &only = *group.front();
    bool isVector = isVectorWork(group, isCycle);
    bool isColumn = !isCycle && !only.isFixed && earliest == 0 &&
                    !columnOf(*only.instruction, body).empty();
    bool isFlexible = !isVector && !isCycle && (isColumn || canWiden(only));
    if (isFlexible)
      only.isFree =
          isColumn || all_of(only.needs, [&](Node *need) {
            return need->isFree || (need->instruction->isTerminator() &&
                                    !isa<PHINode>(only.instruction) &&
                                    !only.instruction->isTerminator());
          });
    else if (isVector != Plan::isVector(earliest))
      ++earliest;
    for (Node *node : group) {
      node->earliest = earliest;
      node->isFixed |= isVector || isCycle;
      placed.push_back(node);
      if (isVector && callsAnyMarker(*node->instruction))
        plan.calls.push_back(node->instruction);
    }
    lastStage = std::max(lastStage, earliest + earliest % 2);
  }

  void fillStages() {
    plan.stages.resize(lastStage + 1);
    for (Node *node : placed)
      if (node->isFixed)
        node->home = node->earliest;
    for (size_t stage : seq(lastStage + 1)) {
      for (Node *node : placed)
        if (node->isFixed && node->earliest == stage)
          demand(*node, stage);
      for (Node *node : placed)
        if (Plan::isVector(stage) && followsInVectors(*node, stage))
          demand(*node, stage);
    }
    for (PHINode &result : body.loop.getExitBlock()->phis())
      if (Value *last = result.getIncomingValue(0);
          !body.loop.isLoopInvariant(last))
        demand(nodeOf(cast<Instruction>(last)), lastStage);
  }

  bool isAtHand(Instruction *value, size_t stage) {
    return plan.stages[stage].computes.contains(value) ||
           plan.stages[stage].reads.contains(value) || nodeOf(value).isFree;
  }

  /// Arithmetic on the math's results, unless it takes more than one more
  /// buffer.
  bool followsInVectors(Node &node, size_t stage) {
    return node.earliest == stage && !node.home &&
           !node.instruction->isTerminator() &&
           (isSlow(*node.instruction) ||
            count_if(body.operandsOf(*node.instruction),
                     [&](Instruction *operand) {
                       return !isAtHand(operand, stage);
                     }) <= 1) &&
           all_of(body.operandsOf(*node.instruction),
                  [&](Instruction *operand) {
                    return nodeOf(operand).earliest < stage ||
                           isAtHand(operand, stage);
                  });
  }

  /// The operations that `stage` could do for `node`, less the buffers they
  /// need.
  int gainInVectors(Node &node, size_t stage, SmallPtrSetImpl<Node *> &seen) {
    if (isAtHand(node.instruction, stage) || !seen.insert(&node).second)
      return 0;
    if (node.home || !canWiden(node) || isa<PHINode>(node.instruction) ||
        seen.size() > deepestSearch)
      return -1;
    int gain = isSlow(*node.instruction) ? 4 : 1;
    for (Instruction *operand : body.operandsOf(*node.instruction))
      gain += gainInVectors(nodeOf(operand), stage, seen);
    return gain;
  }

  /// The same for arithmetic on the way to the math's arguments.
  bool leadsInVectors(Node &node, size_t stage) {
    SmallPtrSet<Node *, 16> seen;
    return node.earliest == stage || node.isFree ||
           gainInVectors(node, stage, seen) >= 0;
  }

  bool isWorthRepeating(const Node &node, size_t stage) const {
    if (Plan::isVector(stage))
      return node.isFree;
    Instruction &instruction = *node.instruction;
    return !node.isFixed && node.earliest == 0 && !isa<CallInst>(instruction) &&
           (isa<LoadInst>(instruction) ||
            !instruction.getType()->isFloatingPointTy());
  }

  /// Makes the value of `node` known in `stage`.
  void demand(Node &node, size_t stage) {
    Instruction *instruction = node.instruction;
    Stage &here = plan.stages[stage];
    if (here.computes.contains(instruction) || here.reads.contains(instruction))
      return;
    bool isCopied =
        instruction->isTerminator() || isWorthRepeating(node, stage);
    if (!isCopied && !node.home && Plan::isVector(stage) &&
        !leadsInVectors(node, stage))
      demand(node, stage - 1);
    if (!isCopied && node.home && *node.home < stage) {
      plan.stages[*node.home].writes.insert(instruction);
      here.reads.insert(instruction);
      return;
    }
    if (!node.isFixed)
      node.home = std::min(stage, node.home.value_or(stage));
    here.computes.insert(instruction);
    if (Plan::isVector(stage) && isa<LoadInst>(instruction) && node.isFree)
      return;
    for (Instruction *operand : body.operandsOf(*instruction))
      demand(nodeOf(operand), stage);
    // In vectors, plain arithmetic runs in all lanes.
    if (!Plan::isVector(stage) || node.isFixed || isa<PHINode>(instruction) ||
        instruction->isTerminator())
      for (Instruction *branch : body.branchesFor(*instruction))
        demand(nodeOf(branch), stage);
  }

  const Body &body;
  const FlushingSimd &simd;
  Effects effects;
  MapVector<Instruction *, Node> nodes;
  Node root;
  SmallVector<Node *, 0> placed;
  size_t lastStage = 0;
  Plan plan;
};
} // namespace

std::optional<Plan> Plan::of(const Body &body, const FlushingSimd &simd) {
  return Planner(body, simd).run();
}
