// Matches the copies in the IR with the calls in the source.

#ifndef FMATHC_DRIVER_REMARKS_GROUPS_H
#define FMATHC_DRIVER_REMARKS_GROUPS_H

#include "driver/Remarks/Copies.h"

#include "llvm/ADT/StringSet.h"

#include <set>

namespace fmathc {

/// All copies of one call or fit.
struct Group {
  /// Null if the source is not at hand, or shows no call there.
  const CallSite *site = nullptr;
  Spot spot = {};
  Copies copies;
};
/// By place and callee.
using Groups = std::map<std::pair<Place, std::string>, Group>;

/// 2 if `callee` is what the user wrote, 1 if it is that in another type.
int likeness(const CallSite &site, llvm::StringRef callee);

class Grouper {
public:
  explicit Grouper(const CallSites &sites) : sites(sites) {}

  void noteFunctions(const llvm::Module &module);
  /// A fit has taken the place of this instruction.
  void noteFitted(const llvm::Instruction &member);

  /// `areKept` says that the copies are calls to libm.
  Groups group(llvm::ArrayRef<Copy> copies, bool areKept) const;

private:
  const CallSite *siteOf(const Copy &copy, const Place &place,
                         bool areKept) const;
  void adopt(llvm::ArrayRef<const Copy *> strays, bool areKept,
             Groups &groups) const;

  const CallSites &sites;
  /// Clang emits no code for a static function that nothing uses.
  llvm::StringSet<> emittedFunctions;
  std::set<Place> fitted;
};

} // namespace fmathc

#endif // FMATHC_DRIVER_REMARKS_GROUPS_H
