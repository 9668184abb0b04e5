#ifndef FMATHC_LOWERING_TRANSFORMS_APPLYLOCALLY_H
#define FMATHC_LOWERING_TRANSFORMS_APPLYLOCALLY_H

#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace fmathc {

/// Applies `patterns` and nothing else. MLIR's folds and its merging of blocks
/// stay off: each change is an edit to the user's function, and costs the
/// promise of Clang's own object.
inline void applyLocally(mlir::Operation *root,
                         mlir::RewritePatternSet &&patterns) {
  auto config = mlir::GreedyRewriteConfig()
                    .setUseTopDownTraversal()
                    .enableFolding(false)
                    .enableConstantCSE(false)
                    .setRegionSimplificationLevel(
                        mlir::GreedySimplifyRegionLevel::Disabled);
  // Stopping before the fixed point only leaves a rewrite undone.
  (void)mlir::applyPatternsGreedily(root, std::move(patterns), config);
}

} // namespace fmathc

#endif // FMATHC_LOWERING_TRANSFORMS_APPLYLOCALLY_H
