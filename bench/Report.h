// How the benchmark's tables give times and speed-ups.

#ifndef FMATH_BENCH_REPORT_H
#define FMATH_BENCH_REPORT_H

#include "test/accuracy/harness/Table.h"

#include <cmath>

namespace fmath::measure {

inline std::string formatTime(double time) { return fixed(time, 3); }

inline std::string formatRatio(double ratio) { return fixed(ratio, 2) + "x"; }

/// Adds a row with the ratios' geometric mean in the last column.
inline void addGeometricMean(Table &table, const std::vector<double> &ratios) {
  double sum = 0;
  for (double ratio : ratios)
    sum += std::log(ratio);
  Row row(table.front().size());
  row.front() = "geometric mean";
  row.back() = formatRatio(std::exp(sum / static_cast<double>(ratios.size())));
  table.push_back(row);
}

} // namespace fmath::measure

#endif
