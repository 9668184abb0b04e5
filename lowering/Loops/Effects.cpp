#include "lowering/Loops/Effects.h"

#include "lowering/LLVM/Marker.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;
using namespace fmathc;

std::optional<int64_t> fmathc::strideOf(const Body &body, Instruction &access) {
  Value *address = getLoadStorePointerOperand(&access);
  const SCEVAddRecExpr *progression = body.progressionOf(address);
  if (!progression)
    return body.loop.isLoopInvariant(address) ? std::optional<int64_t>(0)
                                              : std::nullopt;
  const auto *step = dyn_cast<SCEVConstant>(progression->getOperand(1));
  return step ? step->getAPInt().trySExtValue() : std::nullopt;
}

static int64_t sizeOf(Instruction &access) {
  return int64_t(access.getDataLayout()
                     .getTypeStoreSize(getLoadStoreType(&access))
                     .getKnownMinValue());
}

/// The C library's generators return, and touch only their own state.
static bool drawsRandomNumber(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  return callee && callee->isDeclaration() && !call->isNoBuiltin() &&
         !call->getFunction()->hasFnAttribute("no-builtins") &&
         is_contained({"rand", "drand48", "lrand48", "mrand48"},
                      callee->getName());
}

static bool mayLeave(const Instruction &instruction) {
  return !isGuaranteedToTransferExecutionToSuccessor(&instruction) &&
         !drawsRandomNumber(instruction);
}

namespace {
class EffectScan {
public:
  EffectScan(const Body &body, Effects &effects)
      : body(body), evolution(body.evolution), effects(effects),
        function(*body.loop.getHeader()->getParent()),
        aliases(body.analyses.getResult<AAManager>(function)) {
    aliases.enableCrossIterationMode();
    for (BasicBlock *block : body.blocks)
      hasOwnScopes |= any_of(*block, IsaPred<NoAliasScopeDeclInst>);
  }

  void run() {
    Instructions accesses;
    Instruction *firstExit = nullptr;
    for (Instruction *each : body.instructions) {
      if (!firstExit && mayLeave(*each))
        firstExit = each;
      if (!each->mayReadOrWriteMemory())
        continue;
      for (Instruction *earlier : accesses)
        if (each->mayWriteToMemory() || earlier->mayWriteToMemory())
          relate(*earlier, *each);
      accesses.push_back(each);
    }
    if (firstExit)
      for (Instruction *each : body.instructions)
        if (!mayPass(*each, *firstExit))
          tie(*each, *firstExit);
  }

private:
  void tie(Instruction &a, Instruction &b) {
    effects.orders.append({{&a, &b}, {&b, &a}});
  }

  /// Whether `instruction` does no harm in iterations that are never reached.
  bool mayPass(Instruction &instruction, Instruction &exit) {
    if (isa<PHINode>(instruction) || instruction.isTerminator() ||
        callsAnyMarker(instruction))
      return !body.innerLoopOf(instruction);
    auto *load = dyn_cast<LoadInst>(&instruction);
    if (!load)
      return isSafeToSpeculativelyExecute(&instruction);
    if (body.innerLoopOf(*load))
      return false;
    auto &dominators = body.analyses.getResult<DominatorTreeAnalysis>(function);
    // LLVM does not ask whether the call might free the memory.
    if (isa<GlobalVariable, AllocaInst>(
            getUnderlyingObject(load->getPointerOperand())) &&
        isDereferenceableAndAlignedInLoop(
            load, &body.loop, evolution, dominators,
            &body.analyses.getResult<AssumptionAnalysis>(function)))
      return true;
    if (strideOf(body, *load).value_or(-1) < 0 ||
        !body.guardsOf(load->getParent()).empty() ||
        !dominators.dominates(load, &exit) ||
        load->getAlign().value() < uint64_t(sizeOf(*load)))
      return false;
    effects.pageBound.push_back(load);
    return true;
  }

  MemoryLocation everywhereOf(Instruction &access) const {
    AAMDNodes tags = access.getAAMetadata();
    // What an inlined function's `restrict` says holds only for one call.
    if (hasOwnScopes)
      tags.Scope = tags.NoAlias = nullptr;
    return MemoryLocation::getBeforeOrAfter(getLoadStorePointerOperand(&access),
                                            tags);
  }

