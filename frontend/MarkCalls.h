#ifndef FMATHC_FRONTEND_MARKCALLS_H
#define FMATHC_FRONTEND_MARKCALLS_H

#include "frontend/AstStage.h"
#include "frontend/MarkerCalls.h"

namespace fmathc {

class Pragmas;

/// Decides which math calls have a permission, and points those at a marker.
class CallMarker {
public:
  CallMarker(clang::ASTContext &context, const UlpOptions &options,
             const Pragmas &pragmas, std::vector<KeptCall> &keptCalls)
      : context(context), options(options), pragmas(pragmas),
        keptCalls(keptCalls), markers(context) {}

  void markCallsIn(clang::FunctionDecl &function);

  bool hasMarkedAny() const { return hasMarkedFits || markers.hasMadeAny(); }

private:
  class BodyScan;

  std::optional<double> permissionOf(const MathCall &call) const;

  clang::ASTContext &context;
  const UlpOptions &options;
  const Pragmas &pragmas;
  std::vector<KeptCall> &keptCalls;
  MarkerCalls markers;
  bool hasMarkedFits = false;
};

} // namespace fmathc

#endif // FMATHC_FRONTEND_MARKCALLS_H
