// Source to source, for one translation unit.

#ifndef FMATHC_FRONTEND_REWRITE_REWRITEACTION_H
#define FMATHC_FRONTEND_REWRITE_REWRITEACTION_H

#include "frontend/Permission.h"

#include <memory>
#include <vector>

namespace clang {
class FrontendAction;
} // namespace clang

namespace fmathc {

struct Rewritten {
  /// The main file; empty for another language than C.
  std::optional<std::string> text;
  /// The absolute paths of all that it includes.
  std::vector<std::string> includes;
};

std::unique_ptr<clang::FrontendAction>
createRewriteAction(const UlpOptions &options, bool isReproducible,
                    Rewritten &result);

} // namespace fmathc

#endif // FMATHC_FRONTEND_REWRITE_REWRITEACTION_H
