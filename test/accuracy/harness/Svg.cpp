#include "test/accuracy/harness/Svg.h"

#include "test/accuracy/harness/Options.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace fmath::measure {

void Svg::box(Point corner, Point opposite, StringRef color) {
  shapes +=
      formatv("<path d='M{0:f1} {1:f1}H{2:f1}V{3:f1}H{0:f1}' fill='{4}'/>\n",
              corner.x, corner.y, opposite.x, opposite.y, color);
}

void Svg::line(Point from, Point to, StringRef color) {
  shapes += formatv("<path d='M{0:f1} {1:f1}L{2:f1} {3:f1}' stroke='{4}'/>\n",
                    from.x, from.y, to.x, to.y, color);
}

void Svg::text(Point at, StringRef text, StringRef anchor) {
  shapes += formatv(
      "<text x='{0:f1}' y='{1:f1}' dy='4' text-anchor='{2}'>{3}</text>\n", at.x,
      at.y, anchor, text);
}

void Svg::save(StringRef path) const {
  exitOnError(writeToOutput(path, [&](raw_ostream &file) {
    file << formatv("<svg xmlns='http://www.w3.org/2000/svg' width='{0:f0}' "
                    "height='{1:f0}' font-family='sans-serif' font-size='12'>\n"
                    "<rect width='100%' height='100%' fill='white'/>\n"
                    "{2}</svg>\n",
                    size.x, size.y, shapes);
    return Error::success();
  }));
}

} // namespace fmath::measure
