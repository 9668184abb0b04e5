#include "test/accuracy/BlockChecker.h"

#include "test/accuracy/Exact.h"

#include "llvm/Support/xxhash.h"

#include <cstring>

using namespace llvm;

namespace fmath::measure {

template <typename T>
BlockChecker<T>::BlockChecker(const Subject &subject, const Problem<T> &problem,
                              Findings &findings)
    : subject(subject), problem(problem), findings(findings) {
  run(subject.loops.plain, problem.block, results);
  if (subject.isa->flushes)
    forgiveFlushing(results);
}

template <typename T>
void BlockChecker<T>::run(const AnyLoop &loop, const Block<T> &inputs,
                          Values<T> &out) const {
  Values<T> otherPart;
  // Only sincos writes to y.
  T *y = problem.function.isPart() ? otherPart.data()
                                   : const_cast<T *>(inputs.y.data());
  loop(out.data(), inputs.x.data(), y, blockSize);
}

template <typename T>
void BlockChecker<T>::forgiveFlushing(Values<T> &values) const {
  for (size_t i = 0; i < blockSize; ++i)
    if (problem.mayFlush(i, subject.bound))
      values[i] = problem.rounded[i];
}

template <typename T>
void BlockChecker<T>::report(const Twine &what, size_t i, T result,
                             T expected) {
  Violations &violations = findings.violations[what.str()];
  if (violations.count++ == 0)
    violations = {1, problem.block.get(i), result, expected};
}

/// An error up to this is neither above the bound nor the worst so far.
template <typename T>
double BlockChecker<T>::limit() const {
  double doubt = Problem<T>::doubt(subject.bound);
  return std::min(findings.worstError + doubt / 8, subject.bound - doubt);
}

template <typename T>
void BlockChecker<T>::judge(const Values<T> &values, StringRef circumstance) {
  if (problem.passes(values, limit()))
    return;
  std::vector<std::pair<double, size_t>> suspects;
  for (size_t i = 0; i < blockSize; ++i) {
    auto [error, hasWrongSign, isOutsideRange] = problem.screen(i, values[i]);
    auto flag = [&](StringRef what) {
      report(what + circumstance, i, values[i], problem.rounded[i]);
    };
    if (hasWrongSign && !std::isnan(values[i] + problem.rounded[i]))
      flag("wrong sign");
    if (isOutsideRange)
      flag("outside the function's range");
    // Telling on which side of the midpoint a double result lies would take
    // correct rounding, so either neighbour will do.
    if (error <= limit() ||
        (sizeof(T) == 8 && problem.isAtOverflow(i) &&
         std::abs(values[i]) >= std::numeric_limits<T>::max()))
      continue;
    if (problem.isPrescribed(i))
      flag("wrong special value");
    else
      suspects.emplace_back(std::isnan(error) ? INFINITY : error, i);
  }
  // The worst goes first, since it clears most of the others.
  sort(suspects, std::greater());
  for (auto [error, i] : suspects)
    if (error > limit())
      judgeError(i, values[i], circumstance);
}

/// MPFR decides, unless the result is one more wrong one among worse.
template <typename T>
void BlockChecker<T>::judgeError(size_t i, T result, StringRef circumstance) {
  Arguments arguments = problem.block.get(i);
  double error = problem.screen(i, result).error;
  bool isSettled = error > subject.bound + Problem<T>::doubt(subject.bound) &&
                   error <= findings.worstError;
  if (!std::isfinite(result))
    error = INFINITY;
  else if (!isSettled)
    error = exactError(problem.function, arguments, result);
  if (error > subject.bound)
    report("error above the bound" + circumstance, i, result,
           problem.rounded[i]);
  if (error > findings.worstError) {
    findings.worstError = error;
    findings.worstArguments = arguments;
  }
}

template <typename T>
void BlockChecker<T>::checkFlushing() {
  Values<T> out;
  run(subject.loops.flushing, problem.block, out);
  // Most are the results that have been judged.
  for (size_t i = 0; i < blockSize; ++i)
    if (isSameResult(out[i], results[i]))
      out[i] = problem.rounded[i];
  forgiveFlushing(out);
  judge(out, " when subnormals are flushed");
}

template <typename T>
void BlockChecker<T>::compare(const Values<T> &others, StringRef what) {
  if (std::memcmp(&others, &results, sizeof results) == 0)
    return;
  for (size_t i = 0; i < blockSize; ++i)
    if (!isSameResult(others[i], results[i]) &&
        !(subject.isa->flushes && problem.mayFlush(i, subject.bound)))
      report(what, i, others[i], results[i]);
}

template <typename T>
void BlockChecker<T>::checkConditional(Random &random) {
  Values<T> active;
  for (T &flag : active)
    flag = static_cast<T>(random.below(2));
  Values<T> out = active;
  run(subject.loops.conditional, problem.block, out);
  for (size_t i = 0; i < blockSize; ++i) {
    if (active[i] != 0)
      continue;
    if (out[i] != 0)
      report("is stored against its condition", i, out[i], 0);
    out[i] = results[i];
  }
  compare(out, "differs under a condition");
}

/// Moves the inputs to other lanes, among values that take the rare paths.
template <typename T>
void BlockChecker<T>::checkNeighbours(Random &random) {
  constexpr Format format = Format::of<T>();
  auto stranger = [&] {
    return random.below(2) ? random.special(format) : random.anyBits(format);
  };
  size_t shift = random.below(blockSize);
  auto moved = [&](size_t i) { return (shift - i) % blockSize; };
  Block<T> mixed;
  std::array<bool, blockSize> replaced;
  for (size_t i = 0; i < blockSize; ++i) {
    mixed.x[moved(i)] = problem.block.x[i];
    mixed.y[moved(i)] = problem.block.y[i];
    replaced[i] = random.below(8) == 0;
    if (replaced[i])
      mixed.set(moved(i),
                subject.cut.confine({stranger(), stranger()}, format, random));
  }
  Values<T> out;
  run(subject.loops.plain, mixed, out);
  Values<T> restored;
  for (size_t i = 0; i < blockSize; ++i)
    restored[i] = replaced[i] ? results[i] : out[moved(i)];
  compare(restored, "differs beside other neighbours");
}

template <typename T>
void BlockChecker<T>::checkPositions(Random &random) {
  Values<T> out;
  run(subject.loops.pieces, problem.block, out);
  compare(out, "differs in a short loop");
  checkNeighbours(random);
  if (!subject.loops.scalar)
    return;
  run(subject.loops.scalar, problem.block, out);
  compare(out, "differs as a scalar");
  checkConditional(random);
}

template <typename T>
uint64_t BlockChecker<T>::checksum() const {
  Values<T> values = results;
  for (T &value : values)
    value = std::isnan(value) ? NAN : value;
  return xxh3_64bits(
      ArrayRef(reinterpret_cast<const uint8_t *>(&values), sizeof values));
}

template class BlockChecker<float>;
template class BlockChecker<double>;

} // namespace fmath::measure
