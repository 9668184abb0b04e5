// Reads the pure computation behind a mark, through selects and branches.

#ifndef FMATHC_FRONTEND_READEXPRESSION_H
#define FMATHC_FRONTEND_READEXPRESSION_H

#include "lowering/Fitting/Expression.h"
#include "lowering/Fitting/Tolerance.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"

namespace llvm {
class BasicBlock;
class CallInst;
class DominatorTree;
class Instruction;
class PHINode;
class TargetLibraryInfo;
class Value;
} // namespace llvm

namespace fmathc {

struct Reading {
  llvm::Value *variable;
  fitting::Expression expression;
  /// Operands come first.
  llvm::SetVector<llvm::Instruction *> members = {};
};

class ExpressionReader {
public:
  ExpressionReader(const llvm::DominatorTree &dominators,
                   const llvm::TargetLibraryInfo &library)
      : dominators(dominators), library(library) {}

  /// Empty unless it has one variable and calls a math function. The variable
  /// is the nearest value that two different ones go into.
  std::optional<Reading> read(llvm::CallInst &mark);

private:
  class Translation;

  /// Null for a constant; `value` itself if nothing behind it can be read.
  llvm::Value *variableOf(llvm::Value &value, unsigned depth);
  /// What `instruction` is a pure function of; empty if it is none.
  llvm::SmallVector<llvm::Value *> inputsOf(llvm::Instruction &instruction);
  bool addPaths(llvm::PHINode &phi, llvm::BasicBlock &from, unsigned depth,
                llvm::SmallVectorImpl<llvm::Value *> &inputs);

  const llvm::DominatorTree &dominators;
  const llvm::TargetLibraryInfo &library;
  /// Of the mark that is being read.
  Tolerance tolerance;
  llvm::DenseMap<llvm::Value *, llvm::Value *> variables;
};

} // namespace fmathc

#endif // FMATHC_FRONTEND_READEXPRESSION_H
