// Which loops were split, and why the math of others stays scalar.

#ifndef FMATHC_DRIVER_REMARKS_LOOPVERDICTS_H
#define FMATHC_DRIVER_REMARKS_LOOPVERDICTS_H

#include "driver/Remarks/Groups.h"
#include "lowering/Loops/Obstacles.h"

namespace fmathc {

class FlushingSimd;

class LoopVerdicts {
public:
  LoopVerdicts(const CallSites &sites, Given given, Remarks &remarks)
      : sites(sites), given(given), remarks(remarks) {}

  void noteFlushing(llvm::Function &function, const FlushingSimd &simd);
  void noteSplit(llvm::Loop &loop, llvm::ArrayRef<llvm::Instruction *> calls,
                 unsigned width);
  void noteObstacles(llvm::Function &function, const FlushingSimd &simd,
                     llvm::FunctionAnalysisManager &analyses);

  /// It gives some of `kernels` their lost places back.
  void reportStages(Copies &kernels);
  void reportScalarLoops(const Groups &emitted, const Groups &chosen);

private:
  struct Blocked {
    Spot loop;
    std::optional<Obstacle> obstacle;
    bool isFlushing;
  };

  void placeStages(Copies &kernels) const;
  void explain(Finding &finding, const std::optional<Obstacle> &obstacle) const;

  const CallSites &sites;
  Given given;
  Remarks &remarks;
  /// The calls that went into the vector stages of split loops.
  Copies staged;
  std::map<Instance, Blocked> blocked;
};

} // namespace fmathc

#endif // FMATHC_DRIVER_REMARKS_LOOPVERDICTS_H
