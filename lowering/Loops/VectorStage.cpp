// A vector stage runs one iteration in each lane. Branches become masks, and an
// inner loop goes on until every lane has left it.

#include "lowering/LLVM/Marker.h"
#include "lowering/Loops/Block.h"
#include "lowering/Loops/Widenable.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace fmathc;

namespace {
class VectorStage {
public:
  VectorStage(const Block &block, const Stage &stage, unsigned lanes)
      : block(block), body(block.body), builder(block.builder), stage(stage),
        lanes(lanes),
        allLanes(ConstantInt::getTrue(wide(builder.getInt1Ty()))) {}

  void emit(Value *from, Value *to) {
    block.forEach(from, to, lanes, [&](Value *index) {
      firstIteration = builder.CreateAdd(block.first, index);
      for (Instruction *value : stage.reads)
        vectors[value] = builder.CreateFreeze(
            block.read(value, wide(value->getType()), index));
      for (Instruction *each : body.instructions) {
        if (!stage.computes.contains(each))
          continue;
        if (Loop *inner = body.innerLoopOf(*each); !inner)
          widen(*each);
        else if (!done.contains(inner))
          widenLoop(*inner);
      }
      for (Instruction *value : stage.writes)
        block.write(value, vectorOf(value), index);
    });
  }

private:
  VectorType *wide(Type *type) const {
    return FixedVectorType::get(type, lanes);
  }

  Value *scalarOf(Value *value) const {
    return scalars.lookup_or(value, value);
  }

  Value *vectorOf(Value *value) {
    if (Value *vector = vectors.lookup(value))
      return vector;
    return builder.CreateVectorSplat(lanes, scalarOf(value));
  }

  Value *both(Value *mask, Value *condition) {
    return mask == allLanes ? condition
                            : builder.CreateLogicalAnd(mask, condition);
  }

  Value *either(Value *mask, Value *other) {
    return mask ? builder.CreateLogicalOr(mask, other) : other;
  }

  Value *maskOfEdge(BasicBlock *from, BasicBlock *to) {
    Value *mask = maskOf(from);
    Instruction *end = from->getTerminator();
    if (all_equal(successors(from)))
      return mask;
    Value *tested = vectorOf(end->getOperand(0));
    if (isa<BranchInst>(end))
      return both(mask, end->getSuccessor(0) == to ? tested
                                                   : builder.CreateNot(tested));
    auto *choice = cast<SwitchInst>(end);
    bool isDefault = choice->getDefaultDest() == to;
    Value *matches = Constant::getNullValue(allLanes->getType());
    for (auto each : choice->cases())
      if ((each.getCaseSuccessor() == to) != isDefault)
        matches = builder.CreateOr(
            builder.CreateICmpEQ(tested, vectorOf(each.getCaseValue())),
            matches);
    return both(mask, isDefault ? builder.CreateNot(matches) : matches);
  }

  /// The lanes in which `original` runs.
  Value *maskOf(BasicBlock *original) {
    if (Value *known = masks.lookup(original))
      return known;
    Value *mask = nullptr;
    if (body.innerLoopOf(*original->getTerminator()))
      for (BasicBlock *from : predecessors(original))
        mask = either(mask, maskOfEdge(from, original));
    else
      for (const Body::Guard &guard : body.guardsOf(original))
        mask = either(mask, maskOfEdge(guard.branch->getParent(), guard.taken));
    return masks[original] = mask ? mask : allLanes;
  }

  /// In the lanes that come by an edge, what `phi` takes from it.
  Value *merge(PHINode &phi, Value *otherwise) {
    for (auto [value, from] : zip(phi.incoming_values(), phi.blocks()))
      otherwise = otherwise
                      ? builder.CreateSelect(maskOfEdge(from, phi.getParent()),
                                             vectorOf(value), otherwise)
                      : vectorOf(value);
    return otherwise;
  }

