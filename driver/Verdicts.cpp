#include "driver/Verdicts.h"

#include "lowering/LLVM/FlushingSimd.h"
#include "lowering/LLVM/InlineKernels.h"
#include "lowering/LLVM/Marker.h"
#include "lowering/LLVM/Target.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;
using namespace fmathc;
using Word = Finding::Word;

constexpr auto passed = Finding::Type::Passed;
constexpr auto missed = Finding::Type::Missed;

static bool has(const Function &function, Features features) {
  return bitEnumContainsAll(featuresOf(function), features);
}

/// ARMv7 has the type, but does its arithmetic one lane at a time.
static bool isDoubleOnNeon(const Instruction &call) {
  return call.getType()->getScalarType()->isDoubleTy() &&
         has(*call.getFunction(), Features::flushing_simd);
}

static unsigned lanesInRegister(Instruction &call,
                                FunctionAnalysisManager &analyses) {
  auto &costs = analyses.getResult<TargetIRAnalysis>(*call.getFunction());
  if (isDoubleOnNeon(call) ||
      costs.getNumberOfRegisters(costs.getRegisterClassForType(true)) == 0)
    return 1;
  return std::max<unsigned>(
      1, costs.getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector) /
             call.getType()->getScalarSizeInBits());
}

static bool isFlushing(const Loop &loop, const FlushingSimd &simd) {
  return loop.isInnermost() && any_of(loop.blocks(), [&](BasicBlock *block) {
           return any_of(*block,
                         [&](Instruction &each) { return simd.forbids(each); });
         });
}

Verdicts::Instance Verdicts::instanceOf(const Spot &spot) {
  return {spot.function,
          spot.location ? spot.location->getInlinedAt() : nullptr,
          placeOf(spot.location)};
}

void Verdicts::noteFunctions(const Module &module) {
  if (sites.areWanted)
    for (const Function &function : module)
      if (!function.isDeclaration())
        emittedFunctions.insert(function.getName());
}

void Verdicts::noteMlirPasses(mlir::MLIRContext &context) {
  if (sites.areWanted)
    listenTo(context, std::bind_front(&Verdicts::hear, this));
}

static void adviseFlags(Finding &finding, Verdicts::Given given) {
  bool lacksNoNaNs = finding.valueOf("Flags").contains("nnan");
  bool lacksNoZeros = finding.valueOf("Flags").contains("nsz");
  SmallVector<StringRef> options, costs;
  if (lacksNoNaNs) {
    options.push_back("-fno-honor-nans");
    costs.push_back("a NaN gives undefined results");
  }
  if (lacksNoZeros) {
    options.push_back("-fno-signed-zeros");
    costs.push_back("a zero may get either sign");
  }
  bool isTakenBack =
      (lacksNoNaNs && given.noNaNs) || (lacksNoZeros && given.noSignedZeros);
  finding.addCure(isTakenBack ? "the command line grants that, so move the "
                                "choice out of the precise code"
                              : "add " + join(options, " "),
                  join(costs, ", and "));
}

void Verdicts::hear(Finding finding) {
  if (finding.name == "Approximated")
    return choices.push_back(std::move(finding));
  if (finding.name == "MissingFlag")
    adviseFlags(finding, given);
  remarks.add(std::move(finding));
}

void Verdicts::noteFlushing(Function &function, const FlushingSimd &simd) {
  if (!sites.areWanted || function.hasOptNone() ||
      !has(function, Features::flushing_simd))
    return;
  Locator locator(function);
  for (Loop *loop : locator.loops.getLoopsInPreorder())
    if (isFlushing(*loop, simd))
      remarks.add(
          Finding{missed, "fmath-vectorize", "", locator.spotOf(*loop)}
          << "loop not vectorized"
          << Advice{"FlushesSubnormals",
                    "this target's vector unit flushes subnormals to zero",
                    "use -fdenormal-fp-math=preserve-sign",
                    "floats below 1.2e-38 may become zero"});
}

