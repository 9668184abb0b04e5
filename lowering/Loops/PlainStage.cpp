// A plain stage is a copy of the loop with only some of its instructions.

#include "lowering/Loops/Block.h"

using namespace llvm;
using namespace fmathc;

namespace {
class PlainStage {
public:
  PlainStage(const Block &block, const Stage &stage)
      : block(block), body(block.body), builder(block.builder), stage(stage) {}

  Copies emit() && {
    block.forEach(block.builder.getInt64(0), block.size, 1,
                  [&](Value *index) { emitIteration(index); });
    return std::move(copies);
  }

private:
  Value *copyOf(Value *value) const { return copies.lookup_or(value, value); }

  void emitIteration(Value *index) {
    for (Instruction *value : stage.reads)
      copies[value] = block.read(value, value->getType(), index);
    for (BasicBlock *original : body.blocks)
      copies[original] = block.newBasicBlock();
    builder.CreateBr(cast<BasicBlock>(copies[body.blocks.front()]));
    for (BasicBlock *original : body.blocks)
      copyBlock(*original, index);
    for (auto [original, phi] : phis)
      for (auto [value, from] :
           zip(original->incoming_values(), original->blocks()))
        phi->addIncoming(copyOf(value), cast<BasicBlock>(copies[from]));
    for (auto [phi, slot] : block.carried)
      if (stage.computes.contains(phi))
        builder.CreateStore(copyOf(cast<PHINode>(phi)->getIncomingValueForBlock(
                                body.blocks.back())),
                            slot);
  }

  void copyBlock(BasicBlock &original, Value *index) {
    builder.SetInsertPoint(cast<BasicBlock>(copies[&original]));
    for (Instruction &each : original)
      if (stage.computes.contains(&each) && !each.isTerminator())
        copy(each, index);
    for (Instruction &each : original)
      if (stage.writes.contains(&each))
        block.write(&each, copies[&each], index);
    if (stage.computes.contains(original.getTerminator()))
      copy(*original.getTerminator(), index);
    else if (&original != body.blocks.back())
      builder.CreateBr(cast<BasicBlock>(copies[body.joinOf(&original)]));
  }

  void copy(Instruction &original, Value *index) {
    Value *made = nullptr;
    if (block.counters.contains(&original)) {
      made = block.counterAt(
          &original, builder.CreateAdd(block.first, index, "", true, true));
    } else if (body.isCarried(original)) {
      made = builder.CreateLoad(original.getType(),
                                block.carried.lookup(&original));
    } else if (auto *phi = dyn_cast<PHINode>(&original)) {
      PHINode *empty =
          builder.CreatePHI(phi->getType(), phi->getNumIncomingValues());
      empty->copyIRFlags(phi);
      made = phis.emplace_back(phi, empty).second;
    } else {
      Instruction *clone = original.clone();
      clone->insertInto(builder.GetInsertBlock(),
                        builder.GetInsertBlock()->end());
      for (Use &operand : clone->operands())
        operand = copyOf(operand);
      // These speak of the order of the original loop.
      for (unsigned kind :
           {LLVMContext::MD_alias_scope, LLVMContext::MD_noalias,
            LLVMContext::MD_access_group, LLVMContext::MD_DIAssignID})
        clone->setMetadata(kind, nullptr);
      made = clone;
    }
    copies[&original] = made;
  }

  const Block &block;
  const Body &body;
  IRBuilder<> &builder;
  const Stage &stage;
  Copies copies;
  SmallVector<std::pair<PHINode *, PHINode *>> phis;
};
} // namespace

Copies fmathc::emitPlainStage(const Block &block, const Stage &stage) {
  return PlainStage(block, stage).emit();
}