  Value *loadColumn(Instruction &load) {
    SmallVector<Constant *, 0> column = columnOf(load, body);
    column.append(lanes, column.back());
    Constant *entries = ConstantArray::get(
        ArrayType::get(load.getType(), column.size()), column);
    auto *copy = new GlobalVariable(*load.getModule(), entries->getType(), true,
                                    GlobalValue::PrivateLinkage, entries,
                                    "fmath.column");
    copy->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
    copy->setAlignment(Align(64));
    return builder.CreateAlignedLoad(
        wide(load.getType()),
        builder.CreateInBoundsGEP(load.getType(), copy, firstIteration),
        load.getDataLayout().getABITypeAlign(load.getType()));
  }

  Value *widenCall(CallInst &call) {
    auto arguments =
        map_to_vector(call.args(), [&](Value *each) { return vectorOf(each); });
    if (!callsAnyMarker(call))
      return builder.CreateIntrinsic(
          wide(call.getType()), call.getIntrinsicID(), arguments,
          isa<FPMathOperator>(call) ? &call : nullptr);
    Value *mask = maskOf(call.getParent());
    if (mask != allLanes)
      arguments.push_back(mask);
    return builder.CreateCall(&declareVariant(*call.getCalledFunction(),
                                              wide(call.getType()),
                                              mask != allLanes),
                              arguments);
  }

  Value *widened(Instruction &original) {
    if (block.counters.contains(&original))
      return block.counterAt(
          &original, builder.CreateAdd(
                         builder.CreateVectorSplat(lanes, firstIteration),
                         builder.CreateStepVector(wide(builder.getInt64Ty()))));
    if (auto *phi = dyn_cast<PHINode>(&original))
      return merge(*phi, nullptr);
    if (isa<LoadInst>(original))
      return loadColumn(original);
    if (auto *call = dyn_cast<CallInst>(&original))
      return widenCall(*call);
    Instruction *clone = original.clone();
    clone->dropUnknownNonDebugMetadata();
    for (Use &operand : clone->operands())
      operand = vectorOf(operand);
    clone->mutateType(wide(original.getType()));
    return builder.Insert(clone);
  }

  void widen(Instruction &original) {
    if (original.isTerminator())
      return;
    builder.SetCurrentDebugLocation(original.getDebugLoc());
    Value *vector = widened(original);
    vectors[&original] = vector;
  }

  void copyUniform(Instruction &original) {
    Instruction *clone = original.clone();
    clone->dropUnknownNonDebugMetadata(LLVMContext::MD_tbaa);
    for (Use &operand : clone->operands())
      operand = scalarOf(operand);
    builder.SetCurrentDebugLocation(original.getDebugLoc());
    scalars[&original] = builder.Insert(clone);
  }

  /// A phi of the loop that is being emitted, with the value it starts from.
  PHINode *carry(Value *start, BasicBlock *header, BasicBlock *before) {
    PHINode *phi = PHINode::Create(start->getType(), 2, "", header);
    phi->addIncoming(start, before);
    return phi;
  }

