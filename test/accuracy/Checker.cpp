#include "test/accuracy/Checker.h"

#include "test/accuracy/ExactError.h"
#include "test/accuracy/harness/Ulp.h"

#include "llvm/Support/Parallel.h"

#include <cstring>

using namespace llvm;

namespace fmath::measure {

/// Far more than the relative error of libm's double functions.
constexpr double referenceDoubt = 0x1p-46;
/// The same doubt, in float ULPs.
constexpr double errorDoubt = referenceDoubt * 0x1p24;
/// Longer than two steps of an unrolled AVX-512 loop.
constexpr size_t longestPiece = 150;

/// For the loops that an exhaustive run spends its time in.
#ifdef __x86_64__
#define WIDE_VECTORS __attribute__((target_clones("avx2", "default")))
#else
#define WIDE_VECTORS
#endif

static bool isZeroOrNonFinite(float x) { return x == 0 || !std::isfinite(x); }

/// Whether Annex F of the C standard leaves no room for error: for a zero,
/// infinite or NaN argument, a result that is not finite, and the likes of
/// log(1) = 0 and pow(1, y) = 1.
static bool isPrescribed(unsigned arity, Arguments arguments,
                         double reference) {
  return isZeroOrNonFinite(arguments.x) ||
         (arity == 2 && isZeroOrNonFinite(arguments.y)) ||
         !std::isfinite(static_cast<float>(reference)) ||
         (arguments.x == 1 && (reference == 0 || reference == 1));
}

namespace {

/// A block and its reference values, which all subjects share.
struct Problem {
  Problem(const MathFunction &function, const Block &block) : block(block) {
    for (size_t i = 0; i < blockSize; ++i)
      reference[i] = function.reference(block.x[i], block.y[i]);
    derive(function.arity);
  }

  WIDE_VECTORS void derive(unsigned arity) {
    for (size_t i = 0; i < blockSize; ++i) {
      rounded[i] = static_cast<float>(reference[i]);
      ulp[i] = ulpOf(reference[i] * (1 - referenceDoubt));
      prescribed[i] = isPrescribed(arity, block.get(i), reference[i]);
    }
  }

  Block block;
  std::array<double, blockSize> reference;
  Floats rounded;
  /// Of the lower binade where the reference cannot tell which one it is in.
  std::array<double, blockSize> ulp;
  std::array<bool, blockSize> prescribed;
};

/// What may be wrong with a result.
struct Flaws {
  bool wrongSpecialValue;
  bool wrongSign;
  bool outsideRange;
  bool largeError;

  bool any() const {
    return wrongSpecialValue || wrongSign || outsideRange || largeError;
  }
};

/// Checks one subject on one block.
class BlockChecker {
public:
  BlockChecker(const MathFunction &function, const Subject &subject,
               const Problem &problem, Findings &findings)
      : function(function), subject(subject), problem(problem),
        block(problem.block), findings(findings), results(run(subject.plain)) {}

  void checkValues(double bound);
  void checkScalar() { compare(run(subject.scalar), "differs as a scalar"); }
  void checkRemainders(Random &random);
  void checkConditional(Random &random);
  void checkNeighbours(Random &random);

private:
  Floats run(Loop loop) const;
  Flaws flawsAt(size_t i, double bound) const;
  WIDE_VECTORS bool isFlawless(double bound) const;
  void checkError(size_t i, double bound);
  void compare(const Floats &others, StringRef what);
  void report(StringRef what, size_t i, float result, float expected);
  void reportValue(StringRef what, size_t i) {
    report(what, i, results[i], problem.rounded[i]);
  }

