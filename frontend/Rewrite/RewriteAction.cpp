#include "frontend/Rewrite/RewriteAction.h"

#include "frontend/MarkCalls.h"
#include "frontend/Pragmas.h"
#include "frontend/Rewrite/ExactSites.h"
#include "frontend/Rewrite/FitEdits.h"
#include "frontend/Rewrite/Helpers.h"
#include "frontend/Rewrite/PermittedCalls.h"
#include "lowering/C/Prelude.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/IR/LLVMContext.h"

using namespace clang;
using namespace fmathc;

namespace {
/// Finds the sites of each function, and puts probes and markers in it.
class SiteFinder : public ASTConsumer, DynamicRecursiveASTVisitor {
public:
  SiteFinder(CompilerInstance &compiler, const UlpOptions &options,
             bool isReproducible)
      : isReproducible(isReproducible), compiler(compiler),
        places(compiler.getPreprocessor()), probes(compiler.getASTContext()),
        edits(compiler), calls(places, probes, edits),
        exact(compiler.getASTContext(), places, probes, edits),
        fitSites(compiler.getASTContext(), places, probes),
        pragmas(Pragmas::install(compiler.getPreprocessor(), options)),
        marker(compiler.getASTContext(), options, pragmas, unreported) {
    marker.listener = [this](const MathCall &call, double ulp,
                             StringRef obstacle) {
      calls.add(call, *current, ulp, obstacle,
                !this->isReproducible && roundedToFloat.contains(call.expr));
    };
  }

  void Initialize(ASTContext &) override {
    // The kernels of an earlier run would prove other ranges than the calls
    // did. OpenMP prescribes the form of some expressions.
    isFirstRun = !edits.original().contains(preludeStart);
    findsExactSites = isFirstRun && !compiler.getLangOpts().OpenMP;
    hasTargets = edits.original().contains("GCC target");
  }

  bool HandleTopLevelDecl(DeclGroupRef group) override {
    if (!compiler.getDiagnostics().hasErrorOccurred())
      for (Decl *decl : group)
        findSitesIn(*decl);
    return true;
  }

  std::string rewrite(llvm::Module &module) {
    mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
    context.loadDialect<FMathDialect>();
    probes.measure(module, context);
    Prelude prelude(context, isReproducible);
    if (hasTargets)
      prelude.expectFusing();
    if (mayWatchExceptions())
      prelude.keepExceptions();
    FitEdits fits(probes, edits, isReproducible);
    fits.choose(fitSites.all(), prelude, context);
    exact.rewrite(prelude);
    calls.rewrite(prelude);
    fits.apply();
    for (const FunctionDecl *function : functions)
      keepHelperInline(*function, edits);
    return edits.finish(prelude.text());
  }

private:
  void findSitesIn(Decl &decl) {
    current = dyn_cast<FunctionDecl>(&decl);
    if (current && current->getName().starts_with(preludePrefix))
      return;
    candidates.clear();
    TraverseDecl(&decl);
    if (!current || !current->doesThisDeclarationHaveABody())
      return;
    hasTargets |=
        (current->hasAttr<clang::TargetAttr>() ||
         current->hasAttr<TargetClonesAttr>()) &&
        !compiler.getSourceManager().isInSystemHeader(current->getLocation());
    if (findsExactSites && obstacleIn(*current).empty())
      addExactSites();
    if (compiler.getSourceManager().isWrittenInMainFile(current->getBeginLoc()))
      functions.push_back(current);
    marker.markCallsIn(*current);
    if (findsFits())
      fitSites.addSitesOf(*current);
  }

  bool mayWatchExceptions() const {
    return FPOptions(compiler.getLangOpts()).isFPConstrained() ||
           compiler.getPreprocessor().isMacroDefined("FE_ALL_EXCEPT") ||
           edits.original().contains("FENV_ACCESS");
  }

  bool findsFits() const { return isFirstRun && pragmas.permitsAnyFit(); }

  void addExactSites() {
    for (Stmt *candidate : candidates) {
      if (auto *choice = dyn_cast<ConditionalOperator>(candidate))
        exact.add(*choice);
      else if (auto *branch = dyn_cast<IfStmt>(candidate))
        exact.add(*branch, successors.lookup(branch));
      else
        exact.add(*cast<BinaryOperator>(candidate));
    }
  }

  bool VisitIfStmt(IfStmt *branch) override {
    candidates.insert(branch);
    return true;
  }

  bool VisitCompoundStmt(CompoundStmt *block) override {
    for (auto [code, next] :
         llvm::zip(block->body(),
                   llvm::drop_begin(block->body(), !block->body_empty())))
      if (isa<IfStmt>(code))
        successors[code] = next;
    return true;
  }

