#include "test/accuracy/Subject.h"

#include "lowering/MathFunctions.h"
#include "test/accuracy/Emulation.h"
#include "test/accuracy/Guest.h"
#include "test/accuracy/harness/KernelTable.h"
#include "test/accuracy/harness/Options.h"

#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/Parallel.h"

using namespace llvm;

namespace fmath::measure {

/// The longest piece takes more than two steps of an unrolled AVX-512 loop.
constexpr Shape piecesLoop = {"pieces", R"(
static typeof(plain) *volatile callPlain = plain;
LOOP(pieces) {
  size_t turn = *(const unsigned char *)x;
  for (size_t start = 0, length; start < n; start += length) {
    length = 1 + turn++ * 37 % 150;
    length = length < n - start ? length : n - start;
    callPlain(out + start, x + start, y + start, length);
  }
})"};

constexpr Shape flushingLoop = {"flushing", R"(
#if defined __x86_64__
#define GET_MODE __builtin_ia32_stmxcsr()
#define SET_MODE(mode) __builtin_ia32_ldmxcsr(mode)
#define FLUSH 0x8040
#elif defined __aarch64__
#define GET_MODE __builtin_arm_rsr64("fpcr")
#define SET_MODE(mode) __builtin_arm_wsr64("fpcr", mode)
#define FLUSH 0x1000000
#else
#define GET_MODE __builtin_arm_get_fpscr()
#define SET_MODE(mode) __builtin_arm_set_fpscr(mode)
#define FLUSH 0x1000000
#endif
LOOP(flushing) {
  size_t mode = GET_MODE;
  SET_MODE(mode | FLUSH);
  callPlain(out, x, y, n);
  SET_MODE(mode);
})"};

constexpr Shape scalarLoop = {"scalar", R"(
__attribute__((noinline)) static Real scalarCall(Real x, Real *y) {
  return CALL(x, *y);
}
LOOP(scalar) {
  for (size_t i = 0; i < n; ++i)
    out[i] = scalarCall(x[i], &y[i]);
})"};

constexpr Shape conditionalLoop = {"conditional", R"(
LOOP(conditional) {
  for (size_t i = 0; i < n; ++i)
    if (out[i] != 0)
      out[i] = CALL(x[i], y[i]);
})"};

std::string Subject::describe(const MathFunction &function) const {
  return function.label() +
         (cut.isWhole() ? "" : " of " + cut.describe(function)) + " within " +
         fmathc::formatUlp(bound) + " ULP on " + isa->name.str();
}

std::vector<Subject> listSubjects(const MathFunction &function,
                                  ArrayRef<Cut> cuts, ArrayRef<double> bounds,
                                  ArrayRef<const Isa *> targets) {
  std::vector<Subject> subjects;
  for (const Cut &cut : cuts)
    for (double bound : bounds)
      for (const Isa *isa : targets)
        if (auto kernel = ownKernel(function, cut, *isa, bound))
          if (Subject subject = {cut, kernel->cutName, kernel->bound, isa};
              !is_contained(subjects, subject))
            subjects.push_back(subject);
  return subjects;
}

/// What a C compiler may refer to in any code.
static bool isHarmless(StringRef import) {
  return import.starts_with("__aeabi_") ||
         is_contained({"", "memcpy", "memmove", "memset", "__stack_chk_fail",
                       "_GLOBAL_OFFSET_TABLE_"},
                      import);
}

static void forbidCalls(Build &build, const std::string &path,
                        const Twine &subject) {
  if (build.failed())
    return;
  auto file = object::ObjectFile::createObjectFile(path);
  if (!file)
    return build.fail(toString(file.takeError()));
  for (object::SymbolRef symbol : file->getBinary()->symbols())
    if (StringRef name = cantFail(symbol.getName());
        cantFail(symbol.getFlags()) & object::SymbolRef::SF_Undefined &&
        !isHarmless(name))
      build.fail(subject + ": the compiled code calls " + name);
}

static Error compileSubject(const MathFunction &function, Subject &subject,
                            bool onlyPlain) {
  auto &loops = subject.loops;
  std::vector<Shape> shapes = {plainLoop, piecesLoop, flushingLoop};
  if (!onlyPlain)
    append_values(shapes, scalarLoop, conditionalLoop);
  AnyLoop *slots[] = {&loops.plain, &loops.pieces, &loops.flushing,
                      &loops.scalar, &loops.conditional};

  Build build;
  const Isa &isa = *subject.isa;
  std::string source = writeLoops(build, function, shapes, subject.cut);
  Command fmathc = fmathcCommand(isa, subject.bound) + Command{kernelRemarks};
  std::string object = isa.emulated ? compileEmulated(build, fmathc, source)
                                    : build.compile(fmathc, source);
  forbidCalls(build, object, subject.describe(function));
  if (!subject.cut.isWhole())
    requireCutKernels(build, subject.describe(function));

  if (isa.qemu.empty()) {
    LoopLibrary library = loadLoops(build, linkLoops(build, object));
    for (auto [shape, slot] : zip(shapes, slots))
      *slot = library.get(shape.symbol);
  } else {
    std::vector<AnyLoop> remote =
        startGuest(build, isa, object, shapes, function.format);
    for (auto [loop, slot] : zip(remote, slots))
      *slot = loop;
  }
  return build.error();
}

Error compileSubjects(const MathFunction &function,
                      MutableArrayRef<Subject> subjects, bool onlyPlain) {
  return parallelForEachError(subjects, [&](Subject &subject) {
    return compileSubject(function, subject, onlyPlain);
  });
}

} // namespace fmath::measure