  const MathFunction &function;
  const Subject &subject;
  const Problem &problem;
  const Block &block;
  Findings &findings;
  const Floats results;
};

} // namespace

Floats BlockChecker::run(Loop loop) const {
  Floats out;
  loop(out.data(), block.x.data(), block.y.data(), blockSize);
  return out;
}

void BlockChecker::report(StringRef what, size_t i, float result,
                          float expected) {
  Violations &violations = findings.violations[what];
  if (violations.count++ == 0)
    violations = {1, block.get(i), result, expected};
}

/// An error is large if it may be above the bound or the worst so far.
[[gnu::always_inline]] inline Flaws BlockChecker::flawsAt(size_t i,
                                                          double bound) const {
  auto lowest = static_cast<float>(function.results.from);
  auto highest = static_cast<float>(function.results.to);
  double small = std::min(findings.worstError + errorDoubt, bound - errorDoubt);
  float result = results[i];
  float rounded = problem.rounded[i];
  bool isFinite = std::isfinite(rounded);
  bool isNear =
      std::abs(result - problem.reference[i]) <= small * problem.ulp[i];
  bool isSame = isSameResult(result, rounded);
  return {problem.prescribed[i] && !isSame,
          isFinite && std::signbit(result) != std::signbit(rounded),
          isFinite && (result < lowest || result > highest),
          isFinite && !isNear};
}

WIDE_VECTORS bool BlockChecker::isFlawless(double bound) const {
  unsigned flawed = 0;
  for (size_t i = 0; i < blockSize; ++i)
    flawed += flawsAt(i, bound).any();
  return flawed == 0;
}

void BlockChecker::checkValues(double bound) {
  if (isFlawless(bound))
    return;
  for (size_t i = 0; i < blockSize; ++i) {
    Flaws flaws = flawsAt(i, bound);
    if (flaws.wrongSpecialValue)
      reportValue("wrong special value", i);
    if (flaws.wrongSign)
      reportValue("wrong sign", i);
    if (flaws.outsideRange)
      reportValue("outside the function's range", i);
    if (flaws.largeError)
      checkError(i, bound);
  }
}

/// For the binade's sake the estimate may be twice the error. MPFR decides,
/// unless the result is wrong either way and not the worst so far.
void BlockChecker::checkError(size_t i, double bound) {
  double estimate = ulpError(results[i], problem.reference[i], problem.ulp[i]);
  bool isSurelyWrong = estimate > 2 * (bound + errorDoubt);
  bool isSettled = std::isinf(estimate) ||
                   (isSurelyWrong && estimate <= findings.worstError);
  double error =
      isSettled ? estimate : exactError(function, block.get(i), results[i]);
  if (error > bound)
    reportValue("error above the bound", i);
  if (error > findings.worstError) {
    findings.worstError = error;
    findings.worstArguments = block.get(i);
  }
}

void BlockChecker::compare(const Floats &others, StringRef what) {
  if (std::memcmp(&others, &results, sizeof results) == 0)
    return;
  for (size_t i = 0; i < blockSize; ++i)
    if (!isSameResult(others[i], results[i]))
      report(what, i, others[i], results[i]);
}

void BlockChecker::checkRemainders(Random &random) {
  Floats out = {};
  for (size_t start = 0, length = 0; start < blockSize; start += length) {
    length = std::min(blockSize - start, 1 + random.below(longestPiece));
    subject.plain(&out[start], &block.x[start], &block.y[start], length);
  }
  compare(out, "differs in a short loop");
}

void BlockChecker::checkConditional(Random &random) {
  Floats active;
  for (float &flag : active)
    flag = static_cast<float>(random.below(2));
  Floats out = active;
  subject.conditional(out.data(), block.x.data(), block.y.data(), blockSize);
  for (size_t i = 0; i < blockSize; ++i) {
    float expected = active[i] != 0 ? results[i] : 0;
    if (!isSameResult(out[i], expected))
      report("differs under a condition", i, out[i], expected);
  }
}

/// Moves the inputs to other lanes, among values that take the rare paths.
void BlockChecker::checkNeighbours(Random &random) {
  size_t shift = random.below(blockSize);
  auto moved = [&](size_t i) { return (shift - i) % blockSize; };
  Block mixed;
  std::array<bool, blockSize> replaced;
  for (size_t i = 0; i < blockSize; ++i) {
    replaced[i] = random.below(8) == 0;
    auto stranger = [&] {
      return random.below(2) ? random.special() : random.anyBits();
    };
    mixed.set(moved(i), replaced[i] ? subject.cut.confine(
                                          {stranger(), stranger()}, random)
                                    : block.get(i));
  }
  Floats out;
  subject.plain(out.data(), mixed.x.data(), mixed.y.data(), blockSize);
  for (size_t i = 0; i < blockSize; ++i)
    if (!replaced[i] && !isSameResult(out[moved(i)], results[i]))
      report("differs beside other neighbours", i, out[moved(i)], results[i]);
}

static void checkSubject(const MathFunction &function, const Subject &subject,
                         const CheckPlan &plan, const Problem &problem,
                         uint64_t index, Findings &findings) {
  findings.inputs += blockSize;
  BlockChecker checker(function, subject, problem, findings);
  checker.checkValues(plan.bound);
  checker.checkScalar();
  if (index % plan.rearrangeEvery != 0)
    return;
  Random random(index);
  checker.checkRemainders(random);
  checker.checkConditional(random);
  checker.checkNeighbours(random);
}

WIDE_VECTORS static size_t countInside(const Block &block, Cut cut) {
  unsigned count = 0;
  for (size_t i = 0; i < blockSize; ++i)
    count += cut.contains(block.get(i));
  return count;
}

static Block confined(Block block, const Cut &cut, Random random) {
  for (size_t i = 0; i < blockSize; ++i)
    block.set(i, cut.confine(block.get(i), random));
  return block;
}

static void checkBlock(const MathFunction &function, ArrayRef<Subject> subjects,
                       const CheckPlan &plan, const InputSet &inputs,
                       uint64_t index, std::vector<Findings> &findings) {
  Block block;
  inputs.fill(index, block);
  // All cuts that hold the whole block share its reference values.
  std::optional<Problem> shared;
  std::optional<Problem> own;
  auto poseFor = [&](const Cut &cut) -> const Problem * {
    size_t inside = cut.isWhole() ? blockSize : countInside(block, cut);
    if (inside == blockSize)
      return shared ? &*shared : &shared.emplace(function, block);
    if (inside == 0 && inputs.isSweep)
      return nullptr;
    return &own.emplace(function, confined(block, cut, Random(~index)));
  };

  const Problem *problem = nullptr;
  for (auto [position, subject] : enumerate(subjects)) {
    if (position == 0 || subject.cut != subjects[position - 1].cut)
      problem = poseFor(subject.cut);
    if (problem)
      checkSubject(function, subject, plan, *problem, index,
                   findings[position]);
  }
}

static void merge(Findings &total, const Findings &part) {
  total.inputs += part.inputs;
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
                            ArrayRef<Subject> subjects, const CheckPlan &plan) {
  // A fixed deal of the blocks makes the report the same on any number of
  // cores.
  constexpr size_t shares = 64;
  std::vector<Findings> totals(subjects.size());
  std::vector parts(shares, totals);
  parallelFor(0, shares, [&](size_t share) {
    for (const InputSet &inputs : plan.inputs)
      for (uint64_t index = share; index < inputs.blocks; index += shares)
        checkBlock(function, subjects, plan, inputs, index, parts[share]);
  });
  for (const std::vector<Findings> &part : parts)
    for (auto [total, found] : zip_equal(totals, part))
      merge(total, found);
  return totals;
}

} // namespace fmath::measure
