// What remarks need to know of the source. The AST is gone when they are made.

#ifndef FMATHC_FRONTEND_CALLSITES_H
#define FMATHC_FRONTEND_CALLSITES_H

#include "frontend/Spellings.h"
#include "lowering/Advice.h"

#include "clang/Basic/Diagnostic.h"

#include <map>
#include <vector>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace fmathc {

struct MathCall;

/// As debug locations give it. They rewrite folders, so `file` has none.
struct Place {
  std::string file;
  unsigned line = 0, column = 0;

  auto operator<=>(const Place &) const = default;
};

using Fixes = llvm::SmallVector<clang::FixItHint, 0>;

/// A call to libm, as the user wrote it.
struct CallSite {
  std::string path, caller, callee;
  /// Its spelling is null if the function has no kernels.
  SpelledFunction function;
  /// Why it is not pointed at a marker.
  std::optional<Advice> kept;
  /// Why it is in double, though it takes and gives floats.
  std::optional<Advice> widened = std::nullopt;
  /// For `widened` if it is marked, and else for `kept`.
  Fixes fixes = {};
};

struct PointerParameter {
  std::string name;
  Fixes makeRestrict;
};

class CallSites {
public:
  void add(const clang::FunctionDecl &caller, const MathCall &call,
           std::optional<Advice> kept);

  /// Notes all else in `function`, after `add` and before calls are rewritten.
  void addRestOf(clang::FunctionDecl &function);

  /// Nothing is noted unless remarks are asked for.
  bool areWanted = false;
  bool hasColumns = true;

  /// A macro may put several calls in one place.
  std::multimap<Place, CallSite> calls;
  /// The assignments through a parameter that is not `restrict`.
  std::map<Place, PointerParameter> stores;
  std::map<Place, clang::SourceLocation> loops;

private:
  class Scan;
};

} // namespace fmathc

#endif // FMATHC_FRONTEND_CALLSITES_H
