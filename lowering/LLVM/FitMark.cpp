#include "lowering/LLVM/FitMark.h"

#include "lowering/LLVM/Marker.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace fmathc;

static constexpr StringLiteral prefix = "fmath.fit.";

std::string fmathc::nameOfFitMark(Tolerance tolerance, bool isFloat) {
  return prefix.str() + tolerance.spelling() + (isFloat ? ".f32" : ".f64");
}

std::optional<Tolerance> fmathc::toleranceOf(const Value &value) {
  const auto *call = dyn_cast<CallInst>(&value);
  const auto *mark =
      dyn_cast<Function>(call ? call->getCalledOperand() : &value);
  return mark ? toleranceOfMark(mark->getName()) : std::nullopt;
}

std::optional<Tolerance> fmathc::toleranceOfMark(StringRef name) {
  if (!name.consume_front(prefix))
    return std::nullopt;
  return Tolerance::parse(name.split('.').first);
}

bool fmathc::prepareFitMarks(Module &module) {
  bool hasAny = false;
  for (Function &mark : module) {
    if (!toleranceOf(mark))
      continue;
    hasAny = true;
    mark.setAttributes({});
    makePure(mark);
    mark.setSpeculatable();
    // Two arms keep their marks, in case they have different variables.
    mark.addFnAttr(Attribute::NoMerge);
    mark.addFnAttr("call-inline-cost", "0");
    for (User *call : mark.users())
      cast<CallInst>(call)->setAttributes({});
  }
  return hasAny;
}