  void relate(Instruction &first, Instruction &second) {
    bool firstIsPlain = isa<LoadInst, StoreInst>(first);
    bool secondIsPlain = isa<LoadInst, StoreInst>(second);
    if (firstIsPlain && secondIsPlain)
      return relatePlain(first, second);
    Instruction &other = firstIsPlain ? second : first;
    Instruction &plain = firstIsPlain ? first : second;
    if (firstIsPlain || secondIsPlain) {
      if (drawsRandomNumber(other))
        return;
      ModRefInfo touches = aliases.getModRefInfo(&other, everywhereOf(plain));
      if (isa<LoadInst>(plain) ? !isModSet(touches) : isNoModRef(touches))
        return;
    }
    tie(first, second);
  }

  void relatePlain(Instruction &first, Instruction &second) {
    if (aliases.alias(everywhereOf(first), everywhereOf(second)) ==
        AliasResult::NoAlias)
      return;
    const SCEV *a = evolution.getSCEV(getLoadStorePointerOperand(&first));
    const SCEV *b = evolution.getSCEV(getLoadStorePointerOperand(&second));
    if (a->getType() != b->getType())
      return tie(first, second);
    int64_t stride = strideOf(body, first).value_or(0);
    bool inStep = stride == strideOf(body, second) &&
                  sizeOf(first) == sizeOf(second) &&
                  std::abs(stride) >= sizeOf(first);
    if (evolution.getPointerBase(a) == evolution.getPointerBase(b))
      if (std::optional<APInt> distance =
              evolution.computeConstantDifference(a, b))
        return relateAtDistance(first, second, inStep ? std::abs(stride) : 0,
                                std::abs(distance->getSExtValue()));
    std::optional<Extent> ofFirst = extentOf(a, sizeOf(first));
    std::optional<Extent> ofSecond = extentOf(b, sizeOf(second));
    if (!ofFirst || !ofSecond)
      return tie(first, second);
    // Working in place is common. The other order would cost a stage.
    bool mayCoincide = inStep && isa<LoadInst>(first);
    if (mayCoincide)
      effects.orders.push_back({&first, &second});
    effects.overlaps.push_back(
        {&first, &second, *ofFirst, *ofSecond, mayCoincide});
  }

  /// `stride` is 0 unless both have one size and move in step.
  void relateAtDistance(Instruction &first, Instruction &second, int64_t stride,
                        int64_t distance) {
    int64_t size = std::max(sizeOf(first), sizeOf(second));
    if (stride != 0 && distance == 0)
      return effects.orders.push_back({&first, &second});
    bool areOtherFields =
        stride != 0
            ? distance % stride >= size && stride - distance % stride >= size
            : strideOf(body, first) == 0 && distance >= size;
    if (!areOtherFields)
      tie(first, second);
  }

  /// The least or the greatest value that `address` takes in the loop.
  const SCEV *boundOf(const SCEV *address, bool isGreatest) {
    if (evolution.isLoopInvariant(address, &body.loop))
      return address;
    const auto *moving = dyn_cast<SCEVAddRecExpr>(address);
    if (!moving || !moving->isAffine() ||
        !evolution.hasLoopInvariantBackedgeTakenCount(moving->getLoop()))
      return nullptr;
    const SCEV *step = moving->getStepRecurrence(evolution);
    const SCEV *count = evolution.getBackedgeTakenCount(moving->getLoop());
    const SCEV *travel = evolution.getMulExpr(
        step, evolution.getTruncateOrZeroExtend(count, step->getType()));
    const SCEV *start = boundOf(moving->getStart(), isGreatest);
    if (!start || !evolution.isLoopInvariant(travel, &body.loop))
      return nullptr;
    const SCEV *zero = evolution.getZero(step->getType());
    return evolution.getAddExpr(
        start, isGreatest ? evolution.getSMaxExpr(travel, zero)
                          : evolution.getSMinExpr(travel, zero));
  }

  std::optional<Extent> extentOf(const SCEV *address, int64_t size) {
    const SCEV *start = boundOf(address, false);
    const SCEV *last = boundOf(address, true);
    SCEVExpander expander(evolution, "");
    Instruction *before = body.loop.getLoopPreheader()->getTerminator();
    if (!start || !expander.isSafeToExpandAt(start, before) ||
        !expander.isSafeToExpandAt(last, before))
      return std::nullopt;
    return Extent{
        start,
        evolution.getAddExpr(
            last, evolution.getConstant(
                      evolution.getEffectiveSCEVType(last->getType()), size))};
  }

  const Body &body;
  ScalarEvolution &evolution;
  Effects &effects;
  Function &function;
  BatchAAResults aliases;
  bool hasOwnScopes = false;
};
} // namespace

Effects::Effects(const Body &body) { EffectScan(body, *this).run(); }
