#include "lowering/Fitting/Frame.h"

#include "llvm/ADT/STLExtras.h"

using namespace fmathc::fitting;

constexpr Id x = Expression::variable;

Id fmathc::fitting::mulAdd(Expression &expression, Machine machine, Id a, Id b,
                           Id c) {
  if (const Node &factor = expression.nodes[a];
      factor.op == Op::Constant && factor.numbers[0] == 1)
    return expression.add(Op::Add, {b, c});
  if (machine.hasFma)
    return expression.add(Op::MulAdd, {a, b, c});
  return expression.add(Op::Add, {expression.add(Op::Multiply, {a, b}), c});
}

namespace {
/// From `start` outward, the function seems to be a line.
struct Asymptote {
  double start, slope;
};

class Proposer {
public:
  Proposer(Goal &goal, Machine machine, Interval range, double window)
      : goal(goal), machine(machine), range(range), left(findAsymptote(-1)),
        right(findAsymptote(1)), core(range) {
    if (range.low < -farthest)
      core.low = std::min(-window, 2 * range.high);
    if (range.high > farthest)
      core.high = std::max(window, 2 * range.low);
    core = {std::max(core.low, range.low), std::min(core.high, range.high)};
    Interval inner(left ? left->start : core.low,
                   right ? right->start : core.high);
    // All of it is one line.
    if (inner.low >= inner.high)
      left = right = std::nullopt;
    else
      core = inner;
  }

  std::vector<Frame> run() && {
    addPlain();
    if (core.low < 0 && core.high > 0 && left.has_value() == right.has_value())
      addSymmetric();
    return std::move(frames);
  }

private:
  double at(double point) { return goal.valueAt(point).middle(); }

  bool isNear(double guess, double point, double share) {
    Interval exact = goal.valueAt(point);
    return (exact - guess).largestSize() <= share * goal.allowed(exact);
  }

  std::optional<Asymptote> findAsymptote(double sign) {
    double end = sign > 0 ? range.high : -range.low;
    double other = sign > 0 ? range.low : -range.high;
    for (double far : {256.0, 65536.0}) {
      double last = at(sign * far);
      double slope =
          goal.exact.rounded((last - at(sign * far / 2)) / (sign * far / 2));
      if (isNear(last, sign * far / 2, 0.01))
        slope = 0;
      double start = far;
      while (start > std::max(other, 0x1p-10)) {
        double next = goal.exact.rounded(start * 15 / 16);
        if (!isNear(last + slope * sign * (next - far), sign * next, 0.5))
          break;
        start = next;
      }
      if (start <= other || start <= 0x1p-10)
        return std::nullopt;
      if (start < far / 4 && start < end)
        return Asymptote{sign * start, slope};
    }
    return std::nullopt;
  }

  /// Denser at the ends, where errors swing fastest, and a few in the tails.
  std::vector<double> pointsOn(Interval part) const {
    constexpr int steps = 160;
    std::vector<double> points;
    for (int step = 0; step <= steps; ++step) {
      double even = double(step) / steps;
      double share = even * even * (3 - 2 * even);
      points.push_back(std::clamp(
          goal.exact.rounded(part.low * (1 - share) + part.high * share),
          part.low, part.high));
    }
    for (double further : {1.25, 4.0}) {
      if (left && part.low < 0)
        points.push_back(goal.exact.rounded(part.low * further));
      if (right)
        points.push_back(goal.exact.rounded(part.high * further));
    }
    return points;
  }

  void sample(Frame &frame, double point) {
    if (range.low <= point && point <= range.high)
      frame.samples.push_back({point, goal.valueAt(point)});
  }

  Frame emptyFrame() const {
    return {.start = Expression(goal.exact.nodes[x].type),
            .hasAsymptote = left || right,
            .range = core};
  }

  void addToOffset(Frame &frame, double slope, llvm::function_ref<Id()> term) {
    Expression &start = frame.start;
    if (slope == 0)
      return;
    if (frame.offset)
      frame.offset =
          mulAdd(start, machine, start.constant(slope), term(), *frame.offset);
    else if (slope == 1)
      frame.offset = term();
    else
      frame.offset = start.add(Op::Multiply, {start.constant(slope), term()});
  }

