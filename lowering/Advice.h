#ifndef FMATHC_LOWERING_ADVICE_H
#define FMATHC_LOWERING_ADVICE_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace fmathc {

/// Why something was missed, and the smallest change that would do it.
/// docs/remarks.md lists them all.
struct Advice {
  /// The remark's name in an optimization record.
  llvm::StringRef name;
  std::string reason;
  /// Empty if there is none.
  std::string cure = "";
  /// What the cure gives up in accuracy or semantics.
  std::string cost = "";
};

} // namespace fmathc

#endif // FMATHC_LOWERING_ADVICE_H
