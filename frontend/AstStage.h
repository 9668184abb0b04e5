// The work on each function's AST, before Clang generates code for it.

#ifndef FMATHC_FRONTEND_ASTSTAGE_H
#define FMATHC_FRONTEND_ASTSTAGE_H

#include "frontend/Permission.h"

#include "clang/Basic/LangOptions.h"
#include "clang/Frontend/FrontendOptions.h"

namespace fmathc {

class CallSites;

/// Other languages than C compile as in Clang. LLVM IR counts as C.
bool isPlainC(const clang::LangOptions &language);

/// The other actions print or analyze the AST, and see it as it was written.
bool leadsToCode(clang::frontend::ActionKind action);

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
