// The driver: Clang's own, with fmathc as the compiler that its jobs run.

#include "driver/Compiler.h"
#include "driver/Options.h"
#include "driver/Remarks/Summary.h"
#include "driver/SourceToSource.h"

#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Basic/Stack.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Options/Options.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/WithColor.h"
#include "llvm/TargetParser/Host.h"

using namespace clang;
using namespace fmathc;

static std::string ownPath(const char *invokedAs) {
  static int anchor;
  return llvm::sys::fs::getMainExecutable(invokedAs, &anchor);
}

static SmallString<128> ownHeaders(StringRef executable) {
  SmallString<128> headers =
      llvm::sys::path::parent_path(llvm::sys::path::parent_path(executable));
  llvm::sys::path::append(headers, "lib", "fmathc", "include");
  return headers;
}

/// Asks Clang for one LLVM IR job, whose output the MLIR then takes over.
static void requestMlir(SmallVectorImpl<const char *> &arguments,
                        const llvm::opt::InputArgList &given) {
  for (const llvm::opt::Arg *compileOnly : given.filtered(options::OPT_c))
    arguments[compileOnly->getIndex()] = "-S";
  if (!given.hasArg(options::OPT_o))
    arguments.insert(arguments.begin(), {"-o", "-"});
  arguments.insert(arguments.begin(), {"-S", "-emit-llvm"});
}

/// Adding to the finished jobs, and not to the command line, keeps a link
/// free of warnings about unused options and recorded command lines Clang's.
static void addToCompilerJobs(driver::Compilation &compilation,
                              const Options &options, StringRef executable) {
  const char *headersArgument =
      compilation.getArgs().MakeArgString(ownHeaders(executable));

  for (driver::Command &job : compilation.getJobs()) {
    llvm::opt::ArgStringList arguments = job.getArguments();
    if (arguments.empty() || StringRef(arguments.front()) != "-cc1")
      continue;
    // Early, so that the user's own -Rpass has the last word.
    arguments.insert(arguments.begin() + 1, options.forCompiler.begin(),
                     options.forCompiler.end());
    if (options.isReproducible &&
        !compilation.getInputArgs().hasArgNoClaim(options::OPT_ffp_contract))
      arguments.push_back("-ffp-contract=off");
    arguments.append({"-idirafter", headersArgument});
    job.replaceArguments(std::move(arguments));
  }
}

static int execute(driver::Driver &driver, driver::Compilation &compilation) {
  SmallVector<std::pair<int, const driver::Command *>> failures;
  int status = driver.ExecuteCompilation(compilation, failures);
  if (status == 0 && !failures.empty())
    status = failures.front().first;
  return status < 0 ? 1 : status;
}

static int drive(SmallVectorImpl<const char *> &commandLine,
                 llvm::Error expansionError) {
  std::unique_ptr<DiagnosticOptions> diagnosticOptions =
      CreateAndPopulateDiagOpts(commandLine);
  // Only the compiler jobs know the sources that this file speaks of.
  diagnosticOptions->DiagnosticSuppressionMappingsFile.clear();
  TextDiagnosticPrinter printer(llvm::errs(), *diagnosticOptions);
  printer.setPrefix("fmathc");
  DiagnosticsEngine diagnostics(DiagnosticIDs::create(), *diagnosticOptions,
                                &printer, /*ShouldOwnClient=*/false);
  ProcessWarningOptions(diagnostics, *diagnosticOptions,
                        *llvm::vfs::getRealFileSystem(), /*ReportDiags=*/false);

  SmallVector<const char *> arguments(llvm::drop_begin(commandLine));
  Options options;
  if (llvm::Error error = llvm::joinErrors(
          std::move(expansionError),
          options.extractFrom(arguments, options::ClangOption))) {
    diagnostics.Report(
        diagnostics.getCustomDiagID(DiagnosticsEngine::Error, "%0"))
        << toString(std::move(error));
    return 1;
  }
  llvm::opt::InputArgList given = parseAsClang(arguments, options::ClangOption);
  if (options.emit == Emit::C && !given.hasArg(options::OPT_help))
    return rewriteSources(ArrayRef(commandLine).drop_front(),
                          ownHeaders(ownPath(commandLine.front())));
  if (options.emit != Emit::Code)
    requestMlir(arguments, given);
  if (given.hasArg(options::OPT_help, options::OPT__help_hidden))
    printOwnOptions(llvm::outs());

  // Built as Clang, the driver finds Clang's headers, runtimes and linker.
  driver::Driver driver(FMATHC_CLANG, llvm::sys::getDefaultTargetTriple(),
                        diagnostics);
  driver.Name = "fmathc";
  driver.ClangExecutable = ownPath(commandLine.front());
  auto inProcess = [](SmallVectorImpl<const char *> &job) {
    return runJob(job);
  };
  if (given.hasFlag(options::OPT_fintegrated_cc1,
                    options::OPT_fno_integrated_cc1, true)) {
    driver.CC1Main = inProcess;
    llvm::CrashRecoveryContext::Enable();
  }

  arguments.insert(arguments.begin(), commandLine.front());
  std::unique_ptr<driver::Compilation> compilation(
      driver.BuildCompilation(arguments));
  // After Clang's lines, which build systems parse.
  if (given.hasArg(options::OPT__version))
    llvm::outs() << "fmathc version " FMATHC_VERSION "\n";
  if (!compilation || compilation->containsError())
    return 1;
  addToCompilerJobs(*compilation, options, driver.ClangExecutable);
  return execute(driver, *compilation);
}

static int summarize(ArrayRef<const char *> arguments) {
  llvm::Error error = summarizeRemarks(arguments, llvm::outs());
  if (!error)
    return 0;
  llvm::WithColor::error(llvm::errs(), "fmathc")
      << toString(std::move(error)) << '\n';
  return 1;
}

int main(int argc, const char **argv) {
  llvm::InitLLVM llvmLifetime(argc, argv);
  llvm::setBugReportMsg("fmathc has crashed. Please report it to the fmathc "
                        "project, with the source and the command line.\n");
  noteBottomOfStack();
  if (llvm::sys::Process::FixupStandardFileDescriptors())
    return 1;
  if (argc > 1 && StringRef(argv[1]).starts_with(summaryOption))
    return summarize({argv + 1, argv + argc});
  llvm::InitializeAllTargets();
  llvm::InitializeAllTargetMCs();
  llvm::InitializeAllAsmPrinters();
  llvm::InitializeAllAsmParsers();

  SmallVector<const char *> commandLine(argv, argv + argc);
  llvm::BumpPtrAllocator strings;
  llvm::Error expansionError =
      driver::expandResponseFiles(commandLine, /*ClangCLMode=*/false, strings);
  if (!expansionError && commandLine.size() > 1 &&
      StringRef(commandLine[1]).starts_with("-cc1"))
    return runJob(commandLine);
  return drive(commandLine, std::move(expansionError));
}
