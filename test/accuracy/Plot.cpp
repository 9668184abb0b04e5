#include "test/accuracy/Plot.h"

#include "test/accuracy/Inputs.h"
#include "test/accuracy/harness/Options.h"
#include "test/accuracy/harness/Svg.h"
#include "test/accuracy/harness/Table.h"
#include "test/accuracy/harness/Ulp.h"

#include "llvm/Support/Format.h"

using namespace llvm;

namespace fmath::measure {

constexpr int slices = 400;
constexpr double sliceWidth = 2;
constexpr double margin = 90;
constexpr double plotHeight = 140;
constexpr double panelHeight = plotHeight + 70;

static double at(Range range, double fraction) {
  return std::lerp(range.from, range.to, fraction);
}

static double worstError(const Subject &subject, Range slice, Random &random) {
  const MathFunction &function = *subject.function;
  const Format &format = function.format;
  Values<double> x, y, out = {};
  for (size_t i = 0; i < blockSize; ++i) {
    format.store(x.data(), i, random.uniform(slice));
    format.store(y.data(), i, random.uniform(function.timedY));
  }
  subject.loops.plain(out.data(), x.data(), y.data(), blockSize);
  double worst = 0;
  for (size_t i = 0; i < blockSize; ++i) {
    long double exact = function.reference(
        {format.load(x.data(), i), format.load(y.data(), i)});
    worst = std::max(
        worst, ulpError(format.load(out.data(), i), exact, format.isFloat()));
  }
  return worst;
}

static std::string tickLabel(double value) {
  std::string text;
  raw_string_ostream(text) << format("%.4g", value);
  return text;
}

static void drawPanel(Svg &svg, double top, const Subject &subject,
                      Range range) {
  auto point = [&](double across, double up) -> Point {
    return {margin + across * slices * sliceWidth, top + (1 - up) * plotHeight};
  };
  for (double tick : {0.0, 0.25, 0.5, 0.75, 1.0}) {
    svg.line(point(0, tick), point(1, tick));
    svg.text(point(-0.01, tick), tickLabel(tick * subject.bound), "end");
    svg.text(point(tick, -0.1), tickLabel(at(range, tick)), "middle");
  }
  Random random(requestedSeed());
  double worst = 0;
  for (int slice = 0; slice < slices; ++slice) {
    double left = 1.0 * slice / slices, right = (slice + 1.0) / slices;
    double error =
        worstError(subject, {at(range, left), at(range, right)}, random);
    svg.box(point(left, 0), point(right, std::min(error / subject.bound, 1.0)),
            error > subject.bound ? "red" : Svg::seriesColors[0]);
    worst = std::max(worst, error);
  }
  svg.text(point(0, 1.12), subject.describe() +
                               ": error in ULP by argument, at most " +
                               fixed(worst, 2) + " in these samples");
}

void plotErrors(ArrayRef<Subject> subjects, Range range, StringRef path) {
  Svg svg({1.5 * margin + slices * sliceWidth, panelHeight * subjects.size()});
  for (auto [index, subject] : enumerate(subjects))
    drawPanel(svg, 35 + panelHeight * index, subject, range);
  svg.save(path);
}

} // namespace fmath::measure
