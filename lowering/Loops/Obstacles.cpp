#include "lowering/Loops/Obstacles.h"

#include "lowering/Loops/Effects.h"
#include "lowering/Loops/MathLoops.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LCSSA.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

#include <map>

using namespace llvm;
using namespace fmathc;

/// Below this count, both vectorizers may find that lanes do not pay.
constexpr unsigned shortLoop = 16;

using Edges = DenseMap<Instruction *, Instructions>;
using Reached = SmallSetVector<Instruction *, 16>;

/// It holds `start` itself only if that is on a cycle.
static Reached reachedFrom(Instruction &start, const Edges &edges) {
  Reached reached(from_range, edges.lookup(&start));
  for (size_t next = 0; next < reached.size(); ++next)
    reached.insert_range(edges.lookup(reached[next]));
  return reached;
}

static std::string lineOf(const Instruction &instruction) {
  const DebugLoc &place = instruction.getDebugLoc();
  return place && place.getLine()
             ? " on line " + std::to_string(place.getLine())
             : "";
}

static Obstacle blameCall(const CallBase &call) {
  std::string what = call.isInlineAsm() ? "the assembly" : "the indirect call";
  const Function *callee = call.getCalledFunction();
  if (isa<MemIntrinsic>(call))
    what = "the copying or filling of memory";
  else if (callee)
    what = ("the call to '" + callee->getName() + "'").str();
  Advice advice{"Callee",
                what + lineOf(call) +
                    " may have effects that must stay in order",
                "move that to a loop of its own",
                "its effects then come before or after all of the math"};
  return {advice};
}

static bool shareAnArray(Instruction &a, Instruction &b) {
  return getUnderlyingObject(getLoadStorePointerOperand(&a)) ==
         getUnderlyingObject(getLoadStorePointerOperand(&b));
}

static Obstacle recurrence() {
  return {{"Recurrence", "it needs its own result from an earlier iteration"}};
}

namespace {
/// Why two instructions must keep their order, the hardest to cure first.
enum class Tie : uint8_t { SameArray, Call, MayAlias };

class LoopScan {
public:
  LoopScan(Loop &loop, FunctionAnalysisManager &analyses)
      : loop(loop), function(*loop.getHeader()->getParent()),
        evolution(analyses.getResult<ScalarEvolutionAnalysis>(function)),
        aliases(analyses.getResult<AAManager>(function)),
        body(Body::of(loop, analyses)) {
    for (BasicBlock *block : loop.blocks())
      append_range(instructions, make_pointer_range(*block));
    for (Instruction *each : instructions)
      for (Value *operand : each->operands())
        if (!loop.isLoopInvariant(operand))
          operands[each].push_back(cast<Instruction>(operand));
    if (body)
      orders = Effects(*body).orders;
  }

  std::optional<Obstacle> obstacleOf(Instruction &call) {
    if (reachedFrom(call, operands).contains(&call))
      return recurrence();
    if (std::optional<Obstacle> found = body ? inOrders(call) : inShape(call))
      return found;
    return inSettings();
  }

private:
  static Tie tieOf(Instruction &a, Instruction &b) {
    if (!isa<LoadInst, StoreInst>(a) || !isa<LoadInst, StoreInst>(b))
      return Tie::Call;
    return shareAnArray(a, b) ? Tie::SameArray : Tie::MayAlias;
  }

  Obstacle blame(Instruction &a, Instruction &b) {
    if (tieOf(a, b) == Tie::Call)
      return blameCall(cast<CallBase>(
          isa<CallBase>(a) && (!isa<CallBase>(b) || a.mayHaveSideEffects())
              ? a
              : b));
    Instruction &store = isa<StoreInst>(a) ? a : b;
    Instruction &other = &store == &a ? b : a;
    std::string reason = "the store" + lineOf(store) + " may change what is " +
                         (isa<LoadInst>(other) ? "read" : "written") +
                         lineOf(other);
    if (tieOf(a, b) == Tie::MayAlias)
      return {
          {"MayAlias", reason, "", "undefined behaviour if the two do overlap"},
          store.getDebugLoc()};
    reason += " in another iteration";
    Value *address = getLoadStorePointerOperand(&a);
    std::optional<APInt> distance = evolution.computeConstantDifference(
        evolution.getSCEV(address),
        evolution.getSCEV(getLoadStorePointerOperand(&b)));
    bool isCertain =
        distance && (!distance->isZero() || loop.isLoopInvariant(address));
    if (isCertain || !body || !loop.isInnermost() || loop.isAnnotatedParallel())
      return {{"Dependence", reason}};
    constexpr StringLiteral pragma = "clang loop vectorize(assume_safety)";
    return {{"Dependence", reason,
             "if it never does, add '#pragma " + pragma.str() + "'",
             "wrong results if it does"},
            nullptr,
            pragma};
  }

  /// The splitter needs the call to be on no cycle.
  std::optional<Obstacle> inOrders(Instruction &call) {
    Edges needs, feeds;
    auto link = [&](Instruction *first, Instruction *second) {
      needs[second].push_back(first);
      feeds[first].push_back(second);
    };
    DenseMap<Instruction *, size_t> position;
    for (auto [index, each] : enumerate(body->instructions)) {
      position[each] = index;
      for (Instruction *input : concat<Instruction *const>(
               body->operandsOf(*each), body->branchesFor(*each)))
        link(input, each);
    }
    std::map<Tie, SmallVector<Effects::Order>> backward;
    for (Effects::Order order : orders) {
      if (position[order.first] < position[order.second])
        link(order.first, order.second);
      else
        backward[tieOf(*order.first, *order.second)].push_back(order);
    }
    if (reachedFrom(call, needs).contains(&call))
      return recurrence();
    for (const auto &ties : make_second_range(backward)) {
      for (auto [first, second] : ties)
        link(first, second);
      Reached before = reachedFrom(call, needs);
      Reached after = reachedFrom(call, feeds);
      for (auto [first, second] : ties)
        if (after.contains(first) && before.contains(second))
          return blame(*first, *second);
    }
    return std::nullopt;
  }

