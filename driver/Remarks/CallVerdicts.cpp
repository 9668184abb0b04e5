#include "driver/Remarks/CallVerdicts.h"

#include "lowering/MathFunctions.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace fmathc;
using Word = Finding::Word;
using enum remarks::Type;

static bool isSquareRoot(StringRef callee) {
  return is_contained({"sqrt", "sqrtf", "sqrtl"}, callee);
}

void CallVerdicts::reportKept(const Group &kept) {
  const CallSite &site = *kept.site;
  // The back end calls libm only for a negative argument.
  bool isRoot = isSquareRoot(kept.copies.front().callee);
  if (isRoot && kept.spot.loopDepth == 0)
    return;
  remarks.add(
      Finding{
          Missed, "fmath-approx", "", kept.spot, site.callee, {}, site.fixes}
      << Word("Callee", site.callee)
      << (isRoot ? " keeps a libm call for errno, and so stays scalar"
                 : " stays a libm call")
      << *site.kept);
}

void CallVerdicts::addWidth(Finding &finding, const Group *emitted) {
  if (!emitted) {
    finding << ", merged with other code";
    return;
  }
  SetVector<std::string, SmallVector<std::string>, StringSet<>> details;
  unsigned least = ~0U, most = 1;
  for (const Copy *copy : widestOf(emitted->copies)) {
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
    remarks.add(Finding{Analysis, "fmath-copies", "Copies", finding.spot,
                        finding.subject}
                << Word("Callee", finding.subject) << " is "
                << join(details, ", "));
}

void CallVerdicts::reportReplaced(const Group &chosen, const Group *emitted) {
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

  Finding finding{Passed, "fmath-approx", "Approximated", chosen.spot, callee};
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
  addWidth(finding, emitted);
  if (emitted)
    reportSlower(chosen, *emitted);
  remarks.add(std::move(finding));
}

void CallVerdicts::reportRoot(const Group &root) {
  if (!root.site || !isSquareRoot(root.site->callee) ||
      root.spot.loopDepth == 0)
    return;
  Finding finding{Passed, "fmath-approx", "Inline", root.spot,
                  root.site->callee};
  finding << Word("Callee", root.site->callee)
          << " computed inline, without errno";
  addWidth(finding, &root);
  remarks.add(std::move(finding));
}

void CallVerdicts::reportFitted(const Group &chosen, const Group *emitted) {
  Finding width = *chosen.copies.front().choice;
  width.words.clear();
  addWidth(width, emitted);
  // Copies with other ranges have other fits.
  for (const Copy &copy : chosen.copies) {
    Finding finding = *copy.choice;
    append_range(finding.words, width.words);
    remarks.add(std::move(finding));
  }
}

static bool isBaseline(const Function &function) {
  return is_contained(
             {"x86-64", "x86-64-v2"},
             function.getFnAttribute("target-cpu").getValueAsString()) &&
         !hasFeatures(function, Features::avx2) &&
         // The fallback among several versions is meant for old processors.
         !function.getName().contains(".default");
}

/// What makes a replaced call slower than it could be.
void CallVerdicts::reportSlower(const Group &chosen, const Group &emitted) {
  std::string callee =
      chosen.site ? chosen.site->callee : chosen.copies.front().callee;
  auto miss = [&](StringRef pass) {
    Finding finding{Missed, pass.str(), "", chosen.spot, callee};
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
