#include "driver/Pipeline.h"

#include "driver/FitExpressions.h"
#include "driver/Remarks/Verdicts.h"
#include "frontend/Raise.h"
#include "lowering/LLVM/ExactFlags.h"
#include "lowering/LLVM/FitMark.h"
#include "lowering/LLVM/InlineKernels.h"
#include "lowering/LLVM/Marker.h"
#include "lowering/LLVM/PrepareMarkers.h"
#include "lowering/LLVM/Target.h"
#include "lowering/LLVM/Vectorization.h"
#include "lowering/LLVM/ZeroSigns.h"
#include "lowering/Loops/MathLoops.h"
#include "lowering/Transforms/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Vectorize/SLPVectorizer.h"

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

struct BeforeVectorizers : PassInfoMixin<BeforeVectorizers> {
  PreservedAnalyses run(Function &function, FunctionAnalysisManager &analyses) {
    simd.openVectorUnit(function, analyses);
    if (!vectorizes || none_of(instructions(function), [](Instruction &each) {
          return callsAnyMarker(each);
        }))
      return PreservedAnalyses::all();
    vectorizeLoops(function, analyses);
    return PreservedAnalyses::none();
  }

  FlushingSimd &simd;
  bool vectorizes;
};
} // namespace

static bool vectorizeCallersOfMarkers(Module &module,
                                      FunctionAnalysisManager &analyses) {
  SmallVector<Function *> callers = callersOfMarkers(module);
  for (Function *caller : callers) {
    vectorizeLoops(*caller, analyses);
    analyses.invalidate(*caller, SLPVectorizerPass().run(*caller, analyses));
  }
  return !callers.empty();
}

void Pipeline::addTo(PassBuilder &builder) {
  // First of all, while the IR still shows the source's statements, and before
  // any pass takes a marker for a call with side effects.
  builder.registerPipelineStartEPCallback(
      [this](ModulePassManager &passes, OptimizationLevel level) {
        passes.addPass(Step(std::bind_front(&Pipeline::prepare, this,
                                            level != OptimizationLevel::O0)));
      });

  // After inlining and simplification have shown what belongs together, and
  // before the vectorizers.
  builder.registerOptimizerEarlyEPCallback([this](ModulePassManager &passes,
                                                  OptimizationLevel level,
                                                  ThinOrFullLTOPhase) {
    bool optimizes = level != OptimizationLevel::O0;
    // A fit starts from the expression as it was written.
    passes.addPass(Step(std::bind_front(&Pipeline::fit, this)));
    passes.addPass(
        Step(std::bind_front(&Pipeline::transformInMlir, this, optimizes)));
    if (optimizes)
      passes.addPass(Step(std::bind_front(&Pipeline::offerVectors, this)));
  });

  // Within the vectorizers' own run, so that what they are told stays cached.
  builder.registerVectorizerStartEPCallback(
      [this](FunctionPassManager &passes, OptimizationLevel) {
        passes.addPass(BeforeVectorizers{{}, simd, settings.vectorizes});
      });
  builder.getPassInstrumentationCallbacks()
      ->registerShouldRunOptionalPassCallback(
          [this](StringRef pass, const Any &unit) {
            return pass != "SLPVectorizerPass" ||
                   !simd.forbidsSlp(*any_cast<const Function *>(unit));
          });

  // After the vectorizers, which could not widen a kernel's branches, and after
  // InstCombine, whose canonical forms are slower than the kernels' own.
  builder.registerOptimizerLastEPCallback([this](ModulePassManager &passes,
                                                 OptimizationLevel,
                                                 ThinOrFullLTOPhase phase) {
    // ThinLTO leaves vectorizing to the linker, which knows no markers.
    if (phase == ThinOrFullLTOPhase::ThinLTOPreLink && settings.vectorizes)
      passes.addPass(Step(vectorizeCallersOfMarkers));
    passes.addPass(Step(std::bind_front(&Pipeline::finish, this)));
  });
}

Pipeline::Pipeline(Settings settings, Verdicts *verdicts)
    : settings(settings), simd(settings.keepsSubnormals), verdicts(verdicts) {}

Pipeline::~Pipeline() = default;

