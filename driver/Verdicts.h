// Follows each math call of the source through the pipeline, and says at the
// end what became of it. Only then is it known which calls are left, and how
// wide they are.

#ifndef FMATHC_DRIVER_VERDICTS_H
#define FMATHC_DRIVER_VERDICTS_H

#include "driver/Remarks.h"
#include "lowering/Loops/Obstacles.h"

#include "llvm/ADT/StringSet.h"

namespace fmathc {

class FlushingSimd;

class Verdicts {
public:
  /// What the command line has already, and so must not be advised.
  struct Given {
    bool optimizesFully, vectorizes, noNaNs, noSignedZeros;
  };
  using Analyses = llvm::FunctionAnalysisManager;

  Verdicts(const CallSites &sites, Given given,
           clang::DiagnosticsEngine &diagnostics)
      : sites(sites), given(given), remarks(diagnostics) {}

  // The pipeline calls these in this order. None of them changes the IR, and
  // none does anything unless remarks are asked for.
  void noteFunctions(const llvm::Module &module);
  void noteMlirPasses(mlir::MLIRContext &context);
  void noteFlushing(llvm::Function &function, const FlushingSimd &simd);
  void noteSplit(llvm::Loop &loop, llvm::ArrayRef<llvm::Instruction *> calls,
                 unsigned width);
  void noteObstacles(llvm::Function &function, const FlushingSimd &simd,
                     Analyses &analyses);
  void report(llvm::Module &module, Analyses &analyses,
              llvm::function_ref<mlir::MLIRContext &()> context);

private:
  /// One of the instructions that a call has become.
  struct Copy {
    Spot spot;
    std::string callee;
    /// For a marker, the remark with which fmath-approx chose its kernel.
    const Finding *choice = nullptr;
    unsigned lanes = 1;
    bool isDouble = false;
    std::optional<Spot> loop = std::nullopt;
  };
  struct Group {
    /// Null if the source is not at hand, or shows no call there.
    const CallSite *site = nullptr;
    Spot spot = {};
    llvm::SmallVector<Copy, 0> copies;
  };
  using Groups = std::map<std::pair<Place, std::string>, Group>;
  /// A call in one of the functions that it was inlined into.
  using Instance = std::tuple<const llvm::Value *, const void *, Place>;
  struct Blocked {
    Spot loop;
    std::optional<Obstacle> obstacle;
    bool isFlushing;
  };

  static Instance instanceOf(const Spot &spot);
  Groups group(llvm::ArrayRef<Copy> copies, bool areKept) const;

  void placeStages(llvm::SmallVectorImpl<Copy> &kernels) const;

  void hear(Finding finding);
  void reportKept(const Group &kept);
  void reportReplaced(const Group &chosen, const Group *emitted);
  void reportWidth(Finding &passed, const Group &emitted);
  void reportSlower(const Group &chosen, const Group &emitted);
  void reportStages(llvm::ArrayRef<Copy> kernels);
  void reportScalarLoops(const Groups &emitted, const Groups &chosen);
  void explain(Finding &missed, const std::optional<Obstacle> &obstacle) const;

  const CallSites &sites;
  Given given;
  Remarks remarks;
  /// Clang emits no code for a static function that nothing uses.
  llvm::StringSet<> emittedFunctions;
  std::vector<Finding> choices;
  /// The calls that went into the vector stages of split loops.
  std::vector<Copy> staged;
  std::map<Instance, Blocked> blocked;
  bool hasAdvisedTarget = false;
};

} // namespace fmathc

#endif // FMATHC_DRIVER_VERDICTS_H
