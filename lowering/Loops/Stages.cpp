#include "lowering/Loops/Stages.h"

#include "lowering/Loops/Block.h"
#include "lowering/Loops/Trips.h"

#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;
using namespace fmathc;

/// Shorter blocks spend their time starting loops, and longer ones gain
/// nothing.
constexpr unsigned blockSize = 64;
/// No target has smaller ones.
constexpr uint64_t pageSize = 4096;

/// An inner loop runs just as long for one lane as for all.
static bool hasInnerMath(const Body &body, const Plan &plan) {
  return any_of(plan.calls,
                [&](Instruction *call) { return body.innerLoopOf(*call); });
}

Widths fmathc::widthsFor(const Body &body, const Plan &plan, unsigned lanes,
                         unsigned inRegister) {
  return {lanes,
          hasInnerMath(body, plan) ? std::min(lanes, inRegister) : lanes};
}

unsigned fmathc::fewestIterations(const Body &body, const Plan &plan,
                                  Widths widths) {
  if (hasInnerMath(body, plan))
    return std::max(3U, widths.narrow / 2);
  // Going through the buffers once takes as long as this many short kernels.
  constexpr unsigned delay = 16;
  return std::max<unsigned>(4, delay / plan.calls.size());
}

namespace {
class Stager {
public:
  Stager(const Body &body, const Plan &plan, Widths widths)
      : body(body), plan(plan), preheader(body.loop.getLoopPreheader()),
        function(*preheader->getParent()), builder(preheader->getTerminator()),
        block(body, builder, widths) {
    builder.SetCurrentDebugLocation(body.loop.getStartLoc());
  }

  void run() {
    BasicBlock *exit = body.loop.getExitBlock();
    Value *suits = prepare();
    BasicBlock *entry = block.newBasicBlock();
    BasicBlock *header = block.newBasicBlock();
    builder.SetInsertPoint(entry);
    builder.CreateBr(header);

    builder.SetInsertPoint(header);
    PHINode *first = builder.CreatePHI(count->getType(), 2);
    block.first = first;
    block.size = sizeOfBlock();
    Copies last;
    for (auto [index, stage] : enumerate(plan.stages)) {
      if (Plan::isVector(index))
        emitVectorStage(block, stage);
      else
        last = emitPlainStage(block, stage);
    }
    Value *next = builder.CreateAdd(first, block.size, "", true);
    first->addIncoming(builder.getInt64(0), entry);
    first->addIncoming(next, builder.GetInsertBlock());
    builder.CreateCondBr(builder.CreateICmpULT(next, count), header, exit);
    for (PHINode &result : exit->phis())
      result.addIncoming(last.lookup_or(result.getIncomingValue(0),
                                        result.getIncomingValue(0)),
                         builder.GetInsertBlock());

    // Until now, the analyses of the loop have held.
    preheader->getTerminator()->eraseFromParent();
    builder.SetInsertPoint(preheader);
    builder.CreateCondBr(suits, entry, body.loop.getHeader());
    removeUnreachableBlocks(function);
    DominatorTree dominators(function);
    PromoteMemToReg(to_vector(make_second_range(block.carried)), dominators);
  }

private:
  AllocaInst *allocate(Type *type) {
    return IRBuilder<>(&*function.getEntryBlock().getFirstInsertionPt())
        .CreateAlloca(type);
  }

  /// Emits all that is known before the loop. Returns whether the stages suit.
  Value *prepare() {
    ScalarEvolution &evolution = body.evolution;
    SCEVExpander expander(evolution, "");
    auto expand = [&](const SCEV *value) {
      return expander.expandCodeFor(value, nullptr, preheader->getTerminator());
    };
    count = emitTrips(body.loop, expander, builder);
    Value *suits = builder.CreateICmpUGE(
        count, builder.getInt64(fewestIterations(body, plan, block.widths)));
    for (const Effects::Overlap &overlap : plan.overlaps) {
      Value *start = expand(overlap.ofFirst.start);
      Value *otherStart = expand(overlap.ofSecond.start);
      Value *isApart =
          builder.CreateICmpULE(expand(overlap.ofFirst.end), otherStart);
      isApart = builder.CreateOr(
          isApart, builder.CreateICmpULE(expand(overlap.ofSecond.end), start));
      if (overlap.mayCoincide)
        isApart =
            builder.CreateOr(isApart, builder.CreateICmpEQ(start, otherStart));
      suits = builder.CreateAnd(suits, builder.CreateFreeze(isApart));
    }
    for (LoadInst *load : plan.pageBound)
      if (const SCEVAddRecExpr *address =
              body.progressionOf(load->getPointerOperand()))
        pageBound.emplace_back(expand(address->getStart()),
                               strideOf(body, *load).value_or(1));

    for (PHINode &phi : body.loop.getHeader()->phis()) {
      if (const SCEVAddRecExpr *counter = body.progressionOf(&phi)) {
        block.counters[&phi] = {phi.getIncomingValueForBlock(preheader),
                                expand(counter->getOperand(1))};
        continue;
      }
      block.carried[&phi] = allocate(phi.getType());
      builder.CreateStore(phi.getIncomingValueForBlock(preheader),
                          block.carried[&phi]);
    }
    for (const Stage &stage : plan.stages) {
      for (Instruction *value : stage.writes) {
        AllocaInst *buffer = allocate(
            ArrayType::get(value->getType(), capacity() + block.widths.usual));
        buffer->setAlignment(std::max(buffer->getAlign(), Align(32)));
        block.buffers[value] = buffer;
      }
    }
    return suits;
  }

  unsigned capacity() const { return std::max(blockSize, block.widths.usual); }

  Value *sizeOfBlock() {
    auto least = [&](Value *a, Value *b) {
      return builder.CreateBinaryIntrinsic(Intrinsic::umin, a, b);
    };
    Value *size = least(builder.CreateSub(count, block.first),
                        builder.getInt64(capacity()));
    for (auto [start, stride] : pageBound) {
      Value *address = builder.CreateAdd(
          builder.CreatePtrToInt(start, builder.getInt64Ty()),
          builder.CreateMul(block.first, builder.getInt64(stride)));
      Value *room = builder.CreateAnd(builder.CreateNot(address), pageSize - 1);
      size = least(size, builder.CreateAdd(
                             builder.CreateUDiv(room, builder.getInt64(stride)),
                             builder.getInt64(1)));
    }
    return size;
  }

  const Body &body;
  const Plan &plan;
  BasicBlock *preheader;
  Function &function;
  IRBuilder<> builder;
  Block block;
  Value *count = nullptr;
  SmallVector<std::pair<Value *, int64_t>> pageBound;
};
} // namespace

void fmathc::emitStages(const Body &body, const Plan &plan, Widths widths) {
  Stager(body, plan, widths).run();
}
