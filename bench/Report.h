// How the benchmark's tables give times and speed-ups.

#ifndef FMATH_BENCH_REPORT_H
#define FMATH_BENCH_REPORT_H

#include "test/accuracy/harness/Table.h"

#include "llvm/ADT/Twine.h"

#include <map>

namespace fmath::measure {

inline std::string formatTime(double time) { return fixed(time, 3); }

inline std::string formatRatio(double ratio) { return fixed(ratio, 2) + "x"; }

/// A table that ends in the geometric mean and the least of each column of
/// ratios. Its cells are added from left to right.
class RatioTable {
public:
  explicit RatioTable(Row heading) : table{std::move(heading)} {}

  void startRow(Row cells) { table.push_back(std::move(cells)); }
  void add(std::string cell) { table.back().push_back(std::move(cell)); }
  /// `before` shares the cell.
  void addRatio(double ratio, const std::string &before = "");

  /// Prints nothing if it has no rows.
  void print(const llvm::Twine &title) const;

private:
  Table table;
  std::map<size_t, std::vector<double>> ratiosByColumn;
};

} // namespace fmath::measure

#endif
