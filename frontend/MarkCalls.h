#ifndef FMATHC_FRONTEND_MARKCALLS_H
#define FMATHC_FRONTEND_MARKCALLS_H

#include "frontend/CallSites.h"
#include "frontend/MarkerCalls.h"
#include "frontend/Permission.h"

namespace fmathc {

class Pragmas;

/// Decides which math calls have a permission, and points those at a marker.
class CallMarker {
public:
  CallMarker(clang::ASTContext &context, const UlpOptions &options,
             const Pragmas &pragmas, CallSites &sites)
      : context(context), options(options), pragmas(pragmas), sites(sites),
        markers(context) {}

  void markCallsIn(clang::FunctionDecl &function);

  bool hasMarkedAny() const { return hasMarkedFits || markers.hasMadeAny(); }

  /// Hears of each call that has a permission, before it is marked. The last
  /// argument is why it will not be, or empty.
  std::function<void(const MathCall &, double, llvm::StringRef)> listener;

private:
  class BodyScan;

  std::optional<double> permissionOf(const MathCall &call) const;
  Advice adviseOnPermission(const MathCall &call) const;

  clang::ASTContext &context;
  const UlpOptions &options;
  const Pragmas &pragmas;
  CallSites &sites;
  MarkerCalls markers;
  bool hasMarkedFits = false;
};

} // namespace fmathc

#endif // FMATHC_FRONTEND_MARKCALLS_H
