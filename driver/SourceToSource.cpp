#include "driver/SourceToSource.h"

#include "driver/Options.h"
#include "frontend/Rewrite/RewriteAction.h"
#include "lowering/C/Prelude.h"

#include "clang/Basic/FileManager.h"
#include "clang/Driver/Types.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Options/OptionUtils.h"
#include "clang/Options/Options.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/WithColor.h"

#include <map>
#include <set>

using namespace llvm;
using namespace fmathc;
namespace tooling = clang::tooling;
namespace options = clang::options;
namespace fs = sys::fs;
namespace path = sys::path;

namespace {
struct Request {
  std::optional<std::string> buildDirectory, output;
  std::vector<std::string> files, flags;
};

struct Results {
  /// By absolute path. Empty for a file that is to be copied.
  std::map<std::string, std::optional<std::string>> texts;
  std::set<std::string> includes;
};
} // namespace

static Request readRequest(ArrayRef<const char *> commandLine) {
  Request request;
  SmallVector<const char *> arguments(commandLine);
  // To Clang, -p is a flag for profiling.
  if (auto *option = find(arguments, StringRef("-p"));
      arguments.end() - option >= 2) {
    request.buildDirectory = option[1];
    arguments.erase(option, option + 2);
  }
  opt::InputArgList given = parseAsClang(arguments, options::ClangOption);
  for (const opt::Arg *argument : given) {
    opt::ArgStringList rendered;
    if (argument->getOption().matches(options::OPT_o))
      request.output = argument->getValue();
    else if (argument->getOption().matches(options::OPT_INPUT))
      request.files.emplace_back(argument->getValue());
    else
      argument->render(given, rendered);
    append_range(request.flags, rendered);
  }
  return request;
}

static std::string absolute(StringRef file, StringRef directory = "") {
  SmallString<128> full(file);
  if (!directory.empty())
    path::make_absolute(directory, full);
  std::ignore = fs::make_absolute(full);
  // The file itself may be a link, whose name is the one to mirror.
  SmallString<128> parent;
  if (fs::real_path(path::parent_path(full), parent))
    return std::string(full);
  path::append(parent, path::filename(full));
  return std::string(parent);
}

/// The flags of another compiler, less those that Clang does not know.
static void dropUnknownFlags(SmallVectorImpl<const char *> &arguments) {
  opt::InputArgList given = parseAsClang(arguments, options::ClangOption);
  for (const opt::Arg *argument : given)
    if (argument->getOption().matches(options::OPT_UNKNOWN) ||
        argument->getOption().hasFlag(options::Unsupported))
      arguments[argument->getIndex()] = nullptr;
  erase(arguments, nullptr);
}

/// `flags` have the last word over those of `command`.
static Error rewriteFile(const tooling::CompileCommand &command,
                         ArrayRef<std::string> flags, StringRef ownHeaders,
                         Results &results) {
  auto asPointer = std::mem_fn(&std::string::c_str);
  SmallVector<const char *> arguments(
      map_range(drop_begin(command.CommandLine), asPointer));
  Options own;
  if (Error error = own.extractFrom(arguments, options::ClangOption))
    return error;
  dropUnknownFlags(arguments);
  append_range(arguments, map_range(flags, asPointer));
  if (Error error = own.extractFrom(arguments, options::ClangOption))
    return error;

  std::vector<std::string> line{FMATHC_CLANG, "-Qunused-arguments", "-w",
                                "-resource-dir=" +
                                    clang::GetResourcesPath(FMATHC_CLANG),
                                "-D" + rewritingMacro.str()};
  copy_if(own.forCompiler, std::back_inserter(line),
          [](StringRef flag) { return flag.starts_with("-R"); });
  append_range(line, arguments);
  append_values(line, "-idirafter", ownHeaders.str());
  for (const tooling::ArgumentsAdjuster &adjust :
       {tooling::getClangStripOutputAdjuster(),
        tooling::getClangStripDependencyFileAdjuster(),
        tooling::getClangSyntaxOnlyAdjuster()})
    line = adjust(line, command.Filename);

  IntrusiveRefCntPtr<vfs::FileSystem> disk = vfs::createPhysicalFileSystem();
  if (std::error_code code =
          disk->setCurrentWorkingDirectory(command.Directory))
    return createFileError(command.Directory, code);
  auto files =
      makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(), disk);
  Rewritten rewritten;
  if (!tooling::ToolInvocation(
           line, createRewriteAction(own.ulp, own.isReproducible, rewritten),
           files.get())
           .run())
    return createStringError("'" + command.Filename +
                             "' does not compile; nothing was written");

  for (const std::string &include : rewritten.includes)
    results.includes.insert(absolute(include));
  auto [known, isNew] = results.texts.try_emplace(
      absolute(command.Filename, command.Directory), rewritten.text);
  if (!isNew && known->second && known->second != rewritten.text) {
    WithColor::warning(errs(), "fmathc")
        << "'" << known->first
        << "' stays as it is: its compile commands ask for different edits\n";
    known->second.reset();
  }
  return Error::success();
}

