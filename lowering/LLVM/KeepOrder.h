#ifndef FMATHC_LOWERING_LLVM_KEEPORDER_H
#define FMATHC_LOWERING_LLVM_KEEPORDER_H

#include "llvm/ADT/StringSet.h"
#include "llvm/IR/OptBisect.h"

namespace llvm {
class Function;
} // namespace llvm

namespace fmathc {

/// Keeps the back end's scheduler off some functions. On x86 it would put the
/// vectors in flight one after the other, too far apart for a core to overlap.
class KeepOrder : public llvm::OptPassGate {
public:
  /// Holds while this lives, unless -opt-bisect-limit has the gate.
  void add(llvm::Function &function);

private:
  bool isEnabled() const override { return true; }
  bool shouldRunPass(llvm::StringRef pass, llvm::StringRef unit) const override;

  llvm::StringSet<> units;
};

} // namespace fmathc

#endif // FMATHC_LOWERING_LLVM_KEEPORDER_H
