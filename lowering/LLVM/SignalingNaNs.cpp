#include "lowering/LLVM/SignalingNaNs.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

void fmathc::keepComparisonsApart(Function &kernel) {
  if (kernel.getParent()->getTargetTriple().isX86())
    return;
  for (Instruction &each : make_early_inc_range(instructions(kernel))) {
    auto *comparison = dyn_cast<FCmpInst>(&each);
    if (!comparison || comparison->isEquality() ||
        none_of(comparison->users(), IsaPred<BinaryOperator>))
      continue;
    IRBuilder<> builder(comparison->getNextNode());
    Type *real = comparison->getOperand(0)->getType();
    Type *bits =
        comparison->getType()->getWithNewBitWidth(real->getScalarSizeInBits());
    Value *mask = builder.CreateSExt(comparison, bits);
    Value *fenced =
        builder.CreateArithmeticFence(builder.CreateBitCast(mask, real), real);
    comparison->replaceUsesWithIf(
        builder.CreateTrunc(builder.CreateBitCast(fenced, bits),
                            comparison->getType()),
        [](Use &use) { return isa<BinaryOperator>(use.getUser()); });
  }
}