  void widenLoop(Loop &inner) {
    done.insert(&inner);
    auto uniform = uniformIn(inner, body.loop);
    BasicBlock *latch = inner.getLoopLatch();
    bool endsTogether = inner.getExitingBlock() == latch &&
                        isa<BranchInst>(latch->getTerminator()) &&
                        uniform.contains(latch->getTerminator());

    // Lanes past the end have made-up counters, and might never leave.
    Value *entering = maskOf(inner.getLoopPreheader());
    if (!endsTogether || entering != allLanes)
      entering = both(
          entering,
          builder.CreateICmpULT(
              builder.CreateStepVector(wide(builder.getInt32Ty())),
              builder.CreateVectorSplat(
                  lanes, builder.CreateTrunc(
                             builder.CreateSub(
                                 builder.CreateAdd(block.first, block.size),
                                 firstIteration),
                             builder.getInt32Ty()))));
    BasicBlock *before = builder.GetInsertBlock();
    BasicBlock *header = block.newBasicBlock();
    BasicBlock *after = block.newBasicBlock();
    SmallVector<std::pair<PHINode *, PHINode *>> carried, results;
    for (PHINode &phi : inner.getHeader()->phis()) {
      Value *start = phi.getIncomingValueForBlock(inner.getLoopPreheader());
      bool isUniform = uniform.contains(&phi);
      carried.emplace_back(
          &phi, carry(isUniform ? start : vectorOf(start), header, before));
      (isUniform ? scalars : vectors)[&phi] = carried.back().second;
    }
    for (PHINode &phi : inner.getUniqueExitBlock()->phis())
      results.emplace_back(
          &phi,
          carry(Constant::getNullValue(wide(phi.getType())), header, before));
    PHINode *active = carry(entering, header, before);
    builder.CreateCondBr(builder.CreateOrReduce(entering), header, after);

    builder.SetInsertPoint(header);
    masks[inner.getHeader()] = endsTogether ? entering : active;
    for (Instruction *each : body.instructions)
      if (inner.contains(each) && !each->isTerminator() &&
          !(isa<PHINode>(each) && each->getParent() == inner.getHeader()))
        uniform.contains(each) ? copyUniform(*each) : widen(*each);
    for (auto [phi, made] : carried) {
      Value *next = phi->getIncomingValueForBlock(latch);
      made->addIncoming(uniform.contains(phi) ? scalarOf(next) : vectorOf(next),
                        header);
    }
    for (auto [phi, made] : results) {
      made->addIncoming(merge(*phi, endsTogether ? nullptr : made), header);
      PHINode *result = carry(made->getIncomingValue(0), after, before);
      result->addIncoming(made->getIncomingValue(1), header);
      vectors[phi] = result;
    }
    active->addIncoming(
        endsTogether ? entering : maskOfEdge(latch, inner.getHeader()), header);
    Instruction *end = latch->getTerminator();
    Value *goesOn = endsTogether
                        ? scalarOf(end->getOperand(0))
                        : builder.CreateOrReduce(active->getIncomingValue(1));
    if (endsTogether && end->getSuccessor(0) != inner.getHeader())
      goesOn = builder.CreateNot(goesOn);
    builder.CreateCondBr(goesOn, header, after);
    builder.SetInsertPoint(after);
  }

  const Block &block;
  const Body &body;
  IRBuilder<> &builder;
  const Stage &stage;
  unsigned lanes;
  Constant *allLanes;
  Value *firstIteration = nullptr;
  Copies vectors, scalars, masks;
  SmallPtrSet<Loop *, 2> done;
};
} // namespace

static void emitIf(const Block &block, Value *condition,
                   function_ref<void()> emit) {
  BasicBlock *taken = block.newBasicBlock();
  BasicBlock *after = block.newBasicBlock();
  block.builder.CreateCondBr(condition, taken, after);
  block.builder.SetInsertPoint(taken);
  emit();
  block.builder.CreateBr(after);
  block.builder.SetInsertPoint(after);
}

void fmathc::emitVectorStage(const Block &block, const Stage &stage) {
  IRBuilder<> &builder = block.builder;
  auto [usual, narrow] = block.widths;
  Value *start = builder.getInt64(0);
  // Lanes past the block's end repeat its first iteration.
  emitIf(block,
         builder.CreateIsNotNull(builder.CreateAnd(block.size, usual - 1)),
         [&] {
           for (Instruction *value : stage.reads)
             block.write(value,
                         builder.CreateVectorSplat(
                             usual, block.read(value, value->getType(), start)),
                         block.size);
         });
  if (narrow == usual)
    return VectorStage(block, stage, usual).emit(start, block.size);

  // The usual width also takes a remainder that fills more than half of it.
  Value *middle = builder.CreateAnd(
      builder.CreateAdd(block.size, builder.getInt64(usual / 2 - 1)),
      -int64_t(usual));
  emitIf(block, builder.CreateIsNotNull(middle),
         [&] { VectorStage(block, stage, usual).emit(start, middle); });
  emitIf(block, builder.CreateICmpULT(middle, block.size),
         [&] { VectorStage(block, stage, narrow).emit(middle, block.size); });
}
