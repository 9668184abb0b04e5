#include "driver/Remarks/LoopVerdicts.h"

#include "lowering/LLVM/FlushingSimd.h"
#include "lowering/LLVM/Marker.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace fmathc;
using Word = Finding::Word;
using enum remarks::Type;

static bool isFlushing(const Loop &loop, const FlushingSimd &simd) {
  return loop.isInnermost() && any_of(loop.blocks(), [&](BasicBlock *block) {
           return any_of(*block,
                         [&](Instruction &each) { return simd.forbids(each); });
         });
}

void LoopVerdicts::noteFlushing(Function &function, const FlushingSimd &simd) {
  if (function.hasOptNone() || !hasFeatures(function, Features::flushing_simd))
    return;
  Locator locator(function);
  for (Loop *loop : locator.loops.getLoopsInPreorder())
    if (isFlushing(*loop, simd))
      remarks.add(
          Finding{Missed, "fmath-vectorize", "", locator.spotOf(*loop)}
          << "loop not vectorized"
          << Advice{"FlushesSubnormals",
                    "this target's vector unit flushes subnormals to zero",
                    "use -fdenormal-fp-math=preserve-sign",
                    "floats below 1.2e-38 may become zero"});
}

void LoopVerdicts::noteSplit(Loop &loop, ArrayRef<Instruction *> calls,
                             unsigned width) {
  Locator locator(*calls.front()->getFunction());
  for (Instruction *call : calls)
    staged.push_back({.spot = locator.spotOf(*call),
                      .callee = calleeOfMarker(*call),
                      .lanes = width,
                      .loop = locator.spotOf(loop)});
}

/// LLVM removes the stages of a loop if it can tell that they never run.
void LoopVerdicts::reportStages(Copies &kernels) {
  placeStages(kernels);
  std::set<Instance> reported;
  for (const Copy &call : staged) {
    bool remains = any_of(kernels, [&](const Copy &copy) {
      return copy.lanes > 1 && instanceOf(copy.spot) == instanceOf(call.spot);
    });
    auto known = blocked.find(instanceOf(call.spot));
    if (remains && reported.insert(instanceOf(*call.loop)).second)
      remarks.add(Finding{Passed, "fmath-vectorize", "Staged", *call.loop}
                  << "math vectorized " << Word("Width", call.lanes)
                  << " wide, in blocks; the rest of the loop keeps its order");
    else if (!remains && known != blocked.end() && !known->second.obstacle)
      known->second.obstacle =
          Obstacle{{"ShortLoop", "the loop runs too few times for vectors to "
                                 "pay, or its arrays always overlap"}};
  }
}

/// A stage of one vector is no loop, and LLVM may hoist its call and erase the
/// line. The scalar fallback would then pass for the whole of that call.
void LoopVerdicts::placeStages(Copies &kernels) const {
  for (const Copy &call : staged) {
    auto isVectorOfCall = [&](const Copy &copy) {
      return copy.lanes > 1 && copy.callee == call.callee &&
             copy.spot.function == call.spot.function;
    };
    auto *lost = find_if(kernels, [&](const Copy &copy) {
      return isVectorOfCall(copy) && placeOf(copy.spot.location).line == 0;
    });
    if (lost != kernels.end() && none_of(kernels, [&](const Copy &copy) {
          return isVectorOfCall(copy) &&
                 instanceOf(copy.spot) == instanceOf(call.spot);
        }))
      lost->spot.location = call.spot.location;
  }
}

