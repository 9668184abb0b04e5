#include "bench/Report.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

namespace fmath::measure {

void RatioTable::addRatio(double ratio, const std::string &before) {
  ratiosByColumn[table.back().size()].push_back(ratio);
  add(before + formatRatio(ratio));
}

static double geometricMean(const std::vector<double> &ratios) {
  double sum = 0;
  for (double ratio : ratios)
    sum += std::log(ratio);
  return std::exp(sum / static_cast<double>(ratios.size()));
}

void RatioTable::print(const llvm::Twine &title) const {
  if (table.size() == 1)
    return;
  Row means = {"geometric mean"}, least = {"least"};
  means.resize(table.front().size());
  least.resize(table.front().size());
  for (const auto &[column, ratios] : ratiosByColumn) {
    means[column] = formatRatio(geometricMean(ratios));
    least[column] = formatRatio(*llvm::min_element(ratios));
  }
  Table whole = table;
  if (table.size() > 2)
    llvm::append_values(whole, means, least);
  llvm::outs() << title << "\n\n";
  printTable(whole);
}

} // namespace fmath::measure
