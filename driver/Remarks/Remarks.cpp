#include "driver/Remarks/Remarks.h"

#include "lowering/LLVM/RaisedFunction.h"

#include "mlir/IR/Remarks.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace fmathc;
using mlir::remark::detail::Remark;

Place fmathc::placeOf(const DILocation *location) {
  if (!location)
    return {};
  return {sys::path::filename(location->getFilename()).str(),
          location->getLine(), location->getColumn()};
}

void Spot::absorb(const Spot &other) {
  loopDepth = std::max(loopDepth, other.loopDepth);
  if (other.hotness)
    hotness = hotness.value_or(0) + *other.hotness;
}

Locator::Locator(Function &function) : function(function) {
  DominatorTree dominators(function);
  loops.analyze(dominators);
  if (!function.getContext().getDiagnosticsHotnessRequested())
    return;
  BranchProbabilityInfo odds(function, loops, nullptr, &dominators);
  BlockFrequencyInfo frequencies(function, odds, loops);
  for (const BasicBlock &block : function)
    counts[&block] = frequencies.getBlockProfileCount(&block);
}

Spot Locator::spotOf(const DILocation *location,
                     const BasicBlock *block) const {
  return {location, &function, loops.getLoopDepth(block), counts.lookup(block)};
}

Spot Locator::spotOf(const Instruction &instruction) const {
  return spotOf(instruction.getDebugLoc(), instruction.getParent());
}

Spot Locator::spotOf(const Loop &loop) const {
  return spotOf(loop.getStartLoc(), loop.getHeader());
}

Finding &Finding::operator<<(Word word) {
  words.push_back(std::move(word));
  return *this;
}

Finding &Finding::operator<<(const Advice &advice) {
  name = advice.name;
  *this << ": " << Word("Reason", advice.reason);
  if (!advice.cure.empty())
    addCure(advice.cure, advice.cost);
  return *this;
}

void Finding::addCure(StringRef cure, StringRef cost) {
  *this << "; " << Word("Cure", cure);
  if (!cost.empty())
    *this << " (cost: " << Word("Cost", cost) << ")";
}

StringRef Finding::valueOf(StringRef key) const {
  for (const Word &word : words)
    if (word.Key == key)
      return word.Val;
  return "";
}

std::string Finding::text() const {
  return join(map_range(words, std::mem_fn(&Word::Val)), "");
}

namespace {
class Forwarder : public mlir::remark::detail::MLIRRemarkStreamerBase {
public:
  explicit Forwarder(std::function<void(Finding)> listener)
      : listener(std::move(listener)) {}

private:
  void streamOptimizationRemark(const Remark &remark) override {
    Instruction *instruction = instructionAt(remark.getLocation());
    if (!instruction)
      return;
    if (!locator || &locator->function != instruction->getFunction())
      locator.emplace(*instruction->getFunction());
    Finding finding{remark.getRemarkType(), remark.getCategoryName().str(),
                    remark.getRemarkName().str(),
                    locator->spotOf(*instruction)};
    for (const Remark::Arg &argument : remark.getArgs())
      finding << Finding::Word(
          argument.key == "Remark" ? "String" : argument.key, argument.val);
    // A select that was merged from two has no line, but its comparison may.
    if (auto *select = dyn_cast<SelectInst>(instruction);
        select && placeOf(finding.spot.location).line == 0)
      if (auto *comparison = dyn_cast<Instruction>(select->getCondition()))
        finding.spot.location = comparison->getDebugLoc();
    listener(std::move(finding));
  }

  std::function<void(Finding)> listener;
  std::optional<Locator> locator;
};
} // namespace

void fmathc::listenTo(mlir::MLIRContext &context,
                      std::function<void(Finding)> listener) {
  using namespace mlir::remark;
  // LLVM applies the user's filters.
  RemarkCategories everything{".*", "", "", "", ""};
  (void)enableOptimizationRemarks(
      context, std::make_unique<Forwarder>(std::move(listener)),
      std::make_unique<RemarkEmittingPolicyAll>(), everything);
}

void Remarks::add(Finding finding) {
  const DILocation *&location = finding.spot.location;
  auto *function = cast_if_present<Function>(finding.spot.function);
  if (!function)
    return;
  if (DISubprogram *whole = function->getSubprogram();
      whole && placeOf(location).line == 0)
    location = DILocation::get(whole->getContext(), whole->getLine(), 0, whole);
  StringRef path = location ? location->getFilename() : function->getName();
  bySite[{path.str(), placeOf(location), finding.pass, finding.subject}]
      .push_back(std::move(finding));
}

static LLVMContext &contextOf(const Finding &finding) {
  return finding.spot.function->getContext();
}

static bool printsMisses(const Finding &finding) {
  return contextOf(finding).getDiagHandlerPtr()->isMissedOptRemarkEnabled(
      finding.pass);
}

void Remarks::emit() {
  for (std::vector<Finding> &copies : make_second_range(bySite)) {
    erase_if(copies, [](const Finding &each) { return !each.spot.function; });
    if (copies.empty())
      continue;
    // A miss matters more, unless it would not be seen.
    bool showsMisses = printsMisses(copies.front()) ||
                       contextOf(copies.front()).getLLVMRemarkStreamer();
    auto shown = find_if(copies, [&](const Finding &each) {
      return (each.type == Finding::Type::Missed) == showsMisses;
    });
    if (shown != copies.end())
      std::rotate(copies.begin(), shown, std::next(shown));
    Finding &first = copies.front();
    bool differ = false;
    for (const Finding &other : drop_begin(copies)) {
      differ |= other.text() != first.text();
      if (other.type == first.type)
        first.spot.absorb(other.spot);
    }
    if (differ)
      first << "; other code from this place fares differently";
    emit(first);
  }
  bySite.clear();
}

template <typename Kind>
static void diagnose(const Finding &finding) {
  const Spot &spot = finding.spot;
  Kind remark(finding.pass.c_str(), finding.name, DebugLoc(spot.location),
              &cast<Function>(spot.function)->getEntryBlock());
  for (const Finding::Word &word : finding.words)
    remark << word;
  // These go only into the record.
  if (spot.loopDepth != 0)
    remark << DiagnosticInfoOptimizationBase::setExtraArgs() << " [loop depth "
           << Finding::Word("LoopDepth", spot.loopDepth) << "]";
  remark.setHotness(spot.hotness);
  contextOf(finding).diagnose(remark);
}

void Remarks::emit(const Finding &finding) {
  if (finding.spot.hotness.value_or(0) <
      contextOf(finding).getDiagnosticsHotnessThreshold())
    return;
  if (finding.type == Finding::Type::Passed)
    return diagnose<OptimizationRemark>(finding);
  if (finding.type != Finding::Type::Missed)
    return diagnose<OptimizationRemarkAnalysis>(finding);
  diagnose<OptimizationRemarkMissed>(finding);
  if (!printsMisses(finding))
    return;
  // LLVM's remarks cannot carry a fix-it, so a note does.
  Fixes fresh;
  for (const clang::FixItHint &fix : finding.fixes)
    if (edited.insert(fix.RemoveRange.getBegin()).second)
      fresh.push_back(fix);
  if (!fresh.empty())
    diagnostics.Report(
        fresh.front().RemoveRange.getBegin(),
        diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Note, "%0"))
        << finding.valueOf("Cure") << ArrayRef(fresh);
}
