#include "driver/Pipeline.h"

#include "driver/Remarks.h"
#include "frontend/Raise.h"
#include "lowering/LLVM/InlineKernels.h"
#include "lowering/LLVM/Marker.h"
#include "lowering/LLVM/Target.h"
#include "lowering/LLVM/Vectorization.h"
#include "lowering/Transforms/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace fmathc;

namespace {
/// One step as an LLVM pass. It runs at -O0 too: markers cannot be linked.
struct Step : PassInfoMixin<Step> {
  using Body = std::function<bool(Module &, FunctionAnalysisManager &)>;
  explicit Step(Body body) : body(std::move(body)) {}

  static bool isRequired() { return true; }

  PreservedAnalyses run(Module &module, ModuleAnalysisManager &analyses) {
    auto &proxy =
        analyses.getResult<FunctionAnalysisManagerModuleProxy>(module);
    return body(module, proxy.getManager()) ? PreservedAnalyses::none()
                                            : PreservedAnalyses::all();
  }

  Body body;
};
} // namespace

void Pipeline::addTo(PassBuilder &builder) {
  // First of all, so that no pass takes a marker for a call with side effects.
  builder.registerPipelineStartEPCallback([this](ModulePassManager &passes,
                                                 OptimizationLevel) {
    passes.addPass(
        Step([this](Module &module, Analyses &) { return prepare(module); }));
  });

  // After inlining and simplification have shown what belongs together, and
  // before the vectorizers.
  builder.registerOptimizerEarlyEPCallback([this](ModulePassManager &passes,
                                                  OptimizationLevel level,
                                                  ThinOrFullLTOPhase) {
    passes.addPass(Step(std::bind_front(&Pipeline::transformInMlir, this)));
    if (level != OptimizationLevel::O0)
      passes.addPass(Step(std::bind_front(&Pipeline::offerVectors, this)));
  });

  // After the vectorizers, which could not widen a kernel's branches, and after
  // InstCombine, whose canonical forms are slower than the kernels' own.
  builder.registerOptimizerLastEPCallback([this](ModulePassManager &passes,
                                                 OptimizationLevel,
                                                 ThinOrFullLTOPhase phase) {
    // ThinLTO leaves vectorizing to the linker, which knows no markers.
    if (phase == ThinOrFullLTOPhase::ThinLTOPreLink && vectorizes)
      passes.addPass(Step(vectorizeCallersOfMarkers));
    passes.addPass(Step(std::bind_front(&Pipeline::finish, this)));
  });
}

Pipeline::Pipeline(Emit emit, bool vectorizes,
                   const std::vector<KeptCall> &keptCalls)
    : emit(emit), vectorizes(vectorizes), keptCalls(keptCalls) {}

Pipeline::~Pipeline() = default;

mlir::MLIRContext &Pipeline::context() {
  if (!lazyContext) {
    lazyContext = std::make_unique<mlir::MLIRContext>(
        mlir::MLIRContext::Threading::DISABLED);
    lazyContext->loadDialect<FMathDialect>();
  }
  return *lazyContext;
}

bool Pipeline::prepare(Module &module) {
  if (wantsRemarks(module))
    reportKeptCalls(keptCalls, module);
  return prepareMarkers(module);
}

static void run(mlir::PassManager &passes, mlir::ModuleOp module) {
  if (failed(passes.run(module)))
    reportFatalInternalError("one of fmathc's passes failed");
}

void Pipeline::print(mlir::ModuleOp raised) {
  mlir::OwningOpRef<mlir::ModuleOp> copy = raised.clone();
  RaisedFunction::forgetOrigins(*copy);
  mlir::PassManager passes(&context());
  passes.addPass(createExpandKernelsPass());
  run(passes, *copy);
  raw_string_ostream(emitted) << *copy << '\n';
}

bool Pipeline::transformInMlir(Module &module, Analyses &analyses) {
  SmallVector<Function *> functions;
  if (emit != Emit::Code)
    copy_if(make_pointer_range(module), std::back_inserter(functions),
            std::not_fn(&Function::isDeclaration));
  else if (functions = callersOfMarkers(module); functions.empty())
    return false;

  mlir::OwningOpRef<mlir::ModuleOp> raised =
      mlir::ModuleOp::create(mlir::UnknownLoc::get(&context()));
  SmallVector<RaisedFunction, 0> origins;
  for (Function *function : functions)
    origins.push_back(
        raise(*function, describeTarget(*function, analyses, context()),
              analyses.getResult<TargetLibraryAnalysis>(*function), *raised));
  if (emit == Emit::RaisedMlir)
    print(*raised);

  if (wantsRemarks(module))
    forwardRemarks(context());
  mlir::PassManager passes(&context());
  passes.addNestedPass<mlir::func::FuncOp>(createApproximatePass());
  run(passes, *raised);
  if (emit == Emit::OptimizedMlir)
    print(*raised);
  return RaisedFunction::apply(origins);
}

bool Pipeline::offerVectors(Module &module, Analyses &analyses) {
  SmallVector<Function *> callers = callersOfMarkers(module);
  for (Function *caller : callers)
    offerVectorVariants(*caller, describeTarget(*caller, analyses, context()),
                        analyses);
  pinVectorVariants(module);
  return !callers.empty();
}

bool Pipeline::finish(Module &module, Analyses &analyses) {
  if (none_of(module, [](Function &each) { return Marker::of(each); }))
    return false;
  inlineKernels(module, analyses, context());
  return true;
}