  static Id clamp(Frame &frame, Op op, Id value, double limit) {
    return frame.start.add(op, {value, frame.start.constant(limit)});
  }

  void addPlain() {
    Frame frame = emptyFrame();
    for (auto [tail, op] : {std::pair{left, Op::Max}, {right, Op::Min}}) {
      if (!tail)
        continue;
      Id whole = frame.argument;
      frame.argument = clamp(frame, op, whole, tail->start);
      addToOffset(frame, tail->slope, [&] {
        return frame.start.add(Op::Subtract, {whole, frame.argument});
      });
    }
    for (double point : pointsOn(core))
      sample(frame, point);
    addWithCentred(frame, core.middle());
  }

  /// A polynomial rounds less around the middle of its range.
  void addWithCentred(Frame frame, double middle) {
    frames.push_back(frame);
    if (middle == 0)
      return;
    frame.argument = frame.start.add(
        Op::Subtract, {frame.argument, frame.start.constant(middle)});
    frame.isExact = false;
    frames.push_back(std::move(frame));
  }

  static Frame squared(Frame frame) {
    frame.argument =
        frame.start.add(Op::Multiply, {frame.argument, frame.argument});
    frame.name = "x*x";
    frame.isExact = false;
    return frame;
  }

  /// For an even function plus a multiple of x, or an odd one plus a constant.
  void addSymmetric() {
    double size = core.largestSize();
    double tilt = goal.exact.rounded((at(size) - at(-size)) / (2 * size));
    double level = goal.exact.rounded((at(size) + at(-size)) / 2);
    bool isEven = true, isOdd = !right || right->slope == 0;
    for (double share : {0.07, 0.19, 0.37, 0.71}) {
      double point = share * size, mirrored = at(-point);
      isEven &= isNear(mirrored + 2 * tilt * point, point, 0.25);
      isOdd &= isNear(2 * level - mirrored, point, 0.25);
    }
    if (!isEven && !isOdd)
      return;

    Frame frame = emptyFrame();
    // Of two mirrored points, the one with the smaller value allows less.
    for (double point : pointsOn({0, size})) {
      bool mirrors = point > range.high ||
                     (-point >= range.low && goal.tolerance.relative > 0 &&
                      std::abs(at(-point)) < std::abs(at(point)));
      sample(frame, mirrors ? -point : point);
    }
    if (isEven)
      addEven(frame, size, tilt);
    else
      addOdd(frame, size, level);
  }

  void addEven(Frame frame, double size, double tilt) {
    Id magnitude = frame.argument = frame.start.add(Op::Abs, {x});
    if (right)
      frame.argument = clamp(frame, Op::Min, magnitude, size);
    frame.name = "|x|";
    bool hasKink = right && left->slope != right->slope;
    if (hasKink) {
      addToOffset(frame, left->slope,
                  [&] { return clamp(frame, Op::Min, x, 0); });
      addToOffset(frame, right->slope,
                  [&] { return clamp(frame, Op::Max, x, 0); });
    } else {
      addToOffset(frame, tilt, [] { return x; });
      addWithCentred(squared(frame), size * size / 2);
    }
    addWithCentred(frame, size / 2);
    if (hasKink && at(0) == 0) {
      frame.factor = frame.argument;
      frames.push_back(frame);
    }
  }

  void addOdd(Frame frame, double size, double level) {
    if (right)
      frame.argument =
          clamp(frame, Op::Min, clamp(frame, Op::Max, x, -size), size);
    frame.factor = frame.argument;
    if (level != 0)
      frame.offset = frame.start.constant(level);
    addWithCentred(squared(frame), size * size / 2);
  }

  Goal &goal;
  Machine machine;
  Interval range;
  std::optional<Asymptote> left, right;
  /// The part of the range between the tails.
  Interval core;
  std::vector<Frame> frames;
};
} // namespace

std::vector<Frame> fmathc::fitting::proposeFrames(Goal &goal, Machine machine,
                                                  Interval range,
                                                  double window) {
  return Proposer(goal, machine, range, window).run();
}