void LoopVerdicts::noteObstacles(Function &function, const FlushingSimd &simd,
                                 FunctionAnalysisManager &analyses) {
  if (function.hasOptNone())
    return;
  Locator locator(function);
  auto loopOf = [&](const Instruction *call) {
    return locator.loops.getLoopFor(call->getParent());
  };
  SmallVector<Instruction *> calls;
  for (Instruction &each : instructions(function))
    if (callsAnyMarker(each) && !each.getType()->isVectorTy() && loopOf(&each))
      calls.push_back(&each);
  if (calls.empty())
    return;
  for (auto [call, obstacle] : zip(calls, findObstacles(calls, analyses))) {
    if (lanesInRegister(*call, analyses) == 1)
      obstacle =
          Obstacle{{"NoVectorUnit", "this target has no vectors of its type"}};
    Loop &loop = *loopOf(call);
    Blocked why{locator.spotOf(loop), obstacle, isFlushing(loop, simd)};
    auto [known, isNew] =
        blocked.try_emplace(instanceOf(locator.spotOf(*call)), why);
    // The source's own loop has an end, and says more than a stage of its
    // split.
    if (!isNew && loop.getLocRange().getEnd() != loop.getStartLoc())
      known->second = why;
  }
}

void LoopVerdicts::explain(Finding &finding,
                           const std::optional<Obstacle> &obstacle) const {
  if (!obstacle ||
      (!given.vectorizes && obstacle->advice.name == "ShortLoop")) {
    finding << (given.vectorizes
                    ? Advice{"Declined",
                             "LLVM's vectorizer declined, for a reason that it "
                             "gives under the name loop-vectorize"}
                    : Advice{"VectorizerOff", "loops are not being vectorized",
                             given.optimizesFully ? "drop -fno-vectorize"
                                                  : "use -O2",
                             "larger code"});
    return;
  }
  Advice advice = obstacle->advice;
  if (advice.name == "MayAlias") {
    auto store = sites.stores.find(placeOf(obstacle->aliasedStore));
    advice.cure = "pass the array that is stored to as a restrict parameter "
                  "of the loop's function";
    if (store != sites.stores.end()) {
      advice.cure = "declare '" + store->second.name + "' restrict";
      finding.fixes = store->second.makeRestrict;
    }
  }
  if (auto loop = sites.loops.find(placeOf(finding.spot.location));
      !obstacle->pragma.empty() && loop != sites.loops.end())
    finding.fixes.push_back(clang::FixItHint::CreateInsertion(
        loop->second, ("_Pragma(\"" + obstacle->pragma + "\") ").str()));
  finding << advice;
}

void LoopVerdicts::reportScalarLoops(const Groups &emitted,
                                     const Groups &chosen) {
  struct Scalar {
    Blocked why;
    SetVector<StringRef> callees;
    bool isWideElsewhere = false;
  };
  std::map<Place, Scalar> loops;
  for (const auto &[key, group] : emitted) {
    if (!chosen.contains(key))
      continue;
    auto widest = widestOf(group.copies);
    for (const Copy *copy : widest) {
      if (copy->lanes > 1 || !copy->loop)
        continue;
      auto known = blocked.find(instanceOf(copy->spot));
      Blocked why = known == blocked.end()
                        ? Blocked{*copy->loop, std::nullopt, false}
                        : known->second;
      if (why.isFlushing)
        continue;
      Scalar &scalar =
          loops.try_emplace(placeOf(why.loop.location), Scalar{why, {}})
              .first->second;
      // One remark has one reason, and names only the calls that it holds for.
      auto nameOf = [](const Blocked &each) {
        return each.obstacle ? each.obstacle->advice.name : "";
      };
      if (nameOf(why) == nameOf(scalar.why))
        scalar.callees.insert(key.second);
      if (why.loop.function != scalar.why.loop.function)
        scalar.why.loop.absorb(why.loop);
      scalar.isWideElsewhere |=
          any_of(widest, [](const Copy *other) { return other->lanes > 1; });
    }
  }
  for (const Scalar &scalar : make_second_range(loops)) {
    Finding finding{Missed, "fmath-vectorize", "", scalar.why.loop};
    finding << "loop leaves " << Word("Callee", join(scalar.callees, ", "))
            << " scalar";
    if (scalar.isWideElsewhere)
      finding << " in '" << scalar.why.loop.function->getName() << "'";
    explain(finding, scalar.why.obstacle);
    remarks.add(std::move(finding));
  }
  staged.clear();
  blocked.clear();
}
