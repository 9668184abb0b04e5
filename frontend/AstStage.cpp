#include "frontend/AstStage.h"

#include "frontend/MarkCalls.h"
#include "frontend/MendFlags.h"
#include "frontend/Pragmas.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Decl.h"
#include "clang/AST/DeclGroup.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

using namespace clang;
using namespace fmathc;

/// Clang makes plugins without arguments, so they find their stage here.
static AstStage *activeStage = nullptr;

AstStage::AstStage(const UlpOptions &options, CallSites &sites)
    : options(options), sites(sites) {
  activeStage = this;
}

AstStage::~AstStage() { activeStage = nullptr; }

bool fmathc::isPlainC(const LangOptions &language) {
  return !language.CPlusPlus && !language.OpenCL && !language.ObjC;
}

bool fmathc::leadsToCode(frontend::ActionKind action) {
  using namespace frontend;
  return llvm::is_contained({EmitAssembly, EmitBC, EmitCodeGenOnly, EmitLLVM,
                             EmitLLVMOnly, EmitObj, GeneratePCH},
                            action);
}

namespace {
class Consumer : public ASTConsumer {
public:
  Consumer(CompilerInstance &compiler, AstStage &stage)
      : compiler(compiler),
        pragmas(Pragmas::install(compiler.getPreprocessor(), stage.options)),
        marker(compiler.getASTContext(), stage.options, pragmas, stage.sites) {}

  bool HandleTopLevelDecl(DeclGroupRef group) override {
    if (!leadsToCode(compiler.getFrontendOpts().ProgramAction) ||
        compiler.getDiagnostics().hasErrorOccurred())
      return true;
    for (Decl *decl : group)
      if (auto *function = dyn_cast<FunctionDecl>(decl);
          function && function->doesThisDeclarationHaveABody()) {
        hasMended |= mendFlags(*function);
        marker.markCallsIn(*function);
      }
    return true;
  }

  void HandleTranslationUnit(ASTContext &) override {
    LangOptions &language = compiler.getLangOpts();
    if (compiler.getFrontendOpts().ProgramAction == frontend::GeneratePCH)
      pragmas.saveInPrecompiledHeader();
    // The back end would fuse any multiply and add, whatever their flags.
    else if ((marker.hasMarkedAny() || hasMended ||
              compiler.getASTContext().getExternalSource()) &&
             language.getDefaultFPContractMode() == LangOptions::FPM_Fast)
      language.setDefaultFPContractMode(LangOptions::FPM_FastHonorPragmas);
  }

private:
  CompilerInstance &compiler;
  Pragmas &pragmas;
  CallMarker marker;
  bool hasMended = false;
};

class Plugin : public PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const CompilerInstance &compiler,
                 const std::vector<std::string> &) override {
    return activeStage && isPlainC(compiler.getLangOpts());
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler,
                                                 StringRef) override {
    // Without this, Clang ignores float_control on 32-bit ARM.
    if (const llvm::Triple &triple = compiler.getTarget().getTriple();
        triple.isARM() || triple.isThumb())
      compiler.getLangOpts().ExpStrictFP = true;
    return std::make_unique<Consumer>(compiler, *activeStage);
  }
};
} // namespace

static const FrontendPluginRegistry::Add<Plugin>
    registration("fmath", "marks the math calls that may be approximated");