mlir::MLIRContext &Pipeline::context() {
  if (!lazyContext) {
    lazyContext = std::make_unique<mlir::MLIRContext>(
        mlir::MLIRContext::Threading::DISABLED);
    lazyContext->loadDialect<FMathDialect>();
  }
  return *lazyContext;
}

bool Pipeline::prepare(bool optimizes, Module &module, Analyses &analyses) {
  if (verdicts)
    verdicts->noteFunctions(module);
  if (settings.isReproducible)
    makeReproducible(module);
  bool changed = prepareMarkers(module, simd, analyses);
  changed |= prepareFitMarks(module);
  changed |= letNaNReachPreciseCode(module);
  for (Function &function : module)
    if (optimizes && !function.isDeclaration())
      changed |= flagSelectsWrittenAsIf(function, analyses);
  return changed;
}

bool Pipeline::fit(Module &module, Analyses &analyses) {
  return fitExpressions(module, fitted, settings.isInstrumented, verdicts,
                        analyses, [&]() -> auto & { return context(); });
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

/// The MLIR passes. Those that need no permission run from -O1.
static void addMlirPasses(mlir::OpPassManager &passes, bool optimizes) {
  if (optimizes) {
    passes.addPass(createFoldSelectsPass());
    // A compound kernel is narrowed by no pass, so the types are settled first.
    passes.addPass(createNarrowPass());
    passes.addPass(createIdentitiesPass());
    passes.addPass(createDropErrnoPass());
    passes.addPass(createUnsignedPass({.afterLLVM = true}));
  }
  passes.addPass(createApproximatePass());
}

bool Pipeline::transformInMlir(bool optimizes, Module &module,
                               Analyses &analyses) {
  SmallPtrSet<Function *, 16> hasMarkers(from_range, callersOfMarkers(module));
  auto functions = to_vector(
      make_filter_range(make_pointer_range(module), [&](Function *function) {
        return !function->isDeclaration() &&
               (settings.emit != Emit::Code || hasMarkers.contains(function) ||
                (optimizes && hasExactWork(*function)));
      }));
  if (functions.empty() && settings.emit == Emit::Code)
    return false;

  mlir::OwningOpRef<mlir::ModuleOp> raised =
      mlir::ModuleOp::create(mlir::UnknownLoc::get(&context()));
  SmallVector<RaisedFunction, 0> origins;
  for (Function *function : functions)
    origins.push_back(
        raise(*function, describeTarget(*function, analyses, context()),
              analyses.getResult<TargetLibraryAnalysis>(*function), *raised));
  if (settings.emit == Emit::RaisedMlir)
    print(*raised);

  if (verdicts)
    verdicts->noteMlirPasses(context());
  mlir::PassManager passes(&context());
  addMlirPasses(passes.nest<mlir::func::FuncOp>(), optimizes);
  run(passes, *raised);
  if (settings.emit == Emit::OptimizedMlir)
    print(*raised);
  return RaisedFunction::apply(origins);
}

bool Pipeline::offerVectors(Module &module, Analyses &analyses) {
  bool changed = false;
  for (Function &function : module)
    if (!function.isDeclaration()) {
      if (verdicts)
        verdicts->loops().noteFlushing(function, simd);
      changed |= simd.restrictLoops(function, analyses);
    }
  SmallVector<Function *> callers = callersOfMarkers(module);
  for (Function *caller : callers) {
    TargetAttr target = describeTarget(*caller, analyses, context());
    if (settings.vectorizes)
      reshapeMathLoops(
          *caller, target, simd, analyses,
          [&](Loop &loop, ArrayRef<Instruction *> calls, unsigned width) {
            if (verdicts)
              verdicts->loops().noteSplit(loop, calls, width);
          });
    if (verdicts)
      verdicts->loops().noteObstacles(*caller, simd, analyses);
    offerVectorVariants(*caller, target, simd, analyses);
  }
  pinVectorVariants(module);
  return changed || !callers.empty();
}

bool Pipeline::finish(Module &module, Analyses &analyses) {
  if (verdicts)
    verdicts->report(module, analyses, [&]() -> auto & { return context(); });
  bool changed = any_of(module, isAnyMarker);
  if (changed) {
    fitted.expand(module, analyses, context());
    inlineKernels(module, analyses, context(), order);
  }
  for (Function &function : module) {
    changed |= keepZeroSignsOfSelects(function);
    changed |= simd.expandMinAndMax(function);
  }
  return changed;
}
