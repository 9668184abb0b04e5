// libFuzzer's target: each line of the input is read as an option, and as the
// text of a `#pragma fmath`.

#include "driver/Options.h"
#include "frontend/Pragmas.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Options/Options.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
using namespace fmathc;

namespace {
class ReadPragmas : public clang::SyntaxOnlyAction {
public:
  explicit ReadPragmas(const UlpOptions &options) : options(options) {}

  bool BeginSourceFileAction(clang::CompilerInstance &compiler) override {
    compiler.getDiagnostics().setClient(new clang::DiagnosticConsumer);
    compiler.setVerboseOutputStream(nulls());
    Pragmas::install(compiler.getPreprocessor(), options);
    return true;
  }

private:
  const UlpOptions &options;
};
} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  BumpPtrAllocator allocator;
  StringSaver saver(allocator);
  SmallVector<const char *> arguments;
  std::string source;
  for (StringRef line : split(StringRef(data, size), '\n')) {
    arguments.push_back(saver.save(line).begin());
    source += ("#pragma fmath " + line + "\n;\n").str();
  }
  Options options;
  consumeError(options.extractFrom(arguments, clang::options::ClangOption));
  options.ulp.summary();
  clang::tooling::runToolOnCodeWithArgs(
      std::make_unique<ReadPragmas>(options.ulp), source, {}, "input.c");
  return 0;
}