  /// A limit in memory is read anew for as long as the loop may change it.
  std::optional<Obstacle> inLimit(const Reached &condition) {
    for (Instruction *each : condition)
      if (auto *load = dyn_cast<LoadInst>(each);
          load && load->isSimple() && loop.hasLoopInvariantOperands(load))
        for (Instruction *writer : instructions)
          if (isa<StoreInst, CallBase>(writer) &&
              isModSet(
                  aliases.getModRefInfo(writer, MemoryLocation::get(load))))
            return blame(*writer, *load);
    return std::nullopt;
  }

  std::optional<Obstacle> inShape(Instruction &call) {
    for (Instruction *each : instructions)
      if (each->isVolatile() || each->isAtomic())
        return Obstacle{
            {"Volatile",
             "the access" + lineOf(*each) + " is volatile or atomic",
             "move that to a loop of its own",
             "it then comes before or after all of the math"}};
    SmallVector<BasicBlock *> exiting;
    loop.getExitingBlocks(exiting);
    for (BasicBlock *block : exiting) {
      Instruction &exit = *block->getTerminator();
      bool isEarly = exiting.size() > 1 && !loop.isLoopLatch(block);
      if (!isEarly &&
          !isa<SCEVCouldNotCompute>(evolution.getExitCount(&loop, block)))
        continue;
      Reached condition = reachedFrom(exit, operands);
      if (condition.contains(&call))
        return Obstacle{
            {"EarlyExit",
             "its result decides whether the loop ends" + lineOf(exit)}};
      if (std::optional<Obstacle> found = inLimit(condition))
        return found;
      return Obstacle{
          {"EarlyExit",
           "the test" + lineOf(exit) + " may end the loop at any iteration",
           "count the iterations first, in a loop without the math",
           "the test must not depend on what this loop writes"}};
    }
    if (any_of(loop, [](Loop *inner) { return !inner->isInnermost(); }))
      return Obstacle{{"DeepNest",
                       "the loop has two more levels of loops in it",
                       "compute the math beforehand, in a loop of its own",
                       "an array for the results"}};
    return std::nullopt;
  }

  std::optional<Obstacle> inSettings() const {
    if (findOptionMDForLoop(&loop, "llvm.loop.vectorize.enable") ||
        findOptionMDForLoop(&loop, "llvm.loop.vectorize.width"))
      return Obstacle{{"LoopPragma",
                       "a loop pragma keeps fmathc from vectorizing it",
                       "remove the pragma"}};
    if (unsigned trips = evolution.getSmallConstantMaxTripCount(&loop);
        trips != 0 && trips < shortLoop)
      return Obstacle{{"ShortLoop", "the loop runs at most " +
                                        std::to_string(trips) + " times"}};
    if (function.hasOptSize())
      return Obstacle{{"ForSize", "the function is optimized for size",
                       "use -O2, and no 'cold' or 'minsize' attribute",
                       "larger code"}};
    if (isInstrumented(function))
      return Obstacle{{"Sanitizer",
                       "a sanitizer must see each access where it is written",
                       "build without -fsanitize", "no checks"}};
    return std::nullopt;
  }

  Loop &loop;
  Function &function;
  ScalarEvolution &evolution;
  AAResults &aliases;
  std::optional<Body> body;
  Instructions instructions;
  Edges operands;
  SmallVector<Effects::Order> orders;
};
} // namespace

SmallVector<std::optional<Obstacle>, 0>
fmathc::findObstacles(ArrayRef<Instruction *> calls,
                      FunctionAnalysisManager &analyses) {
  // The analyses need canonical loops, and remember what they were asked. Both
  // could change the code, so they get a copy. A name would renumber symbols.
  Function &original = *calls.front()->getFunction();
  Function *copy =
      Function::Create(original.getFunctionType(), GlobalValue::ExternalLinkage,
                       "", original.getParent());
  ValueToValueMapTy copies;
  for (auto [from, to] : zip(original.args(), copy->args()))
    copies[&from] = &to;
  SmallVector<ReturnInst *> returns;
  CloneFunctionInto(copy, &original, copies,
                    CloneFunctionChangeType::LocalChangesOnly, returns);
  analyses.invalidate(*copy, LoopSimplifyPass().run(*copy, analyses));
  analyses.invalidate(*copy, LCSSAPass().run(*copy, analyses));

  SmallVector<std::optional<Obstacle>, 0> obstacles;
  std::map<Loop *, LoopScan> scans;
  for (Instruction *each : calls) {
    auto *call = dyn_cast_if_present<Instruction>(copies.lookup(each));
    Loop *loop = call ? analyses.getResult<LoopAnalysis>(*copy).getLoopFor(
                            call->getParent())
                      : nullptr;
    obstacles.push_back(loop ? scans.try_emplace(loop, *loop, analyses)
                                   .first->second.obstacleOf(*call)
                             : std::nullopt);
  }
  analyses.clear(*copy, "");
  copy->eraseFromParent();
  return obstacles;
}
