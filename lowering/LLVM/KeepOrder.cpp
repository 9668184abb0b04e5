#include "lowering/LLVM/KeepOrder.h"

#include "llvm/IR/Module.h"

using namespace llvm;
using namespace fmathc;

void KeepOrder::add(Function &function) {
  if (!function.getParent()->getTargetTriple().isX86())
    return;
  units.insert(("function (" + function.getName() + ")").str());
  LLVMContext &context = function.getContext();
  if (!context.getOptPassGate().isEnabled())
    context.setOptPassGate(*this);
}

bool KeepOrder::shouldRunPass(StringRef pass, StringRef unit) const {
  return pass != "machine-scheduler" || !units.contains(unit);
}
