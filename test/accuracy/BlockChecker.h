// Checks one subject on one block.

#ifndef FMATH_TEST_ACCURACY_BLOCKCHECKER_H
#define FMATH_TEST_ACCURACY_BLOCKCHECKER_H

#include "test/accuracy/Checker.h"
#include "test/accuracy/Problem.h"

namespace fmath::measure {

template <typename T>
class BlockChecker {
public:
  BlockChecker(const Subject &subject, const Problem<T> &problem,
               Findings &findings);

  /// The bound, special values, sign and range, in the plain loop.
  void checkValues() { judge(results, ""); }
  /// The same where the process flushes subnormals to zero.
  void checkFlushing();
  /// The same bits in the other kinds of loop and in other lanes.
  void checkPositions(Random &random);
  uint64_t checksum() const;

private:
  void run(const AnyLoop &loop, const Block<T> &inputs, Values<T> &out) const;
  void forgiveFlushing(Values<T> &values) const;
  void judge(const Values<T> &values, llvm::StringRef circumstance);
  void judgeError(size_t i, T result, llvm::StringRef circumstance);
  double limit() const;
  void compare(const Values<T> &others, llvm::StringRef what);
  void checkConditional(Random &random);
  void checkNeighbours(Random &random);
  void report(const llvm::Twine &what, size_t i, T result, T expected);

  const Subject &subject;
  const Problem<T> &problem;
  Findings &findings;
  Values<T> results;
};

} // namespace fmath::measure

#endif
