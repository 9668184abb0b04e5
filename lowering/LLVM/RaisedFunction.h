// A function in MLIR that remembers the LLVM function it was raised from, so
// that what the passes change can be applied to the original in place.
//
// Passes may create, replace, change and erase operations that have no side
// effects. They leave the blocks and their arguments as they are.

#ifndef FMATHC_LOWERING_LLVM_RAISEDFUNCTION_H
#define FMATHC_LOWERING_LLVM_RAISEDFUNCTION_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Operation.h"

namespace llvm {
class Function;
class Instruction;
class Value;
} // namespace llvm

namespace fmathc {

/// The location of an operation that stands for `instruction`. Operations
/// that replace it inherit the location, and with it their line and remarks.
mlir::Location locationOf(llvm::Instruction &instruction,
                          mlir::MLIRContext &context);
llvm::Instruction *instructionAt(mlir::Location location);

class RaisedFunction {
public:
  RaisedFunction(llvm::Function &original, mlir::Operation *function)
      : original(&original), function(function) {}

  /// Notes that a block argument stands for a parameter or a phi.
  void record(mlir::BlockArgument argument, llvm::Value &value);

  /// Notes that `op` stands for `value`: an instruction, or a constant.
  void record(mlir::Operation *op, llvm::Value &value);

  /// Notes each operation's operands, once they have all been recorded.
  void finishRecording();

  /// Applies the changes in all of `functions`. Returns whether there were any.
  static bool apply(llvm::MutableArrayRef<RaisedFunction> functions);

  /// Removes the bookkeeping from a copy that is to be printed.
  static void forgetOrigins(mlir::Operation *root);

private:
  struct Origin {
    llvm::Value *value;
    mlir::OperationName name;
    mlir::DictionaryAttr attributes;
    llvm::SmallVector<llvm::Value *, 2> operands;
  };
  class Editor;

  /// Null for an operation that a pass made or changed.
  const Origin *originOf(mlir::Operation *op) const;

  llvm::Function *original;
  mlir::Operation *function;
  llvm::DenseMap<mlir::Operation *, Origin> origins;
  llvm::DenseMap<mlir::Value, llvm::Value *> blockArguments;
};

} // namespace fmathc

#endif // FMATHC_LOWERING_LLVM_RAISEDFUNCTION_H
