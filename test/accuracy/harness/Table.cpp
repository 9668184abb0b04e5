#include "test/accuracy/harness/Table.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace fmath::measure {

void printTable(const Table &table, raw_ostream &out) {
  std::vector<size_t> widths(table.front().size());
  for (const Row &row : table)
    for (auto [width, cell] : zip_equal(widths, row))
      width = std::max(width, cell.size());

  auto printRow = [&](const Row &row) {
    for (auto [width, cell] : zip_equal(widths, row))
      out << "| " << left_justify(cell, width) << " ";
    out << "|\n";
  };
  Row rule;
  for (size_t width : widths)
    rule.emplace_back(width, '-');

  printRow(table.front());
  printRow(rule);
  for_each(drop_begin(table), printRow);
  out << "\n";
  out.flush();
}

std::string fixed(double value, int decimals) {
  std::string text;
  raw_string_ostream(text) << format(value < 1e9 ? "%.*f" : "%.*g", decimals,
                                     value);
  return text;
}

std::string hexFloat(double value) {
  std::string text;
  raw_string_ostream(text) << format("%a", value);
  return text;
}

} // namespace fmath::measure
