// The work on each function's AST, before Clang generates code for it.

#ifndef FMATHC_FRONTEND_ASTSTAGE_H
#define FMATHC_FRONTEND_ASTSTAGE_H

#include "frontend/Permission.h"

namespace fmathc {

class CallSites;

/// Adds the stage to the compiler invocations that run while it lives.
class AstStage {
public:
  AstStage(const UlpOptions &options, CallSites &sites);
  AstStage(const AstStage &) = delete;
  AstStage &operator=(const AstStage &) = delete;
  ~AstStage();

  const UlpOptions &options;
  CallSites &sites;
};

} // namespace fmathc

#endif // FMATHC_FRONTEND_ASTSTAGE_H
