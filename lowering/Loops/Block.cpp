#include "lowering/Loops/Block.h"

using namespace llvm;
using namespace fmathc;

BasicBlock *Block::newBasicBlock() const {
  BasicBlock *header = body.loop.getHeader();
  return BasicBlock::Create(header->getContext(), "", header->getParent(),
                            header);
}

/// A vector of truth values has another layout than an array of them.
static Type *storedType(Type *type) {
  return type->isIntOrIntVectorTy(1) ? type->getWithNewBitWidth(8) : type;
}

static Align alignmentOf(const Block &block, Instruction *value) {
  return block.body.loop.getHeader()->getDataLayout().getABITypeAlign(
      value->getType());
}

static Value *addressOf(const Block &block, Instruction *value, Value *index) {
  return block.builder.CreateInBoundsGEP(value->getType(),
                                         block.buffers.at(value), index);
}

Value *Block::read(Instruction *value, Type *type, Value *index) const {
  Value *stored = builder.CreateAlignedLoad(storedType(type),
                                            addressOf(*this, value, index),
                                            alignmentOf(*this, value));
  return stored->getType() == type ? stored : builder.CreateIsNotNull(stored);
}

void Block::write(Instruction *value, Value *contents, Value *index) const {
  builder.CreateAlignedStore(
      builder.CreateSExt(contents, storedType(contents->getType())),
      addressOf(*this, value, index), alignmentOf(*this, value));
}

Value *Block::counterAt(Instruction *counter, Value *iteration) const {
  auto [start, step] = counters.at(counter);
  if (auto *vector = dyn_cast<VectorType>(iteration->getType())) {
    start = builder.CreateVectorSplat(vector->getElementCount(), start);
    step = builder.CreateVectorSplat(vector->getElementCount(), step);
  }
  Value *travel = builder.CreateMul(
      builder.CreateZExtOrTrunc(iteration, step->getType()), step);
  return start->getType()->isPointerTy() ? builder.CreatePtrAdd(start, travel)
                                         : builder.CreateAdd(start, travel);
}

BranchInst *Block::forEach(Value *from, Value *to, unsigned step,
                           function_ref<void(Value *)> emit) const {
  BasicBlock *before = builder.GetInsertBlock();
  BasicBlock *header = newBasicBlock();
  builder.CreateBr(header);
  builder.SetInsertPoint(header);
  PHINode *index = builder.CreatePHI(size->getType(), 2);
  index->addIncoming(from, before);
  emit(index);
  Value *next =
      builder.CreateAdd(index, builder.getInt64(step), "", true, true);
  index->addIncoming(next, builder.GetInsertBlock());
  BasicBlock *after = newBasicBlock();
  BranchInst *branch =
      builder.CreateCondBr(builder.CreateICmpULT(next, to), header, after);
  LLVMContext &context = builder.getContext();
  branch->setMetadata(
      LLVMContext::MD_loop,
      makePostTransformationMetadata(
          context, nullptr, {},
          MDNode::get(context, MDString::get(context, stagedProperty))));
  builder.SetInsertPoint(after);
  return branch;
}
