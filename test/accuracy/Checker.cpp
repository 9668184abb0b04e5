#include "test/accuracy/Checker.h"

#include "test/accuracy/BlockChecker.h"

#include "llvm/Support/Parallel.h"

using namespace llvm;

namespace fmath::measure {

template <typename T>
static void checkSubject(const Subject &subject, const Problem<T> &problem,
                         const InputSet &inputs, uint64_t index,
                         Findings &findings) {
  findings.inputs += blockSize;
  BlockChecker<T> checker(subject, problem, findings);
  checker.checkValues();
  if (index % inputs.rearrangeEvery != 0)
    return;
  Random random(index);
  checker.checkPositions(random);
  checker.checkFlushing();
  findings.checksum += checker.checksum();
}

template <typename T>
static size_t countInside(const Block<T> &block, const Cut &cut, bool isSweep) {
  // Unless it holds an end of the domain, a run is all inside or all outside.
  Domain run = {std::fmin(block.x.front(), block.x.back()),
                std::fmax(block.x.front(), block.x.back()), false};
  if (isSweep && !std::isinf(block.x.front()) && !run.contains(cut.x.lowest) &&
      !run.contains(cut.x.highest))
    return cut.x.contains(block.x.front()) ? blockSize : 0;
  size_t count = 0;
  for (size_t i = 0; i < blockSize; ++i)
    count += cut.x.contains(block.x[i]) && cut.y.contains(block.y[i]);
  return count;
}

template <typename T>
static Block<T> confined(Block<T> block, const Cut &cut, Random random) {
  for (size_t i = 0; i < blockSize; ++i)
    block.set(i, cut.confine(block.get(i), Format::of<T>(), random));
  return block;
}

template <typename T>
static void checkBlock(const MathFunction &function, ArrayRef<Subject> subjects,
                       const InputSet &inputs, uint64_t index,
                       std::vector<Findings> &findings) {
  Block<T> block;
  inputs.fill(index, block.x.data(), block.y.data());
  // All cuts that hold the whole block share its reference values.
  std::optional<Problem<T>> shared;
  std::optional<Problem<T>> own;
  auto poseFor = [&](const Cut &cut) -> const Problem<T> * {
    size_t inside =
        cut.isWhole() ? blockSize : countInside(block, cut, inputs.isSweep);
    if (inside == blockSize)
      return shared ? &*shared
                    : &shared.emplace(function, block, inputs.isSweep);
    if (inside == 0 && inputs.isSweep)
      return nullptr;
    return &own.emplace(function, confined(block, cut, Random(~index)),
                        /*isSweep=*/false);
  };

  const Problem<T> *problem = nullptr;
  for (auto [position, subject] : enumerate(subjects)) {
    if (position == 0 || subject.cut != subjects[position - 1].cut)
      problem = poseFor(subject.cut);
    if (problem)
      checkSubject(subject, *problem, inputs, index, findings[position]);
  }
}

static void merge(Findings &total, const Findings &part) {
  total.inputs += part.inputs;
  total.checksum += part.checksum;
  if (part.worstError > total.worstError) {
    total.worstError = part.worstError;
    total.worstArguments = part.worstArguments;
  }
  for (const auto &[what, violations] : part.violations) {
    auto [entry, isNew] = total.violations.try_emplace(what, violations);
    if (!isNew)
      entry->second.count += violations.count;
  }
}

std::vector<Findings> check(const MathFunction &function,
                            ArrayRef<Subject> subjects,
                            ArrayRef<InputSet> inputs) {
  // A fixed deal of the blocks makes the report the same on any number of
  // cores.
  constexpr size_t shares = 16;
  auto *checkOne =
      function.format.isFloat() ? checkBlock<float> : checkBlock<double>;
  std::vector<Findings> totals(subjects.size());
  std::vector parts(shares, totals);
  parallelFor(0, shares, [&](size_t share) {
    for (const InputSet &set : inputs)
      for (uint64_t index = share; index < set.blocks; index += shares)
        checkOne(function, subjects, set, index, parts[share]);
  });
  for (const std::vector<Findings> &part : parts)
    for (auto [total, found] : zip_equal(totals, part))
      merge(total, found);
  return totals;
}

} // namespace fmath::measure
