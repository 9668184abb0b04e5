#include "bench/Chart.h"

#include "bench/Report.h"
#include "lowering/MathFunctions.h"
#include "test/accuracy/harness/Svg.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace llvm;

namespace fmath::measure {

constexpr double top = 70;
constexpr double labelWidth = 60;
constexpr double axisWidth = 320;
constexpr double panelWidth = labelWidth + axisWidth + 50;
constexpr double barHeight = 11;
/// A longer bar is cut off, so that the others stay readable.
constexpr double longestAxis = 6;

void drawChart(ArrayRef<SpeedUp> speedUps, StringRef title, StringRef path) {
  SetVector<StringRef> rows;
  std::vector<double> bounds;
  double longest = 2;
  for (const SpeedUp &each : speedUps) {
    rows.insert(each.function->math);
    if (!is_contained(bounds, each.bound))
      bounds.push_back(each.bound);
    longest = std::clamp(std::ceil(each.ratio), longest, longestAxis);
  }
  double rowHeight = barHeight * static_cast<double>(bounds.size()) + 6;
  double bottom = top + rowHeight * static_cast<double>(rows.size());
  auto across = [&](bool isFloat, double ratio) {
    return (isFloat ? 0 : panelWidth) + labelWidth +
           std::min(ratio, longest) / longest * axisWidth;
  };
  auto colorOf = [](size_t series) {
    return Svg::seriesColors[series % std::size(Svg::seriesColors)];
  };

  Svg svg({2 * panelWidth, bottom + 10});
  svg.text({labelWidth, 15}, title);
  for (auto [series, bound] : enumerate(bounds)) {
    double left = labelWidth + 90 * static_cast<double>(series);
    svg.box({left, 31}, {left + barHeight, 31 + barHeight}, colorOf(series));
    svg.text({left + 16, 36}, fmathc::formatUlp(bound) + " ULP");
  }
  for (bool isFloat : {true, false})
    for (int tick = 0; tick <= longest; ++tick) {
      double x = across(isFloat, tick);
      svg.line({x, top - 4}, {x, bottom}, tick == 1 ? "black" : "#ccc");
      svg.text({x, top - 12}, std::to_string(tick) + "x", "middle");
    }
  SmallPtrSet<const MathFunction *, 2> labelled;
  for (const auto &[function, bound, ratio] : speedUps) {
    bool isFloat = function->format.isFloat();
    auto row = static_cast<double>(find(rows, function->math) - rows.begin());
    size_t series = find(bounds, bound) - bounds.begin();
    double y = top + row * rowHeight + static_cast<double>(series) * barHeight;
    if (labelled.insert(function).second)
      svg.text({across(isFloat, 0) - 6, y + rowHeight / 2 - 3}, function->name,
               "end");
    svg.box({across(isFloat, 0), y},
            {across(isFloat, ratio), y + barHeight - 1}, colorOf(series));
    svg.text({across(isFloat, ratio) + 4, y + barHeight / 2}, fixed(ratio, 2));
  }
  svg.save(path);
}

} // namespace fmath::measure
