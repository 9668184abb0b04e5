#include "driver/Options.h"

#include "clang/Options/Options.h"
#include "llvm/ADT/FloatingPointMode.h"
#include "llvm/Option/ArgList.h"

using namespace llvm;
using namespace fmathc;

void fmathc::printOwnOptions(raw_ostream &stream) {
  stream << "OVERVIEW: fmathc, a C compiler with inline, vectorized math "
            "within a stated bound\n\n"
            "USAGE: fmathc [options] file...\n\n"
            "FMATHC OPTIONS:"
#include "driver/Usage.inc"
            "\nEverything else is as in Clang:\n\n";
}

opt::InputArgList fmathc::parseAsClang(ArrayRef<const char *> arguments,
                                       unsigned visibility) {
  unsigned missingIndex = 0;
  unsigned missingCount = 0;
  return clang::getDriverOptTable().ParseArgs(
      arguments, missingIndex, missingCount, opt::Visibility(visibility));
}

Expected<bool> Options::take(const char *argument) {
  auto [name, value] = StringRef(argument).split('=');
  if (name == "-fmath-ulp") {
    if (Error error = ulp.add(value))
      return error;
    forCompiler.push_back(argument);
  } else if (is_contained<StringRef>(
                 {"-fmath-reproducible", "-fno-math-reproducible"},
                 StringRef(argument))) {
    isReproducible = name == "-fmath-reproducible";
    ulp.fallback = isReproducible ? std::optional(1.0) : std::nullopt;
    forCompiler.push_back(argument);
  } else if (name == "--emit" && value == "c") {
    emit = Emit::C;
  } else if (name == "--emit") {
    if (value != "mlir" && value != "mlir-opt")
      return createStringError("the value must be 'c', 'mlir' or 'mlir-opt'");
    emit = value == "mlir" ? Emit::RaisedMlir : Emit::OptimizedMlir;
    forCompiler.push_back(argument);
  } else if (name == "-fmath-remarks") {
    bool isBare = name == argument;
    if (!isBare && value != "missed" && value != "all")
      return createStringError("the value must be 'missed' or 'all'");
    if (isBare || value == "all")
      forCompiler.push_back("-Rpass=fmath");
    if (!isBare)
      forCompiler.push_back("-Rpass-missed=fmath");
    if (value == "all")
      forCompiler.push_back("-Rpass-analysis=fmath");
  } else {
    if (name == "-fdenormal-fp-math") {
      DenormalMode mode = parseDenormalFPAttribute(value);
      keepsSubnormals = mode != DenormalMode::getPreserveSign();
      // Clang's driver does not pass on its default.
      if (mode == DenormalMode::getIEEE())
        forCompiler.push_back(argument);
    }
    return false;
  }
  return true;
}

Error Options::extractFrom(SmallVectorImpl<const char *> &arguments,
                           unsigned visibility) {
  // Clang's parser tells an option from the value of the one before it.
  SmallVector<unsigned> taken;
  for (const opt::Arg *parsed : parseAsClang(arguments, visibility)) {
    const char *argument = arguments[parsed->getIndex()];
    Expected<bool> isOurs = take(argument);
    if (!isOurs)
      return createStringError(Twine("invalid argument '") + argument +
                               "': " + toString(isOurs.takeError()));
    if (*isOurs)
      taken.push_back(parsed->getIndex());
  }
  for (unsigned index : reverse(taken))
    arguments.erase(arguments.begin() + index);
  return Error::success();
}