void Verdicts::noteSplit(Loop &loop, ArrayRef<Instruction *> calls,
                         unsigned width) {
  if (!sites.areWanted)
    return;
  Locator locator(*calls.front()->getFunction());
  for (Instruction *call : calls)
    staged.push_back({.spot = locator.spotOf(*call),
                      .callee = Marker::calledBy(*call)->function.name(),
                      .lanes = width,
                      .loop = locator.spotOf(loop)});
}

/// LLVM removes the stages of a loop if it can tell that they never run.
void Verdicts::reportStages(ArrayRef<Copy> kernels) {
  std::set<Instance> reported;
  for (const Copy &call : staged) {
    bool remains = any_of(kernels, [&](const Copy &copy) {
      return copy.lanes > 1 && instanceOf(copy.spot) == instanceOf(call.spot);
    });
    auto known = blocked.find(instanceOf(call.spot));
    if (remains && reported.insert(instanceOf(*call.loop)).second)
      remarks.add(Finding{passed, "fmath-vectorize", "Staged", *call.loop}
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
void Verdicts::placeStages(SmallVectorImpl<Copy> &kernels) const {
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

void Verdicts::noteObstacles(Function &function, const FlushingSimd &simd,
                             Analyses &analyses) {
  if (!sites.areWanted || function.hasOptNone())
    return;
  Locator locator(function);
  auto loopOf = [&](const Instruction *call) {
    return locator.loops.getLoopFor(call->getParent());
  };
  SmallVector<Instruction *> calls;
  for (Instruction &each : instructions(function))
    if (Marker::calledBy(each) && !each.getType()->isVectorTy() &&
        loopOf(&each))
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

/// The function that `instruction` calls in the object; empty if none.
static std::string libraryCallOf(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  if (callee && !callee->isIntrinsic())
    return callee->isDeclaration() ? callee->getName().str() : "";
  StringRef name =
      instruction.getOpcode() == Instruction::FRem ? "fmod"
      : callee
          ? Intrinsic::getBaseName(callee->getIntrinsicID()).rsplit('.').second
          : "";
  const Spelling *spelling = findSpelling(name);
  if (!spelling)
    return "";
  const Function &caller = *instruction.getFunction();
  bool roundsInLibm = caller.getParent()->getTargetTriple().isX86() &&
                      !has(caller, Features::rounding);
  if (spelling->first->isExact() && spelling->first->arity == 1 &&
      (!roundsInLibm || name == "sqrt" || name.ends_with("lrint")))
    return "";
  Type *type = instruction.getOperand(0)->getType()->getScalarType();
  return name.str() + (type->isDoubleTy()                  ? ""
                       : type->getScalarSizeInBits() <= 32 ? "f"
                                                           : "l");
}

/// 2 if `callee` is what the user wrote, 1 if it is that in another type.
static int likeness(const CallSite &site, StringRef callee) {
  if (site.callee == callee)
    return 2;
  const Spelling *spelling = site.function.spelling;
  std::optional<LibmFunction> function = LibmFunction::named(callee);
  if (!spelling || !function ||
      !is_contained({spelling->first, spelling->second}, function->math))
    return 0;
  return function->isFloat == site.function.isFloat ? 2 : 1;
}

/// The overloads of tgmath.h are not the user's code.
static const DILocation *outsideOverloads(const DILocation *location) {
  while (location && location->getInlinedAt() &&
         location->getScope()->getSubprogram()->getName().contains("__tg_"))
    location = location->getInlinedAt();
  return location;
}

static const DILocation *locationOf(const Place &place, const CallSite &site,
                                    const Function &function) {
  LLVMContext &context = function.getContext();
  DISubprogram *whole = function.getSubprogram();
  if (!whole)
    return nullptr;
  DIFile *file = sys::path::filename(whole->getFilename()) == place.file
                     ? whole->getFile()
                     : DIFile::get(context, site.path, "");
  return DILocation::get(context, place.line, place.column,
                         DILexicalBlockFile::get(context, whole, file, 0));
}

Verdicts::Groups Verdicts::group(ArrayRef<Copy> copies, bool areKept) const {
  Groups groups;
  auto add = [&](const Place &place, const CallSite *site, const Copy &copy) {
    Group &group = groups[{place, site ? site->callee : copy.callee}];
    if (group.copies.empty()) {
      group.site = site;
      group.spot = copy.spot;
      if (site && placeOf(copy.spot.location) != place)
        group.spot.location =
            locationOf(place, *site, *cast<Function>(copy.spot.function));
    } else {
      group.spot.absorb(copy.spot);
    }
    group.copies.push_back(copy);
  };

  SmallVector<const Copy *> strays;
  for (const Copy &copy : copies) {
    Place place = placeOf(outsideOverloads(copy.spot.location));
    // LLVM and the identities turn some functions into others.
    int best = !areKept || SpelledFunction::named(copy.callee) ? -1 : 0;
    const CallSite *found = nullptr;
    for (const auto &[_, site] : make_range(sites.calls.equal_range(place))) {
      if (site.kept.has_value() != areKept ||
          likeness(site, copy.callee) <= best)
        continue;
      best = likeness(site, copy.callee);
      found = &site;
    }
    bool isLost = place.line == 0 || (sites.hasColumns && place.column == 0);
    if (!found && isLost && !sites.calls.empty())
      strays.push_back(&copy);
    else if (found || !areKept)
      add(place, found, copy);
  }

  // A call that LLVM hoists or merges loses its place. It stands for the calls
  // to its function that have no other copy, in its own caller if there are
  // any.
  if (strays.empty())
    return groups;
  SmallVector<const std::pair<const Place, CallSite> *> orphans;
  for (const auto &entry : sites.calls)
    if (entry.second.kept.has_value() == areKept &&
        emittedFunctions.contains(entry.second.caller) &&
        !groups.contains({entry.first, entry.second.callee}))
      orphans.push_back(&entry);
  for (const Copy *copy : strays) {
    auto alike = filter_to_vector(orphans, [&](const auto *orphan) {
      return likeness(orphan->second, copy->callee) > 0;
    });
    auto own = filter_to_vector(alike, [&](const auto *orphan) {
      return orphan->second.caller == copy->spot.function->getName();
    });
    for (const auto *orphan : own.empty() ? alike : own)
      add(orphan->first, &orphan->second, *copy);
  }
  return groups;
}

static bool isSquareRoot(StringRef callee) {
  return is_contained({"sqrt", "sqrtf", "sqrtl"}, callee);
}

void Verdicts::reportKept(const Group &kept) {
  const CallSite &site = *kept.site;
  // The back end calls libm only for a negative argument.
  bool isRoot = isSquareRoot(kept.copies.front().callee);
  if (isRoot && kept.spot.loopDepth == 0)
    return;
  remarks.add(
      Finding{
          missed, "fmath-approx", "", kept.spot, site.callee, {}, site.fixes}
      << Word("Callee", site.callee)
      << (isRoot ? " keeps a libm call for errno, and so stays scalar"
                 : " stays a libm call")
      << *site.kept);
}

/// The widest copy of each instance. The others are remainders and fallbacks.
template <typename Copy, typename InstanceOf>
static auto widestOf(ArrayRef<Copy> copies, InstanceOf instanceOf) {
  SmallVector<const Copy *> widest;
  for (const Copy &copy : copies) {
    auto *known = find_if(widest, [&](const Copy *other) {
      return instanceOf(other->spot) == instanceOf(copy.spot);
    });
    if (known == widest.end())
      widest.push_back(&copy);
    else if (copy.lanes > (*known)->lanes)
      *known = &copy;
  }
  return widest;
}

void Verdicts::reportWidth(Finding &finding, const Group &emitted) {
  SetVector<std::string, SmallVector<std::string>, StringSet<>> details;
  unsigned least = ~0U, most = 1;
  for (const Copy *copy : widestOf(ArrayRef(emitted.copies), instanceOf)) {
    least = std::min(least, copy->lanes);
    most = std::max(most, copy->lanes);
    details.insert(
        (copy->lanes == 1 ? "scalar" : utostr(copy->lanes) + " wide") +
        " in '" + copy->spot.function->getName().str() + "'");
  }
  if (most == 1)
    finding << ", scalar";
  else
    finding << (least == most ? ", " : ", up to ") << Word("Width", most)
            << " lanes wide";
  if (least != most)
    remarks.add(Finding{Finding::Type::Analysis, "fmath-copies", "Copies",
                        finding.spot, finding.subject}
                << Word("Callee", finding.subject) << " is "
                << join(details, ", "));
}

void Verdicts::reportReplaced(const Group &chosen, const Group *emitted) {
  const Copy &first = chosen.copies.front();
  std::string callee = chosen.site ? chosen.site->callee : first.callee;
  double bound = 0;
  bool anyWhole = false, allFloat = true;
  SetVector<StringRef> cuts, uncut;
  for (const Copy &copy : chosen.copies) {
    double own = 0;
    copy.choice->valueOf("Bound").getAsDouble(own);
    bound = std::max(bound, own);
    bool isCut = !copy.choice->valueOf("Cut").empty();
    anyWhole |= !isCut;
    allFloat &= copy.choice->valueOf("Type") == "float";
    (isCut ? cuts : uncut).insert(copy.choice->valueOf("Range"));
  }
  bool isDouble = chosen.site ? !chosen.site->function.isFloat
                              : !LibmFunction::named(callee)->isFloat;

  Finding finding{passed, "fmath-approx", "Approximated", chosen.spot, callee};
  finding << Word("Callee", callee);
  if (chosen.site && likeness(*chosen.site, first.callee) == 0)
    finding << ", as " << first.callee << ",";
  if (bound == 0)
    finding << " replaced by exact inline code";
  else
    finding << (isDouble && allFloat
                    ? " on float data replaced by inline float code within "
                    : " replaced by inline code within ")
            << Word("Bound", formatUlp(bound)) << " ULP";
  if (!cuts.empty())
    finding << (anyWhole ? ", whole in some copies and in others" : ",")
            << " cut to the range " << Word("Range", join(cuts, " and "));
  else if (!uncut.contains(""))
    finding << ", with nothing to cut in the range "
            << Word("Range", join(uncut, " and "));
  if (emitted) {
    reportWidth(finding, *emitted);
    reportSlower(chosen, *emitted);
  } else {
    finding << ", merged with other code";
  }
  remarks.add(std::move(finding));
}

static bool isBaseline(const Function &function) {
  return is_contained(
             {"x86-64", "x86-64-v2"},
             function.getFnAttribute("target-cpu").getValueAsString()) &&
         !has(function, Features::avx2) &&
         // The fallback among several versions is meant for old processors.
         !function.getName().contains(".default");
}

/// What makes a replaced call slower than it could be.
void Verdicts::reportSlower(const Group &chosen, const Group &emitted) {
  std::string callee =
      chosen.site ? chosen.site->callee : chosen.copies.front().callee;
  auto miss = [&](StringRef pass) {
    Finding finding{missed, pass.str(), "", chosen.spot, callee};
    finding << Word("Callee", callee);
    return finding;
  };
  bool isWidened = chosen.site && chosen.site->widened &&
                   chosen.copies.front().choice->valueOf("Bound") != "" &&
                   any_of(emitted.copies, std::mem_fn(&Copy::isDouble));
  if (isWidened) {
    Finding finding = miss("fmath-narrow");
    finding.fixes = chosen.site->fixes;
    remarks.add(finding << " is computed in double" << *chosen.site->widened);
  }

  // The rest is worth a line only where the math is in vectors.
  const Copy &widest = *max_element(
      emitted.copies, [](auto &a, auto &b) { return a.lanes < b.lanes; });
  if (widest.lanes == 1)
    return;
  if (!hasAdvisedTarget && isBaseline(*cast<Function>(widest.spot.function))) {
    hasAdvisedTarget = true;
    remarks.add(miss("fmath-target")
                << " and the other math of this file get 128-bit vectors"
                << Advice{"Baseline", "the target is a baseline x86-64",
                          "use -march=x86-64-v3",
                          "the program needs AVX2 and FMA, and fused "
                          "operations change last bits"});
  }
  StringRef domain = chosen.copies.front().choice->valueOf("Domain");
  if (!isWidened && all_of(chosen.copies, [](const Copy &copy) {
        return !copy.choice->valueOf("Domain").empty();
      }))
    remarks.add(miss("fmath-range")
                << " takes the kernel for all inputs"
                << Advice{"UnknownRange",
                          "its argument is not known to lie in " + domain.str(),
                          "if it does, state its range with FMATH_RANGE",
                          "undefined behaviour outside that range"});
}

void Verdicts::explain(Finding &finding,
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

void Verdicts::reportScalarLoops(const Groups &emitted, const Groups &chosen) {
  struct Scalar {
    Blocked why;
    SetVector<StringRef> callees;
    bool isWideElsewhere = false;
  };
  std::map<Place, Scalar> loops;
  for (const auto &[key, group] : emitted) {
    if (!chosen.contains(key))
      continue;
    auto widest = widestOf(ArrayRef(group.copies), instanceOf);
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
    Finding finding{missed, "fmath-vectorize", "", scalar.why.loop};
    finding << "loop leaves " << Word("Callee", join(scalar.callees, ", "))
            << " scalar";
    if (scalar.isWideElsewhere)
      finding << " in '" << scalar.why.loop.function->getName() << "'";
    explain(finding, scalar.why.obstacle);
    remarks.add(std::move(finding));
  }
}

void Verdicts::report(Module &module, Analyses &analyses,
                      function_ref<mlir::MLIRContext &()> context) {
  if (!sites.areWanted)
    return;
  SmallVector<Copy, 0> chosen, kernels, roots, calls;
  for (const Finding &choice : choices)
    if (choice.spot.function)
      chosen.push_back({choice.spot, choice.valueOf("Callee").str(), &choice});
  SmallPtrSet<Function *, 16> hasMarkers(from_range, callersOfMarkers(module));
  for (Function &function : module) {
    if (function.isDeclaration() ||
        (sites.calls.empty() && !hasMarkers.contains(&function)))
      continue;
    Locator locator(function);
    DenseMap<const Instruction *, unsigned> lanes;
    if (hasMarkers.contains(&function))
      lanes = lanesOfKernels(function,
                             describeTarget(function, analyses, context()));
    for (Instruction &each : instructions(function)) {
      std::optional<Marker> marker = Marker::calledBy(each);
      auto *native = dyn_cast<IntrinsicInst>(&each);
      if (!marker && !(native && native->getIntrinsicID() == Intrinsic::sqrt)) {
        if (std::string callee = libraryCallOf(each); !callee.empty())
          calls.push_back({locator.spotOf(each), callee});
        continue;
      }
      Copy copy{locator.spotOf(each), ""};
      copy.isDouble = each.getType()->getScalarType()->isDoubleTy();
      copy.callee = marker          ? marker->function.name()
                    : copy.isDouble ? "sqrt"
                                    : "sqrtf";
      if (auto *vector = dyn_cast<FixedVectorType>(each.getType()))
        copy.lanes = std::min(lanes.lookup_or(&each, vector->getNumElements()),
                              lanesInRegister(each, analyses));
      if (Loop *loop = locator.loops.getLoopFor(each.getParent()))
        copy.loop = locator.spotOf(*loop);
      (marker ? kernels : roots).push_back(std::move(copy));
    }
  }

  for (const auto &[key, kept] : group(calls, /*areKept=*/true))
    reportKept(kept);
  Groups replaced = group(chosen, false);
  placeStages(kernels);
  reportStages(kernels);
  Groups emitted = group(kernels, false);
  for (const auto &[key, each] : replaced) {
    auto found = emitted.find(key);
    reportReplaced(each, found == emitted.end() ? nullptr : &found->second);
  }
  for (const auto &[key, root] : group(roots, false)) {
    if (!root.site || !isSquareRoot(key.second) || root.spot.loopDepth == 0)
      continue;
    Finding finding{passed, "fmath-approx", "Inline", root.spot, key.second};
    finding << Word("Callee", key.second) << " computed inline, without errno";
    reportWidth(finding, root);
    remarks.add(std::move(finding));
  }
  reportScalarLoops(emitted, replaced);
  remarks.emit();
  choices.clear();
  staged.clear();
  blocked.clear();
}
