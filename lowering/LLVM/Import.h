// The way from MLIR into the user's LLVM module: new code becomes a function,
// goes through MLIR's own conversions, and is called and inlined.

#ifndef FMATHC_LOWERING_LLVM_IMPORT_H
#define FMATHC_LOWERING_LLVM_IMPORT_H

#include "lowering/Dialect/FMath.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/IR/Attributes.h"

namespace llvm {
class CallInst;
class Function;
class Module;
} // namespace llvm

namespace fmathc {

/// A batch of functions on their way in.
class Import {
public:
  explicit Import(mlir::MLIRContext &context);

  /// Adds a function that computes `ops` from the operands that they all have,
  /// on `target`. Equal requests share one. Returns its index.
  size_t outline(llvm::ArrayRef<mlir::Operation *> ops, TargetAttr target);

  /// Expands the kernels, and moves everything into `destination` as internal
  /// functions with `attributes`. Returns the outlined functions by index.
  llvm::SmallVector<llvm::Function *> into(llvm::Module &destination,
                                           llvm::AttributeSet attributes = {});

private:
  mlir::OwningOpRef<mlir::ModuleOp> module;
  llvm::DenseMap<mlir::Attribute, size_t> indexOfSignature;
  llvm::SmallVector<std::string> names;
};

/// Inlines calls to imported functions, which are listed in program order.
void inlineCalls(llvm::ArrayRef<llvm::CallInst *> calls);

void eraseUnused(llvm::ArrayRef<llvm::Function *> functions);

} // namespace fmathc

#endif // FMATHC_LOWERING_LLVM_IMPORT_H
