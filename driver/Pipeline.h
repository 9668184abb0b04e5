// Everything that fmathc adds to LLVM's optimization pipeline, in order.

#ifndef FMATHC_DRIVER_PIPELINE_H
#define FMATHC_DRIVER_PIPELINE_H

#include "driver/Options.h"
#include "lowering/LLVM/FittedCalls.h"
#include "lowering/LLVM/FlushingSimd.h"
#include "lowering/LLVM/KeepOrder.h"

#include "llvm/IR/PassManager.h"

namespace llvm {
class PassBuilder;
} // namespace llvm
namespace mlir {
class MLIRContext;
class ModuleOp;
} // namespace mlir

namespace fmathc {

class Verdicts;

class Pipeline {
public:
  struct Settings {
    Emit emit;
    bool vectorizes;
    bool keepsSubnormals;
    bool isReproducible;
    /// In a way that rules out fitting.
    bool isInstrumented;
  };

  /// `verdicts` is null unless remarks are asked for.
  Pipeline(Settings settings, Verdicts *verdicts);
  ~Pipeline();

  void addTo(llvm::PassBuilder &builder);

  /// What --emit asked for, once the pipeline has run.
  const std::string &emittedMlir() const { return emitted; }

private:
  using Analyses = llvm::FunctionAnalysisManager;

  // Each step returns whether it changed the module.
  bool prepare(bool optimizes, llvm::Module &module, Analyses &analyses);
  bool fit(llvm::Module &module, Analyses &analyses);
  bool transformInMlir(bool optimizes, llvm::Module &module,
                       Analyses &analyses);
  bool offerVectors(llvm::Module &module, Analyses &analyses);
  bool finish(llvm::Module &module, Analyses &analyses);

  void print(mlir::ModuleOp raised);

  /// Made on first use, so that a file without math pays nothing for MLIR.
  mlir::MLIRContext &context();

  Settings settings;
  FlushingSimd simd;
  KeepOrder order;
  FittedCalls fitted;
  Verdicts *verdicts;
  std::string emitted;
  std::unique_ptr<mlir::MLIRContext> lazyContext;
};

} // namespace fmathc

#endif // FMATHC_DRIVER_PIPELINE_H