  bool VisitExpr(Expr *value) override {
    if (findsFits())
      fitSites.note(*value);
    else if (!isFirstRun)
      FitEdits::retireEarlierFit(*value, places, edits);
    if (isa<BinaryOperator, ConditionalOperator>(value))
      candidates.insert(value);
    else if (const auto *reference = dyn_cast<DeclRefExpr>(value))
      places.note(*reference);
    else if (const auto *cast = dyn_cast<CastExpr>(value);
             cast && cast->getCastKind() == CK_FloatingCast &&
             cast->getType()->isFloat32Type())
      roundedToFloat.insert(cast->getSubExpr()->IgnoreParens());
    return true;
  }

  bool isReproducible;
  CompilerInstance &compiler;
  Places places;
  Probes probes;
  Edits edits;
  PermittedCalls calls;
  ExactSites exact;
  FitSites fitSites;
  const Pragmas &pragmas;
  CallSites unreported;
  CallMarker marker;

  std::vector<const FunctionDecl *> functions;
  FunctionDecl *current = nullptr;
  llvm::SetVector<Stmt *> candidates;
  llvm::DenseMap<const Stmt *, const Stmt *> successors;
  llvm::DenseSet<const Expr *> roundedToFloat;
  bool isFirstRun = true, findsExactSites = false;
  /// Whether some function may have an FMA that the file has not.
  bool hasTargets = false;
};

class IncludeFinder : public PPCallbacks {
public:
  IncludeFinder(const SourceManager &sources, std::vector<std::string> &paths)
      : sources(sources), paths(paths) {}

  void LexedFileChanged(FileID file, LexedFileChangeReason reason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    OptionalFileEntryRef entry = sources.getFileEntryRefForID(file);
    if (!entry || reason != LexedFileChangeReason::EnterFile ||
        file == sources.getMainFileID())
      return;
    SmallString<128> path(entry->getName());
    sources.getFileManager().makeAbsolutePath(path);
    paths.emplace_back(path);
  }

private:
  const SourceManager &sources;
  std::vector<std::string> &paths;
};

class RewriteAction : public ASTFrontendAction {
public:
  RewriteAction(const UlpOptions &options, bool isReproducible,
                Rewritten &result)
      : options(options), isReproducible(isReproducible), result(result) {}

private:
  /// The code serves only the analysis, whatever the flags would make of it.
  static void generateForAnalysis(CompilerInstance &compiler) {
    LangOptions &language = compiler.getLangOpts();
    language.NoHonorNaNs = language.NoHonorInfs = false;
    language.ExpStrictFP = true;
    language.Sanitize.clear();
    CodeGenOptions &code = compiler.getCodeGenOpts();
    code.OptimizationLevel = 2;
    code.setInlining(CodeGenOptions::NormalInlining);
    code.setDebugInfo(llvm::codegenoptions::NoDebugInfo);
    code.CoverageMapping = false;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler,
                                                 StringRef file) override {
    compiler.getPreprocessor().addPPCallbacks(std::make_unique<IncludeFinder>(
        compiler.getSourceManager(), result.includes));
    if (getCurrentFileKind().getLanguage() != Language::C)
      return std::make_unique<ASTConsumer>();
    generateForAnalysis(compiler);
    std::vector<std::unique_ptr<ASTConsumer>> consumers;
    auto append = [&](auto consumer) {
      auto *appended = consumer.get();
      consumers.push_back(std::move(consumer));
      return appended;
    };
    finder =
        append(std::make_unique<SiteFinder>(compiler, options, isReproducible));
    generator = append(CreateLLVMCodeGen(compiler, file, llvmContext));
    return std::make_unique<MultiplexConsumer>(std::move(consumers));
  }

  void ExecuteAction() override {
    CompilerInstance &compiler = getCompilerInstance();
    if (!finder)
      return;
    ASTFrontendAction::ExecuteAction();
    if (!compiler.getDiagnostics().hasErrorOccurred())
      result.text = finder->rewrite(*generator->GetModule());
  }

  const UlpOptions &options;
  bool isReproducible;
  Rewritten &result;
  llvm::LLVMContext llvmContext;
  SiteFinder *finder = nullptr;
  CodeGenerator *generator = nullptr;
};
} // namespace

std::unique_ptr<FrontendAction>
fmathc::createRewriteAction(const UlpOptions &options, bool isReproducible,
                            Rewritten &result) {
  return std::make_unique<RewriteAction>(options, isReproducible, result);
}
