// Markdown tables that are also readable in a terminal.

#ifndef FMATH_TEST_ACCURACY_HARNESS_TABLE_H
#define FMATH_TEST_ACCURACY_HARNESS_TABLE_H

#include "llvm/Support/raw_ostream.h"

#include <string>
#include <vector>

namespace fmath::measure {

using Row = std::vector<std::string>;
/// The first row is the heading.
using Table = std::vector<Row>;

void printTable(const Table &table, llvm::raw_ostream &out = llvm::outs());

/// A number with this many decimals.
std::string fixed(double value, int decimals);

std::string hexFloat(double value);

} // namespace fmath::measure

#endif
