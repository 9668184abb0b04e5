// A picture of where a function's error lies.

#ifndef FMATH_TEST_ACCURACY_PLOT_H
#define FMATH_TEST_ACCURACY_PLOT_H

#include "test/accuracy/Subject.h"

namespace fmath::measure {

/// Writes an SVG file with a panel for each subject: the worst sampled error in
/// each slice of `range`. A second argument comes from its timed range.
void plotErrors(llvm::ArrayRef<Subject> subjects, Range range,
                llvm::StringRef path);

} // namespace fmath::measure

#endif
