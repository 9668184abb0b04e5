#include "lowering/LLVM/Marker.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace fmathc;

static constexpr StringLiteral prefix = "fmath.";
static constexpr StringLiteral fitPrefix = "fmath.fitted.";

std::string Marker::name() const {
  return (prefix + function.name() + "." + formatUlp(ulp) + "ulp" +
          (cut.empty() ? "" : "_") + cut)
      .str();
}

std::optional<Marker> Marker::of(const Function &function) {
  StringRef name = function.getName();
  if (!function.isDeclaration() || !name.consume_front(prefix))
    return std::nullopt;
  auto [callee, rest] = name.split('.');
  std::optional<LibmFunction> libm = LibmFunction::named(callee);
  double ulp = 0;
  auto [bound, suffixes] = rest.split("ulp");
  if (!libm || bound.getAsDouble(ulp))
    return std::nullopt;
  return Marker{*libm, ulp, suffixes.split('.').first.ltrim('_')};
}

std::optional<Marker> Marker::calledBy(const Value &value) {
  const auto *call = dyn_cast<CallInst>(&value);
  if (!call || !call->getCalledFunction())
    return std::nullopt;
  return of(*call->getCalledFunction());
}

void fmathc::makePure(Function &marker) {
  marker.setAttributes({});
  marker.setDoesNotAccessMemory();
  marker.setDoesNotThrow();
  marker.setWillReturn();
  marker.setNoSync();
  marker.addFnAttr(Attribute::NoCallback);
}

static Function &declarePure(Module &module, std::string symbol, Type *type,
                             unsigned arity, bool isMasked) {
  SmallVector<Type *> parameters(arity, type);
  if (auto *vector = dyn_cast<FixedVectorType>(type))
    symbol +=
        (isMasked ? ".M" : ".N") + std::to_string(vector->getNumElements());
  if (isMasked)
    parameters.push_back(CmpInst::makeCmpResultType(type));
  auto &marker = *cast<Function>(
      module
          .getOrInsertFunction(symbol,
                               FunctionType::get(type, parameters, false))
          .getCallee());
  if (!marker.doesNotAccessMemory())
    makePure(marker);
  return marker;
}

Function &Marker::declare(Module &module, Type *type, bool isMasked) const {
  return declarePure(module, name(), type, function.math->arity, isMasked);
}

Function &fmathc::declareVariant(Function &scalar, Type *vector,
                                 bool isMasked) {
  return declarePure(*scalar.getParent(), scalar.getName().str(), vector,
                     scalar.arg_size(), isMasked);
}

Function &fmathc::declareFitMarker(Module &module, size_t number, Type *type) {
  return declarePure(module, fitPrefix.str() + std::to_string(number), type, 1,
                     false);
}

std::optional<size_t> fmathc::fitNumberOf(const Function &function) {
  StringRef name = function.getName();
  size_t number = 0;
  if (!name.consume_front(fitPrefix) || name.consumeInteger(10, number))
    return std::nullopt;
  return number;
}

bool fmathc::isAnyMarker(const Function &function) {
  return Marker::of(function) || fitNumberOf(function);
}

bool fmathc::callsAnyMarker(const Value &value) {
  const auto *call = dyn_cast<CallInst>(&value);
  return call && call->getCalledFunction() &&
         isAnyMarker(*call->getCalledFunction());
}

SmallVector<Function *> fmathc::callersOfMarkers(Module &module) {
  SmallPtrSet<Function *, 16> callers;
  for (Function &function : module)
    if (isAnyMarker(function))
      for (User *user : function.users())
        if (auto *call = dyn_cast<CallInst>(user))
          callers.insert(call->getFunction());
  return to_vector(
      make_filter_range(make_pointer_range(module), [&](Function *function) {
        return callers.contains(function);
      }));
}
