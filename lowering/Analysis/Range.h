// The sets of values that the range analysis works with.

#ifndef FMATHC_LOWERING_ANALYSIS_RANGE_H
#define FMATHC_LOWERING_ANALYSIS_RANGE_H

#include "mlir/IR/Types.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/IR/ConstantRange.h"

#include <limits>
#include <string>
#include <variant>

namespace fmathc {

/// The floats of one type in [lowest, highest], less the kinds in it that
/// `kinds` lacks, plus NaN if `kinds` has it. An infinite bound is included.
class FloatRange {
public:
  static constexpr double unbounded = std::numeric_limits<double>::infinity();
  static constexpr llvm::FPClassTest numbers = llvm::fcZero | llvm::fcSubnormal;
  static constexpr llvm::FPClassTest allKinds = numbers | llvm::fcNan;

  /// Bounds between two floats of the type move inward.
  FloatRange(const llvm::fltSemantics &semantics, double lowest = -unbounded,
             double highest = unbounded, llvm::FPClassTest kinds = allKinds);
  explicit FloatRange(const llvm::APFloat &constant);

  /// Holds every rounding of the reals in [lowest, highest].
  static FloatRange around(const llvm::fltSemantics &semantics, double lowest,
                           double highest, llvm::FPClassTest kinds = allKinds);

  const llvm::fltSemantics &semantics() const { return *type; }
  double lowest() const { return low; }
  double highest() const { return high; }
  llvm::FPClassTest kinds() const { return possible; }

  bool hasNumbers() const { return low <= high; }
  bool isEmpty() const { return !hasNumbers() && !mayBeNaN(); }
  bool mayBe(llvm::FPClassTest kind) const { return possible & kind; }
  bool mayBeNaN() const { return mayBe(llvm::fcNan); }
  bool mayBeInfinite() const { return low == -unbounded || high == unbounded; }
  /// Whether a number in it may have its sign bit set, or clear.
  bool mayHaveMinus() const { return low < 0 || mayBe(llvm::fcNegZero); }
  bool mayHavePlus() const { return high > 0 || mayBe(llvm::fcPosZero); }
  double largestSize() const { return std::max(-low, high); }

  FloatRange with(llvm::FPClassTest more) const;
  FloatRange without(llvm::FPClassTest fewer) const;
  FloatRange finite() const;
  FloatRange operator-() const;
  FloatRange abs() const;
  FloatRange unionWith(const FloatRange &other) const;
  FloatRange intersectWith(const FloatRange &other) const;

  bool operator==(const FloatRange &) const = default;

  /// Such as "[0, 1.5] or NaN", with the digits of the type.
  std::string describe() const;

private:
  const llvm::fltSemantics *type;
  double low, high;
  llvm::FPClassTest possible;
};

/// The next float of the type above `value`, or below it.
double nextFloat(const llvm::fltSemantics &semantics, double value, bool isUp);

/// Such as "[-1, 255]", read as signed.
std::string describe(const llvm::ConstantRange &range);

/// What any lane of a value may be. Other types than numbers have no range.
class Range {
public:
  Range() = default;
  Range(llvm::ConstantRange integers) : set(std::move(integers)) {}
  Range(const FloatRange &floats) : set(floats) {}

  static Range full(mlir::Type type);
  static Range empty(mlir::Type type);

  bool isInteger() const { return set.index() == 1; }
  bool isFloat() const { return set.index() == 2; }
  const llvm::ConstantRange &integers() const { return std::get<1>(set); }
  const FloatRange &floats() const { return std::get<2>(set); }

  bool isEmpty() const;
  Range unionWith(const Range &other) const;
  Range intersectWith(const Range &other) const;

  /// A superset of `grown` that can grow only a few more times: each bound
  /// that has moved goes on to 1, 0, -1 or the end of the type.
  Range widenedTo(const Range &grown) const;

  bool operator==(const Range &) const = default;

private:
  std::variant<std::monostate, llvm::ConstantRange, FloatRange> set;
};

} // namespace fmathc

#endif // FMATHC_LOWERING_ANALYSIS_RANGE_H
