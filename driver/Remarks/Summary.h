// A whole build at a glance, from its optimization records.

#ifndef FMATHC_DRIVER_REMARKS_SUMMARY_H
#define FMATHC_DRIVER_REMARKS_SUMMARY_H

#include "llvm/Support/Error.h"

namespace fmathc {

constexpr llvm::StringLiteral summaryOption = "--summarize-remarks";

/// `arguments` are the option, with or without a count, and then folders.
llvm::Error summarizeRemarks(llvm::ArrayRef<const char *> arguments,
                             llvm::raw_ostream &stream);

} // namespace fmathc

#endif // FMATHC_DRIVER_REMARKS_SUMMARY_H
