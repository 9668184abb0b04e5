#include "lowering/Analysis/RangeAnalysis.h"
#include "lowering/Transforms/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace fmathc {
#define GEN_PASS_DEF_PRINTRANGESPASS
#include "lowering/Transforms/Passes.h.inc"
} // namespace fmathc

using namespace mlir;
using namespace fmathc;

static std::string spell(const Range &range) {
  if (!range.isFloat())
    return range.isInteger() ? describe(range.integers()) : "any";
  const FloatRange &floats = range.floats();
  std::string text = FloatRange(APFloat::IEEEdouble(), floats.lowest(),
                                floats.highest(), FloatRange::numbers)
                         .describe();
  for (auto [kind, word] : {std::pair{llvm::fcNan, " nan"},
                            {llvm::fcNegZero, " -0"},
                            {llvm::fcPosZero, " +0"},
                            {llvm::fcSubnormal, " subnormal"}})
    if (floats.mayBe(kind))
      text += word;
  return text;
}

namespace {
struct PrintRangesPass : fmathc::impl::PrintRangesPassBase<PrintRangesPass> {
  void runOnOperation() override {
    const auto &ranges = getAnalysis<RangeAnalysis>();
    Builder builder(&getContext());
    for (Operation &op : getOperation().getOps())
      if (op.getNumOperands() != 0)
        op.setAttr("fmath.ranges",
                   builder.getArrayAttr(llvm::map_to_vector(
                       op.getOpOperands(), [&](OpOperand &use) -> Attribute {
                         return builder.getStringAttr(spell(ranges.at(use)));
                       })));
  }
};
} // namespace
