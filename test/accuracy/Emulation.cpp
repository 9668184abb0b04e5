#include "test/accuracy/Emulation.h"

#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace fmath::measure {

/// llvm.x86.avx512.NAME is modelled by the function whose symbol is model.NAME.
static void callModels(Build &build, Module &module, const Module &models) {
  for (Function &intrinsic : make_early_inc_range(module)) {
    StringRef name = intrinsic.getName();
    if (!name.consume_front("llvm.x86.avx512.") || intrinsic.use_empty())
      continue;
    Function *model = models.getFunction(("model." + name).str());
    if (!model || model->getFunctionType() != intrinsic.getFunctionType())
      return build.fail("avx512-models.cpp has no model of " +
                        intrinsic.getName());
    intrinsic.replaceAllUsesWith(
        module.getOrInsertFunction(model->getName(), model->getFunctionType())
            .getCallee());
    intrinsic.eraseFromParent();
  }
}

static std::unique_ptr<Module> read(Build &build, StringRef path,
                                    LLVMContext &context) {
  SMDiagnostic diagnostic;
  std::unique_ptr<Module> module = parseIRFile(path, diagnostic, context);
  if (!module)
    build.fail(path + ": " + diagnostic.getMessage());
  return module;
}

static std::string retarget(Build &build, const std::string &path) {
  LLVMContext context;
  std::unique_ptr<Module> module = read(build, path, context);
  std::unique_ptr<Module> models =
      read(build, inBuildTree("test/accuracy/avx512-models.bc"), context);
  if (build.failed())
    return {};
  callModels(build, *module, *models);
  if (Linker::linkModules(*module, std::move(models), Linker::LinkOnlyNeeded))
    build.fail("the models of AVX-512 do not link");
  for (Function &function : *module) {
    if (function.getName().starts_with("model."))
      function.setLinkage(GlobalValue::InternalLinkage);
    for (StringRef attribute : {"target-cpu", "target-features", "tune-cpu"})
      function.removeFnAttr(attribute);
  }

  std::string text;
  raw_string_ostream(text) << *module;
  return build.write("retargeted.ll", text);
}

std::string compileEmulated(Build &build, const Command &compiler,
                            const std::string &source) {
  std::string loops = build.make(
      "loops.bc", compiler + Command{"-fPIC", "-c", "-emit-llvm", source});
  return build.make("loops.o",
                    {llvmTool("llc"), "-mcpu=x86-64-v3", "-filetype=obj",
                     "-relocation-model=pic", retarget(build, loops)});
}

} // namespace fmath::measure
