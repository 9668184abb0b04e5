#include "driver/Compiler.h"

#include "driver/Options.h"
#include "driver/Pipeline.h"
#include "driver/Remarks/Verdicts.h"
#include "frontend/AstStage.h"

#include "clang/Basic/DiagnosticCategories.h"
#include "clang/CodeGen/ObjectFilePCHContainerWriter.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendDiagnostic.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/FrontendTool/Utils.h"
#include "clang/Options/Options.h"
#include "clang/Serialization/ObjectFilePCHContainerReader.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Support/Timer.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/WithColor.h"

using namespace clang;
using namespace fmathc;

static int fail(llvm::Error error) {
  llvm::WithColor::error(llvm::errs(), "fmathc")
      << toString(std::move(error)) << '\n';
  return 1;
}

/// For jobs whose code is in Clang's executable and not in its libraries.
static int forwardToClang(ArrayRef<const char *> arguments) {
  SmallVector<StringRef> commandLine{FMATHC_CLANG};
  llvm::append_range(commandLine, arguments);
  return llvm::sys::ExecuteAndWait(FMATHC_CLANG, commandLine);
}

static void reportBackEndError(void *diagnostics, const char *message,
                               bool isCrash) {
  static_cast<DiagnosticsEngine *>(diagnostics)
          ->Report(diag::err_fe_error_backend)
      << message;
  // This removes the partial output.
  llvm::sys::RunInterruptHandlers();
  constexpr int internalError = 70;
  llvm::sys::Process::Exit(isCrash ? internalError : 1);
}

/// Runs the compiler under -ftime-trace and -ftime-report.
static bool executeTimed(CompilerInstance &compiler) {
  const FrontendOptions &frontend = compiler.getFrontendOpts();
  if (!frontend.TimeTracePath.empty())
    llvm::timeTraceProfilerInitialize(frontend.TimeTraceGranularity, "fmathc",
                                      frontend.TimeTraceVerbose);
  bool isTimed = compiler.getCodeGenOpts().TimePasses;
  if (isTimed)
    compiler.createFrontendTimer();
  bool succeeded = [&] {
    llvm::TimeTraceScope trace("ExecuteCompiler");
    llvm::TimeRegion timer(isTimed ? &compiler.getFrontendTimer() : nullptr);
    return ExecuteCompilerInvocation(&compiler);
  }();
  llvm::TimerGroup::printAll(llvm::errs());
  llvm::TimerGroup::clearAll();
  if (llvm::timeTraceProfilerEnabled()) {
    if (llvm::Error error =
            llvm::timeTraceProfilerWrite(frontend.TimeTracePath, ""))
      succeeded = !fail(std::move(error));
    llvm::timeTraceProfilerCleanup();
  }
  return succeeded;
}

static bool variesByTarget(const LangOptions &language) {
  return language.AllowFPReassoc || language.AllowRecip ||
         language.getDefaultFPContractMode() != LangOptions::FPM_Off;
}

static bool wantsRemarks(const CodeGenOptions &code) {
  return !code.OptRecordFile.empty() ||
         code.OptimizationRemark.hasValidPattern() ||
         code.OptimizationRemarkMissed.hasValidPattern() ||
         code.OptimizationRemarkAnalysis.hasValidPattern();
}

/// Counters, and checks that return, cut an expression in pieces; a fit would
/// give each piece the whole bound. Shadow values cannot follow a fit.
static bool isInstrumented(const CompilerInstance &compiler) {
  const CodeGenOptions &code = compiler.getCodeGenOpts();
  return !code.SanitizeRecover.empty() || code.hasProfileInstr() ||
         !code.CoverageDataFile.empty() || code.InstrumentFunctions ||
         compiler.getLangOpts().Sanitize.hasOneOf(
             SanitizerKind::Memory | SanitizerKind::NumericalStability);
}

/// Reports the options that cannot do for this file what they ask.
static void checkOptions(CompilerInstance &compiler, const Options &options) {
  DiagnosticsEngine &diagnostics = compiler.getDiagnostics();
  if (isPlainC(compiler.getLangOpts())) {
    if (options.isReproducible && variesByTarget(compiler.getLangOpts()))
      diagnostics.Report(diagnostics.getCustomDiagID(
          DiagnosticsEngine::Warning,
          "-fmath-reproducible covers only the math functions: fast-math and "
          "-ffp-contract let the arithmetic around them differ by target"));
  } else if (options.emit != Emit::Code) {
    diagnostics.Report(diagnostics.getCustomDiagID(DiagnosticsEngine::Error,
                                                   "--emit takes only C"));
  } else if (options.ulp.permitsAny() &&
             leadsToCode(compiler.getFrontendOpts().ProgramAction)) {
    diagnostics.Report(diagnostics.getDiagnosticIDs()->getCustomDiagID(
        {diag::Severity::Warning,
         "fmathc replaces math calls only in C; this file is compiled as by "
         "Clang",
         DiagnosticIDs::CLASS_WARNING, /*ShowInSystemHeader=*/false,
         /*ShowInSystemMacro=*/false, diag::Group::UnusedCommandLineArgument}));
  }
}

