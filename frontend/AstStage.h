// The work on each function's AST, before Clang generates code for it.

#ifndef FMATHC_FRONTEND_ASTSTAGE_H
#define FMATHC_FRONTEND_ASTSTAGE_H

#include "frontend/Permission.h"

#include <vector>

namespace fmathc {

/// A math call that had a permission and stays a libm call all the same.
struct KeptCall {
  std::string caller;
  unsigned line, column;
  std::string callee, reason;
};

/// Adds the stage to the compiler invocations that run while it lives.
class AstStage {
public:
  explicit AstStage(const UlpOptions &options);
  AstStage(const AstStage &) = delete;
  AstStage &operator=(const AstStage &) = delete;
  ~AstStage();

  const UlpOptions &options;
  std::vector<KeptCall> keptCalls;
};

} // namespace fmathc

#endif // FMATHC_FRONTEND_ASTSTAGE_H
