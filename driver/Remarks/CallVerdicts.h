// The wording of what became of one call or fit.

#ifndef FMATHC_DRIVER_REMARKS_CALLVERDICTS_H
#define FMATHC_DRIVER_REMARKS_CALLVERDICTS_H

#include "driver/Remarks/Groups.h"

namespace fmathc {

/// `emitted` is what the vectorizers left of it, or null if nothing is found.
class CallVerdicts {
public:
  explicit CallVerdicts(Remarks &remarks) : remarks(remarks) {}

  void reportKept(const Group &kept);
  void reportReplaced(const Group &chosen, const Group *emitted);
  void reportRoot(const Group &root);
  void reportFitted(const Group &chosen, const Group *emitted);

private:
  void addWidth(Finding &finding, const Group *emitted);
  void reportSlower(const Group &chosen, const Group &emitted);

  Remarks &remarks;
  bool hasAdvisedTarget = false;
};

} // namespace fmathc

#endif // FMATHC_DRIVER_REMARKS_CALLVERDICTS_H
