// The few shapes that the charts are made of.

#ifndef FMATH_TEST_ACCURACY_HARNESS_SVG_H
#define FMATH_TEST_ACCURACY_HARNESS_SVG_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace fmath::measure {

/// In pixels, from the top left.
struct Point {
  double x;
  double y;
};

class Svg {
public:
  /// Told apart with any colour vision.
  static constexpr const char *seriesColors[] = {"#0072b2", "#e69f00",
                                                 "#009e73"};

  explicit Svg(Point size) : size(size) {}

  void box(Point corner, Point opposite, llvm::StringRef color);
  void line(Point from, Point to, llvm::StringRef color = "#ccc");
  /// The anchor is "start", "middle" or "end". The text has no markup.
  void text(Point at, llvm::StringRef text, llvm::StringRef anchor = "start");

  /// Ends the process if it cannot.
  void save(llvm::StringRef path) const;

private:
  Point size;
  std::string shapes;
};

} // namespace fmath::measure

#endif
