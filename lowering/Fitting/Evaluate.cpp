#include "lowering/Fitting/Evaluate.h"

#include "lowering/Fitting/Elementary.h"

#include "llvm/Support/ErrorHandling.h"

using namespace fmathc::fitting;

static Interval compare(unsigned predicate, Interval a, Interval b) {
  if (!a.isKnown() || !b.isKnown())
    return Interval::unknown();
  unsigned possible = (a.low < b.high ? Less : 0) |
                      (a.high > b.low ? Greater : 0) |
                      (a.low <= b.high && b.low <= a.high ? Equal : 0);
  return {possible & ~predicate ? 0.0 : 1.0, possible & predicate ? 1.0 : 0.0};
}

static Series select(Interval truth, const Series &a, const Series &b) {
  if (truth.is(1) || truth.is(0))
    return truth.is(1) ? a : b;
  return Series::rough(truth.isKnown() ? hull(a[0], b[0]) : truth, a.size);
}

static Series maximum(const Series &a, const Series &b) {
  if (!a[0].isKnown() || !b[0].isKnown())
    return Series::rough(Interval::unknown(), a.size);
  bool mayTakeA = a[0].low >= b[0].high, mayTakeB = b[0].low >= a[0].high;
  if (mayTakeA != mayTakeB)
    return mayTakeA ? a : b;
  if (mayTakeA) {
    // A tie at a point does not tell which of them goes on from it.
    Series either = a;
    for (unsigned power = 1; power < a.size; ++power)
      either[power] = hull(a[power], b[power]);
    return either;
  }
  return Series::rough(
      {std::max(a[0].low, b[0].low), std::max(a[0].high, b[0].high)}, a.size);
}

/// A step function is smooth only where it is constant.
static Series step(Interval values, unsigned size) {
  return values.low == values.high ? Series(values, size)
                                   : Series::rough(Interval::unknown(), size);
}

static Series evaluateNode(const Node &node, const std::vector<Series> &before,
                           const Series &x) {
  auto in = [&](unsigned index) -> const Series & {
    return before[node.operands[index]];
  };
  switch (node.op) {
  case Op::Variable:
    return x;
  case Op::Constant:
    return {node.numbers[0], x.size};
  case Op::Convert:
    return in(0);
  case Op::Negate:
    return -in(0);
  case Op::Abs:
    return maximum(in(0), -in(0));
  case Op::Add:
    return in(0) + in(1);
  case Op::Subtract:
    return in(0) - in(1);
  case Op::Multiply:
    return in(0) * in(1);
  case Op::Divide:
    return in(0) / in(1);
  case Op::MulAdd:
    return in(0) * in(1) + in(2);
  case Op::Min:
    return -maximum(-in(0), -in(1));
  case Op::Max:
    return maximum(in(0), in(1));
  case Op::Compare:
    return {compare(node.predicate, in(0)[0], in(1)[0]), x.size};
  case Op::Select:
    return select(in(0)[0], in(1), in(2));
  case Op::Call:
    return node.operands.size() == 2
               ? power(in(0), in(1))
               : elementary(node.function->meaning, in(0));
  case Op::Nearest:
    // A double holds the product of two floats.
    return step({std::rint(in(0)[0].low * in(1)[0].low),
                 std::rint(in(0)[0].high * in(1)[0].low)},
                x.size);
  case Op::Lookup:
    if (in(0)[0].largestSize() >= 0x1p22)
      return Series::rough(Interval::unknown(), x.size);
    return {node.numbers[uint64_t(int64_t(in(0)[0].low)) % node.numbers.size()],
            x.size};
  }
  llvm_unreachable("every operation is handled");
}

std::vector<Series> fmathc::fitting::evaluate(const Expression &expression,
                                              const Series &x) {
  std::vector<Series> values;
  values.reserve(expression.nodes.size());
  for (const Node &node : expression.nodes)
    values.push_back(evaluateNode(node, values, x));
  return values;
}