static int compile(CompilerInstance &compiler, const Options &options) {
  FrontendOptions &frontend = compiler.getFrontendOpts();
  bool emitsMlir = options.emit != Emit::Code &&
                   frontend.ProgramAction == frontend::EmitLLVM;
  if (emitsMlir)
    frontend.ProgramAction = frontend::EmitLLVMOnly;

  checkOptions(compiler, options);
  if (compiler.getDiagnostics().hasErrorOccurred())
    return 1;

  const CodeGenOptions &code = compiler.getCodeGenOpts();
  CallSites sites;
  sites.areWanted = wantsRemarks(code);
  sites.hasColumns = code.DebugColumnInfo;
  Verdicts verdicts(sites,
                    {.optimizesFully = code.OptimizationLevel >= 2,
                     .vectorizes = code.VectorizeLoop != 0,
                     .noNaNs = compiler.getLangOpts().NoHonorNaNs != 0,
                     .noSignedZeros = compiler.getLangOpts().NoSignedZero != 0},
                    compiler.getDiagnostics());
  AstStage astStage(options.ulp, sites);
  Pipeline pipeline({.emit = emitsMlir ? options.emit : Emit::Code,
                     .vectorizes = compiler.getCodeGenOpts().VectorizeLoop != 0,
                     .keepsSubnormals = options.keepsSubnormals,
                     .isReproducible = options.isReproducible,
                     .isInstrumented = isInstrumented(compiler)},
                    sites.areWanted ? &verdicts : nullptr);
  if (isPlainC(compiler.getLangOpts()))
    compiler.getCodeGenOpts().PassBuilderCallbacks.emplace_back(
        [&](llvm::PassBuilder &builder) { pipeline.addTo(builder); });

  llvm::ScopedFatalErrorHandler handler(reportBackEndError,
                                        &compiler.getDiagnostics());
  if (!executeTimed(compiler))
    return 1;
  if (!emitsMlir)
    return 0;
  llvm::Error error =
      llvm::writeToOutput(frontend.OutputFile, [&](llvm::raw_ostream &stream) {
        stream << pipeline.emittedMlir();
        return llvm::Error::success();
      });
  return error ? fail(std::move(error)) : 0;
}

int fmathc::runJob(ArrayRef<const char *> commandLine) {
  SmallVector<const char *> arguments(commandLine.drop_front());
  if (StringRef(arguments.front()) != "-cc1")
    return forwardToClang(arguments);
  Options options;
  if (llvm::Error error = options.extractFrom(arguments, options::CC1Option))
    return fail(std::move(error));

  // How to print diagnostics is among the arguments, so these have to wait.
  TextDiagnosticBuffer early;
  DiagnosticOptions earlyOptions;
  DiagnosticsEngine earlyDiagnostics(DiagnosticIDs::create(), earlyOptions,
                                     &early, /*ShouldOwnClient=*/false);
  auto invocation = std::make_shared<CompilerInvocation>();
  bool isValid = CompilerInvocation::CreateFromArgs(
      *invocation, arguments, earlyDiagnostics, commandLine.front());
  const FrontendOptions &frontend = invocation->getFrontendOpts();
  if (frontend.PrintSupportedCPUs || frontend.PrintSupportedExtensions ||
      frontend.PrintEnabledExtensions)
    return forwardToClang(arguments);

  auto containers = std::make_shared<PCHContainerOperations>();
  containers->registerWriter(std::make_unique<ObjectFilePCHContainerWriter>());
  containers->registerReader(std::make_unique<ObjectFilePCHContainerReader>());
  auto compiler = std::make_unique<CompilerInstance>(invocation, containers);
  compiler->createVirtualFileSystem(llvm::vfs::getRealFileSystem(), &early);
  compiler->createDiagnostics();
  early.FlushDiagnostics(compiler->getDiagnostics());
  if (!isValid) {
    compiler->getDiagnosticClient().finish();
    return 1;
  }

  int status = compile(*compiler, options);
  if (frontend.DisableFree)
    llvm::BuryPointer(std::move(compiler));
  return status;
}
