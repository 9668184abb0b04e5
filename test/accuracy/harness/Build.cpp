#include "test/accuracy/harness/Build.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace fmath::measure {

Command operator+(Command command, const Command &arguments) {
  append_range(command, arguments);
  return command;
}

Build::Build() {
  if (auto code = sys::fs::createUniqueDirectory("fmathc", directory)) {
    directory.clear();
    fail("cannot create a temporary directory: " + code.message());
  }
}

Build::~Build() {
  if (!directory.empty())
    std::ignore = sys::fs::remove_directories(directory);
}

std::string Build::path(StringRef name) const {
  return (directory + "/" + name).str();
}

std::string Build::write(StringRef name, StringRef contents) {
  writeTo(path(name), contents);
  return path(name);
}

void Build::writeTo(StringRef path, StringRef contents) {
  if (failed())
    return;
  if (Error error = writeToOutput(path, [&](raw_ostream &file) {
        file << contents;
        return Error::success();
      }))
    fail(toString(std::move(error)));
}

std::string Build::run(const Command &command) {
  // The redirection does not truncate the file.
  std::string log = write("log", "");
  if (failed())
    return {};
  ErrorOr<std::string> program = sys::findProgramByName(command.front());
  std::string output;
  int status = sys::ExecuteAndWait(
      program ? *program : command.front(), to_vector_of<StringRef>(command),
      /*Env=*/std::nullopt, {std::nullopt, log, log}, /*SecondsToWait=*/0,
      /*MemoryLimit=*/0, &output);
  if (auto buffer = MemoryBuffer::getFile(log))
    output += (*buffer)->getBuffer();
  if (status != 0)
    fail("this command failed: " + join(command, " ") + "\n" + output);
  printed += output;
  return output;
}

std::string Build::make(StringRef name, const Command &command) {
  run(command + Command{"-o", path(name)});
  return path(name);
}

std::string Build::compile(const Command &compiler, const std::string &source) {
  return make("loops.o", compiler + Command{"-fPIC", "-c", source});
}

void Build::fail(const Twine &message) {
  if (!failed())
    failure = message.str();
}

Error Build::error() const {
  return failed() ? createStringError(failure) : Error::success();
}

} // namespace fmath::measure
