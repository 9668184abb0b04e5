#include "lowering/Analysis/RangeAnalysis.h"
#include "lowering/Transforms/Passes.h"
#include "lowering/Transforms/Rewriting.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"

namespace fmathc {
#define GEN_PASS_DEF_DROPERRNOPASS
#include "lowering/Transforms/Passes.h.inc"
} // namespace fmathc

using namespace mlir;
using namespace fmathc;

namespace {
struct DropErrnoPass : fmathc::impl::DropErrnoPassBase<DropErrnoPass> {
  void runOnOperation() override {
    for (auto root : getOperation().getOps<math::SqrtOp>()) {
      if (!maySetErrno(root))
        continue;
      Range range = getAnalysis<RangeAnalysis>().at(root->getOpOperand(0));
      if (!range.isFloat() || range.isEmpty() || range.floats().lowest() < 0)
        continue;
      remark::passed(root.getLoc(), remarkOf("fmath-range", "NoErrno"))
          << "square root cannot set errno: its argument lies in "
          << remark::metric("Range", range.floats().describe());
      setMaySetErrno(root, false);
    }
    markAllAnalysesPreserved();
  }
};
} // namespace
