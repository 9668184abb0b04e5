#include "test/accuracy/Subject.h"

#include "lowering/MathFunctions.h"
#include "test/accuracy/harness/KernelTable.h"

using namespace llvm;

namespace fmath::measure {

std::string Subject::describe() const {
  return function->label() +
         (cut.isWhole() ? "" : " of " + cut.describe(*function)) + " within " +
         fmathc::formatUlp(bound) + " ULP on " + isa->name.str();
}

std::vector<Subject> listSubjects(const MathFunction &function,
                                  ArrayRef<Cut> cuts, ArrayRef<double> bounds,
                                  ArrayRef<const Isa *> targets) {
  std::vector<Subject> subjects;
  for (const Cut &cut : cuts)
    for (double bound : bounds)
      for (const Isa *isa : targets)
        if (auto kernel = ownKernel(function, cut, *isa, bound))
          if (Subject subject = {&function, cut, kernel->cutName, kernel->bound,
                                 isa};
              !is_contained(subjects, subject))
            subjects.push_back(subject);
  return subjects;
}

} // namespace fmath::measure
