#include "frontend/FindExpressions.h"

#include "frontend/ReadExpression.h"
#include "lowering/LLVM/FitMark.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace fmathc;

/// The mark of what an `if` statement assigns, if each of its arms has one.
static CallInst *commonMark(Instruction &join) {
  if (!isa<PHINode, SelectInst>(join))
    return nullptr;
  CallInst *mark = nullptr;
  for (Value *arm : drop_begin(join.operands(), isa<SelectInst>(join))) {
    if (!toleranceOf(*arm) || (mark && toleranceOf(*arm) != toleranceOf(*mark)))
      return nullptr;
    mark = dyn_cast<CallInst>(arm);
  }
  return mark;
}

static void markJoin(Instruction &join, const CallInst &model) {
  IRBuilder<> builder(join.getParent(), *join.getInsertionPointAfterDef());
  builder.SetCurrentDebugLocation(model.getDebugLoc());
  CallInst *mark = builder.CreateCall(model.getCalledFunction(), &join);
  join.replaceUsesWithIf(mark, [&](Use &use) { return use.getUser() != mark; });
}

void fmathc::markJoins(Function &function) {
  for (BasicBlock *block : ReversePostOrderTraversal(&function))
    for (Instruction &each : *block)
      if (CallInst *model = commonMark(each))
        markJoin(each, *model);
}

void fmathc::removeMark(CallInst &mark) {
  mark.replaceAllUsesWith(mark.getArgOperand(0));
  mark.eraseFromParent();
}

std::vector<FoundExpression>
fmathc::findExpressions(Function &function, FunctionAnalysisManager &analyses) {
  SmallVector<CallInst *> marks;
  for (BasicBlock *block : ReversePostOrderTraversal(&function))
    for (Instruction &each : *block)
      if (toleranceOf(each))
        marks.push_back(cast<CallInst>(&each));

  ExpressionReader reader(analyses.getResult<DominatorTreeAnalysis>(function),
                          analyses.getResult<TargetLibraryAnalysis>(function));
  std::vector<FoundExpression> found;
  // What a larger expression holds, and nothing else needs.
  SmallPtrSet<Value *, 32> absorbed;
  SmallVector<CallInst *> others;
  auto isAbsorbed = [&](Value *value) {
    return all_of(value->users(),
                  [&](User *user) { return absorbed.contains(user); });
  };
  for (CallInst *mark : reverse(marks)) {
    std::optional<Reading> reading =
        isAbsorbed(mark) ? std::nullopt : reader.read(*mark);
    if (!reading) {
      others.push_back(mark);
      continue;
    }
    found.push_back({mark,
                     *toleranceOf(*mark),
                     reading->variable,
                     std::move(reading->expression),
                     {}});
    for (Instruction *member : reading->members) {
      absorbed.insert(member);
      if (!toleranceOf(*member))
        found.back().members.emplace_back(member);
    }
  }
  for (CallInst *mark : others)
    removeMark(*mark);
  std::ranges::reverse(found);
  return found;
}
