#include "test/accuracy/Emulation.h"

#include "test/accuracy/harness/Options.h"

#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace fmath::measure {

/// llvm.x86.avx512.NAME is modelled by the function whose symbol is model.NAME.
static void callModels(Build &build, Module &module) {
  for (Function &intrinsic : make_early_inc_range(module)) {
    StringRef name = intrinsic.getName();
    if (!name.consume_front("llvm.x86.avx512.") || intrinsic.use_empty())
      continue;
    Function *model = module.getFunction(("model." + name).str());
    if (!model || model->getFunctionType() != intrinsic.getFunctionType())
      return build.fail("avx512-models.c has no model of " +
                        intrinsic.getName());
    model->setLinkage(GlobalValue::InternalLinkage);
    intrinsic.replaceAllUsesWith(model);
    intrinsic.eraseFromParent();
  }
}

static std::string retarget(Build &build, const std::string &path) {
  if (build.failed())
    return {};
  LLVMContext context;
  SMDiagnostic diagnostic;
  std::unique_ptr<Module> module = parseIRFile(path, diagnostic, context);
  if (!module) {
    build.fail(diagnostic.getMessage());
    return {};
  }
  callModels(build, *module);
  for (Function &function : *module)
    for (StringRef attribute : {"target-cpu", "target-features", "tune-cpu"})
      function.removeFnAttr(attribute);

  std::string text;
  raw_string_ostream(text) << *module;
  return build.write("retargeted.ll", text);
}

/// Only with AVX-512 does Clang pass vectors as the intrinsics take them.
static std::string compileModels() {
  Build build;
  std::string ir =
      build.run({llvmTool("clang"), "-O3", "-march=x86-64-v4", "-fPIC", "-S",
                 "-emit-llvm", AVX512_MODELS_PATH, "-o", "-"});
  exitOnError(build.error());
  return ir;
}

std::string compileEmulated(Build &build, const Command &compiler,
                            const std::string &source) {
  static const std::string modelsIr = compileModels();
  std::string models = build.write("models.ll", modelsIr);
  std::string loops = build.make(
      "loops.ll", compiler + Command{"-fPIC", "-S", "-emit-llvm", source});
  std::string linked =
      build.make("linked.bc", {llvmTool("llvm-link"), loops, models});
  return build.make("loops.o",
                    {llvmTool("llc"), "-mcpu=x86-64-v3", "-filetype=obj",
                     "-relocation-model=pic", retarget(build, linked)});
}

} // namespace fmath::measure
