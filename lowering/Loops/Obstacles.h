// Why a math call in a loop would stay scalar.

#ifndef FMATHC_LOWERING_LOOPS_OBSTACLES_H
#define FMATHC_LOWERING_LOOPS_OBSTACLES_H

#include "lowering/Advice.h"

#include "llvm/IR/PassManager.h"

namespace llvm {
class DILocation;
class Instruction;
} // namespace llvm

namespace fmathc {

struct Obstacle {
  Advice advice;
  /// The store that `restrict` would set apart. The cure depends on how the
  /// source declares its pointer, and is left to the caller.
  const llvm::DILocation *aliasedStore = nullptr;
  /// What the cure puts before the loop.
  llvm::StringRef pragma = "";
};

/// For each of `calls`, which are in loops of one function, the obstacle if one
/// is found. The function and its cached analyses stay as they are.
llvm::SmallVector<std::optional<Obstacle>, 0>
findObstacles(llvm::ArrayRef<llvm::Instruction *> calls,
              llvm::FunctionAnalysisManager &analyses);

} // namespace fmathc

#endif // FMATHC_LOWERING_LOOPS_OBSTACLES_H
