#include "lowering/Fitting/Expression.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace fmathc::fitting;

Id Expression::add(const Node &node) {
  // Comparing numbers does not tell the two zeros apart.
  auto known = llvm::find_if(nodes, [&](const Node &old) {
    return old == node &&
           (node.op != Op::Constant ||
            std::signbit(old.numbers[0]) == std::signbit(node.numbers[0]));
  });
  if (known != nodes.end())
    return known - nodes.begin();
  nodes.push_back(node);
  return nodes.size() - 1;
}

Id Expression::add(Op op, std::vector<Id> operands) {
  Type type = nodes[operands.back()].type;
  return add({op, type, std::move(operands)});
}

Id Expression::constant(double value) {
  return add({Op::Constant, nodes[variable].type, {}, {rounded(value)}});
}

Id Expression::compare(unsigned predicate, Id left, Id right) {
  return add({Op::Compare, Type::Truth, {left, right}, {}, predicate});
}

Id Expression::append(const Expression &other) {
  std::vector<Id> places;
  for (Node node : other.nodes) {
    for (Id &operand : node.operands)
      operand = places[operand];
    places.push_back(add(node));
  }
  return places[other.result];
}

double Expression::rounded(double value) const {
  return isFloat() ? float(value) : value;
}

double Expression::above(double value) const {
  return isFloat() ? std::nextafterf(float(value), INFINITY)
                   : std::nextafter(value, INFINITY);
}
