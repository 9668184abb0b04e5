#include "driver/Remarks/Groups.h"

#include "lowering/MathFunctions.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace fmathc;

int fmathc::likeness(const CallSite &site, StringRef callee) {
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

void Grouper::noteFunctions(const Module &module) {
  for (const Function &function : module)
    if (!function.isDeclaration())
      emittedFunctions.insert(function.getName());
}

void Grouper::noteFitted(const Instruction &member) {
  fitted.insert(placeOf(outsideOverloads(member.getDebugLoc())));
}

static void add(Groups &groups, const Place &place, const CallSite *site,
                const Copy &copy) {
  Group &group = groups[{place, site ? site->callee : copy.callee}];
  if (group.copies.empty()) {
    group.site = site;
    group.spot = copy.spot;
    if (site && placeOf(copy.spot.location) != place)
      group.spot.location =
          locationOf(place, *site, *cast<Function>(copy.spot.function));
  } else if (copy.callee == group.copies.front().callee) {
    // The second result of a sincos does not make it run twice.
    group.spot.absorb(copy.spot);
  }
  group.copies.push_back(copy);
}

const CallSite *Grouper::siteOf(const Copy &copy, const Place &place,
                                bool areKept) const {
  if (copy.callee == fittedExpression)
    return nullptr;
  // LLVM and the identities turn some functions into others.
  int best = !areKept || SpelledFunction::named(copy.callee) ? -1 : 0;
  const CallSite *found = nullptr;
  for (const auto &[_, site] : make_range(sites.calls.equal_range(place))) {
    if (site.kept.has_value() != areKept || likeness(site, copy.callee) <= best)
      continue;
    best = likeness(site, copy.callee);
    found = &site;
  }
  return found;
}

/// A call that LLVM hoists or merges loses its place. It stands for the calls
/// to its function that have no other copy, in its own caller if there are any.
void Grouper::adopt(ArrayRef<const Copy *> strays, bool areKept,
                    Groups &groups) const {
  SmallVector<const std::pair<const Place, CallSite> *> orphans;
  for (const auto &entry : sites.calls)
    if (entry.second.kept.has_value() == areKept &&
        emittedFunctions.contains(entry.second.caller) &&
        !fitted.contains(entry.first) &&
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
      add(groups, orphan->first, &orphan->second, *copy);
  }
}

Groups Grouper::group(ArrayRef<Copy> copies, bool areKept) const {
  Groups groups;
  SmallVector<const Copy *> strays;
  for (const Copy &copy : copies) {
    Place place = placeOf(outsideOverloads(copy.spot.location));
    const CallSite *found = siteOf(copy, place, areKept);
    bool isLost = place.line == 0 || (sites.hasColumns && place.column == 0);
    if (!found && isLost && !sites.calls.empty() &&
        copy.callee != fittedExpression)
      strays.push_back(&copy);
    else if (found || !areKept)
      add(groups, place, found, copy);
  }
  if (!strays.empty())
    adopt(strays, areKept, groups);
  return groups;
}
