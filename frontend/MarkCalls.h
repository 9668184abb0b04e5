#ifndef FMATHC_FRONTEND_MARKCALLS_H
#define FMATHC_FRONTEND_MARKCALLS_H

#include "frontend/AstStage.h"

#include "llvm/ADT/StringMap.h"

namespace clang {
class ASTContext;
class CallExpr;
class FunctionDecl;
} // namespace clang

namespace fmathc {

class Pragmas;
struct Marker;

/// Decides which math calls have a permission, and points those at a marker.
class CallMarker {
public:
  CallMarker(clang::ASTContext &context, const UlpOptions &options,
             const Pragmas &pragmas, std::vector<KeptCall> &keptCalls)
      : context(context), options(options), pragmas(pragmas),
        keptCalls(keptCalls) {}

  void markCallsIn(clang::FunctionDecl &function);

  bool hasMarkedAny() const { return !markers.empty(); }

private:
  struct MathCall;
  class BodyScan;

  std::optional<double> permissionOf(const MathCall &call) const;
  void retarget(clang::CallExpr &call, const Marker &marker);

  clang::ASTContext &context;
  const UlpOptions &options;
  const Pragmas &pragmas;
  std::vector<KeptCall> &keptCalls;
  llvm::StringMap<clang::FunctionDecl *> markers;
};

} // namespace fmathc

#endif // FMATHC_FRONTEND_MARKCALLS_H