/// Compares files and not names, so that no link leads to an input.
static Error protectInputs(ArrayRef<std::string> outputs,
                           const Results &results) {
  std::set<fs::UniqueID> inputs;
  fs::UniqueID identity;
  for (const std::string &input : concat<const std::string>(
           results.includes, make_first_range(results.texts)))
    if (!fs::getUniqueID(input, identity))
      inputs.insert(identity);
  for (const std::string &output : outputs)
    if (!fs::getUniqueID(output, identity) && inputs.contains(identity))
      return createStringError("'" + output +
                               "' is an input; nothing was written");
  return Error::success();
}

static Error write(StringRef output, StringRef text) {
  return writeToOutput(output, [&](raw_ostream &stream) {
    stream << text;
    return Error::success();
  });
}

static Error rewriteOneFile(const Request &request, StringRef ownHeaders) {
  if (request.files.size() != 1)
    return createStringError(
        "--emit=c takes one file, or -p and a directory that holds "
        "compile_commands.json");
  const std::string &file = request.files.front();
  Results results;
  std::string output = request.output.value_or("-");
  if (Error error = rewriteFile(
          {".", file, {FMATHC_CLANG}, ""},
          to_vector(concat<const std::string>(request.flags, request.files)),
          ownHeaders, results))
    return error;
  if (!results.texts.begin()->second)
    return createStringError("--emit takes only C, which '" + file +
                             "' is not");
  if (results.includes.contains(absolute(file)))
    return createStringError("'" + file + "' includes itself, as a header");
  if (Error error = protectInputs(output, results))
    return error;
  return write(output, *results.texts.begin()->second);
}

static bool isWithin(StringRef file, StringRef directory) {
  return file.consume_front(directory) &&
         (directory.ends_with("/") || file.starts_with("/"));
}

/// The sources, and the headers among them, so that the tree compiles.
static Error writeTree(Results results, StringRef root, StringRef directory) {
  for (const std::string &include : results.includes) {
    if (!isWithin(include, root))
      continue;
    if (std::optional<std::string> &text = results.texts[include]) {
      WithColor::warning(errs(), "fmathc")
          << "'" << include << "' stays as it is: it is also a header\n";
      text.reset();
    }
  }
  std::vector<std::string> outputs;
  for (StringRef file : make_first_range(results.texts)) {
    SmallString<128> output(directory);
    path::append(output, file.drop_front(root.size()));
    outputs.emplace_back(output);
  }
  if (Error error = protectInputs(outputs, results))
    return error;
  for (const auto &[output, entry] : zip_equal(outputs, results.texts)) {
    const auto &[input, text] = entry;
    std::error_code code = fs::create_directories(path::parent_path(output));
    if (!code && !text)
      code = fs::copy_file(input, output);
    if (code)
      return createFileError(output, code);
    if (Error error = text ? write(output, *text) : Error::success())
      return error;
  }
  return Error::success();
}

static bool isC(StringRef file) {
  namespace types = clang::driver::types;
  return types::lookupTypeForExtension(path::extension(file).ltrim('.')) ==
         types::TY_C;
}

static Error rewriteTree(const Request &request, StringRef ownHeaders) {
  if (!request.output)
    return createStringError("-p needs -o and a directory to write to");
  SmallString<128> listing(*request.buildDirectory);
  path::append(listing, "compile_commands.json");
  std::string problem;
  std::unique_ptr<tooling::CompilationDatabase> database =
      tooling::JSONCompilationDatabase::loadFromFile(
          listing, problem, tooling::JSONCommandLineSyntax::AutoDetect);
  if (!database)
    return createStringError("cannot read '" + listing + "': " + problem);
  database = tooling::inferTargetAndDriverMode(tooling::expandResponseFiles(
      std::move(database), vfs::createPhysicalFileSystem()));

  std::set<std::string> wanted;
  for (const std::string &file : request.files)
    wanted.insert(absolute(file));
  Results results;
  std::optional<std::string> root;
  for (const tooling::CompileCommand &command :
       database->getAllCompileCommands()) {
    std::string file = absolute(command.Filename, command.Directory);
    root = root.value_or(file);
    while (!isWithin(file, *root))
      root = path::parent_path(*root).str();
    if (!wanted.empty() && !wanted.contains(file))
      continue;
    if (!isC(file))
      results.texts[file];
    else if (Error error =
                 rewriteFile(command, request.flags, ownHeaders, results))
      return error;
  }
  for (const std::string &file : wanted)
    if (!results.texts.contains(file))
      return createStringError("'" + file + "' is not in '" + listing + "'");
  if (!root)
    return createStringError("'" + listing + "' lists no file");
  return writeTree(std::move(results), *root, *request.output);
}

int fmathc::rewriteSources(ArrayRef<const char *> arguments,
                           StringRef ownHeaders) {
  Request request = readRequest(arguments);
  Error error = request.buildDirectory ? rewriteTree(request, ownHeaders)
                                       : rewriteOneFile(request, ownHeaders);
  if (!error)
    return 0;
  WithColor::error(errs(), "fmathc") << toString(std::move(error)) << '\n';
  return 1;
}
