// A function of one variable as a list of operations. Both what the user wrote
// and what replaces it have this form, so one evaluator serves both.

#ifndef FMATHC_LOWERING_FITTING_EXPRESSION_H
#define FMATHC_LOWERING_FITTING_EXPRESSION_H

#include "lowering/MathFunctions.h"

#include <array>
#include <vector>

namespace fmathc::fitting {

enum class Type : uint8_t { Truth, Float, Double };

enum class Op : uint8_t {
  Variable,
  Constant,
  Convert,
  Negate,
  Abs,
  Add,
  Subtract,
  Multiply,
  Divide,
  /// Fused.
  MulAdd,
  /// The second operand, unless the first is less, or greater.
  Min,
  Max,
  Compare,
  Select,
  Call,
  /// The integer nearest to the exact product of two floats.
  Nearest,
  /// The entry of a table at a `Nearest`, modulo the table's size.
  Lookup
};

/// The bits of a comparison's predicate, as in LLVM.
enum Outcome : uint8_t { Equal = 1, Greater = 2, Less = 4, Unordered = 8 };

/// The place of a node in its expression.
using Id = unsigned;

struct Node {
  Op op;
  Type type;
  std::vector<Id> operands = {};
  /// A constant, or the entries of a table.
  std::vector<double> numbers = {};
  /// The outcomes for which a comparison is true.
  unsigned predicate = 0;
  const MathFunction *function = nullptr;
  /// What a call is permitted; zero for a call to libm.
  double ulp = 0;

  bool operator==(const Node &) const = default;
};

class Expression {
public:
  static constexpr Id variable = 0;

  explicit Expression(Type type) : nodes{{Op::Variable, type}} {}

  /// Equal nodes are added once.
  Id add(const Node &node);
  /// A node that has the type of its last operand.
  Id add(Op op, std::vector<Id> operands);
  /// Rounded to the variable's type.
  Id constant(double value);
  Id compare(unsigned predicate, Id left, Id right);
  /// Adds the nodes of `other`, and returns its result.
  Id append(const Expression &other);

  bool isFloat() const { return nodes[variable].type == Type::Float; }
  /// The nearest number of the variable's type.
  double rounded(double value) const;
  /// The next number of the variable's type.
  double above(double value) const;

  bool operator==(const Expression &) const = default;

  /// Operands come before their users.
  std::vector<Node> nodes;
  Id result = variable;
};

} // namespace fmathc::fitting

#endif // FMATHC_LOWERING_FITTING_EXPRESSION_H
