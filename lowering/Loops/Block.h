// What the stages share while they are emitted.

#ifndef FMATHC_LOWERING_LOOPS_BLOCK_H
#define FMATHC_LOWERING_LOOPS_BLOCK_H

#include "lowering/Loops/Plan.h"

#include "llvm/IR/IRBuilder.h"

namespace fmathc {

/// The iterations that a vector stage takes at once: as a rule, and of a short
/// remainder. Both are powers of two.
struct Widths {
  unsigned usual, narrow;
};

/// A run of iterations that fits the buffers.
struct Block {
  Block(const Body &body, llvm::IRBuilder<> &builder, Widths widths)
      : body(body), builder(builder), widths(widths) {}

  const Body &body;
  llvm::IRBuilder<> &builder;
  Widths widths;
  /// The number of the first iteration, and how many there are.
  llvm::Value *first = nullptr, *size = nullptr;
  llvm::DenseMap<llvm::Instruction *, llvm::AllocaInst *> buffers;
  /// The start and the step of each counter.
  llvm::DenseMap<llvm::Instruction *, std::pair<llvm::Value *, llvm::Value *>>
      counters;
  /// Where carried values wait for the next block.
  llvm::MapVector<llvm::Instruction *, llvm::AllocaInst *> carried;

  llvm::BasicBlock *newBasicBlock() const;

  /// `type` is that of `value`, or a vector of them.
  llvm::Value *read(llvm::Instruction *value, llvm::Type *type,
                    llvm::Value *index) const;
  void write(llvm::Instruction *value, llvm::Value *contents,
             llvm::Value *index) const;

  /// `iteration` may be a vector.
  llvm::Value *counterAt(llvm::Instruction *counter,
                         llvm::Value *iteration) const;

  /// Emits a loop that runs at least once, and returns its branch.
  llvm::BranchInst *
  forEach(llvm::Value *from, llvm::Value *to, unsigned step,
          llvm::function_ref<void(llvm::Value *index)> emit) const;
};

using Copies = llvm::DenseMap<llvm::Value *, llvm::Value *>;

/// Returns the values of the block's last iteration.
Copies emitPlainStage(const Block &block, const Stage &stage);
void emitVectorStage(const Block &block, const Stage &stage);

/// Marks a loop that is not to be split again.
constexpr const char *stagedProperty = "fmath.staged";

} // namespace fmathc

#endif // FMATHC_LOWERING_LOOPS_BLOCK_H
