// In LLVM IR, each result that the source computes under `#pragma fmath fit`
// passes through a mark: a pure identity function whose name holds the
// tolerance. So the permission stays with that value, wherever it is inlined.

#ifndef FMATHC_LOWERING_LLVM_FITMARK_H
#define FMATHC_LOWERING_LLVM_FITMARK_H

#include "lowering/Fitting/Tolerance.h"

namespace llvm {
class Module;
class Value;
} // namespace llvm

namespace fmathc {

std::string nameOfFitMark(Tolerance tolerance, bool isFloat);
std::optional<Tolerance> toleranceOfMark(llvm::StringRef name);

/// Empty unless `value` is a mark, or a call to one.
std::optional<Tolerance> toleranceOf(const llvm::Value &value);

/// Keeps the marks out of the way of inlining and hoisting. Returns whether
/// there are any.
bool prepareFitMarks(llvm::Module &module);

} // namespace fmathc

#endif // FMATHC_LOWERING_LLVM_FITMARK_H
