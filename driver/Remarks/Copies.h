// What is left of the math calls in the IR, after the vectorizers.

#ifndef FMATHC_DRIVER_REMARKS_COPIES_H
#define FMATHC_DRIVER_REMARKS_COPIES_H

#include "driver/Remarks/Remarks.h"
#include "lowering/Dialect/Features.h"

#include "llvm/IR/PassManager.h"

namespace fmathc {

/// Stands for the callee of a fit's marker.
constexpr llvm::StringLiteral fittedExpression = "the fitted expression";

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
using Copies = llvm::SmallVector<Copy, 0>;

/// A call in one of the functions that it was inlined into.
using Instance = std::tuple<const llvm::Value *, const void *, Place>;
Instance instanceOf(const Spot &spot);

/// The widest copy of each instance. The others are remainders and fallbacks.
llvm::SmallVector<const Copy *> widestOf(llvm::ArrayRef<Copy> copies);

/// For a call to any marker.
std::string calleeOfMarker(const llvm::Instruction &call);

bool hasFeatures(const llvm::Function &function, Features features);

unsigned lanesInRegister(llvm::Instruction &call,
                         llvm::FunctionAnalysisManager &analyses);

struct Census {
  /// Calls to markers, square root instructions, and calls to libraries.
  Copies inlined, roots, calls;
};

/// Functions without markers are passed over, unless `wantsAll`.
Census takeCensus(llvm::Module &module, bool wantsAll,
                  llvm::FunctionAnalysisManager &analyses,
                  llvm::function_ref<mlir::MLIRContext &()> context);

} // namespace fmathc

#endif // FMATHC_DRIVER_REMARKS_COPIES_H
