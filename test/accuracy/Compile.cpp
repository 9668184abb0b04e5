#include "test/accuracy/Compile.h"

#include "test/accuracy/Emulation.h"
#include "test/accuracy/Guest.h"
#include "test/accuracy/harness/Options.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/Parallel.h"

using namespace llvm;

namespace fmath::measure {

/// The longest piece takes more than two steps of an unrolled AVX-512 loop.
constexpr Shape piecesLoop = {"pieces", R"(
LOOP(pieces) {
  typeof(NAME(plain)) *volatile callPlain = NAME(plain);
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
  typeof(NAME(plain)) *volatile callPlain = NAME(plain);
  size_t mode = GET_MODE;
  SET_MODE(mode | FLUSH);
  callPlain(out, x, y, n);
  SET_MODE(mode);
})"};

constexpr Shape scalarLoop = {"scalar", R"(
__attribute__((noinline)) static Real NAME(scalarCall)(Real x, Real *y) {
  return CALL(x, *y);
}
LOOP(scalar) {
  for (size_t i = 0; i < n; ++i)
    out[i] = NAME(scalarCall)(x[i], &y[i]);
})"};

constexpr Shape conditionalLoop = {"conditional", R"(
LOOP(conditional) {
  for (size_t i = 0; i < n; ++i)
    if (out[i] != 0)
      out[i] = CALL(x[i], y[i]);
})"};

constexpr std::pair<Shape, AnyLoop SubjectLoops::*> allLoops[] = {
    {plainLoop, &SubjectLoops::plain},
    {piecesLoop, &SubjectLoops::pieces},
    {flushingLoop, &SubjectLoops::flushing},
    {scalarLoop, &SubjectLoops::scalar},
    {conditionalLoop, &SubjectLoops::conditional}};

/// What a C compiler may refer to in any code.
static bool isHarmless(StringRef import) {
  return import.starts_with("__aeabi_") ||
         is_contained({"", "memcpy", "memmove", "memset", "__stack_chk_fail",
                       "_GLOBAL_OFFSET_TABLE_"},
                      import);
}

static void forbidCalls(Build &build, const std::string &path) {
  if (build.failed())
    return;
  auto file = object::ObjectFile::createObjectFile(path);
  if (!file)
    return build.fail(toString(file.takeError()));
  for (object::SymbolRef symbol : file->getBinary()->symbols())
    if (StringRef name = cantFail(symbol.getName());
        cantFail(symbol.getFlags()) & object::SymbolRef::SF_Undefined &&
        !isHarmless(name))
      build.fail("the compiled code calls " + name);
}

/// The subjects share a target and a bound, and are all whole or all cut.
static Error compileTogether(ArrayRef<Subject *> batch, bool onlyPlain) {
  auto loops = ArrayRef(allLoops).drop_back(onlyPlain ? 2 : 0);
  std::string code;
  std::vector<Export> exports;
  for (auto [index, subject] : enumerate(batch)) {
    std::string suffix = std::to_string(index);
    code +=
        sourceOfLoops(*subject->function, to_vector(make_first_range(loops)),
                      subject->cut, suffix);
    for (const auto &[shape, member] : loops)
      exports.push_back({shape.symbol + suffix, subject->function->format,
                         subject->loops.*member});
  }

  Build build;
  const Subject &first = *batch.front();
  const Isa &isa = *first.isa;
  std::string source = build.write("loops.c", code);
  Command fmathc = fmathcCommand(isa, first.bound) + Command{kernelRemarks};
  std::string object = isa.emulated ? compileEmulated(build, fmathc, source)
                                    : build.compile(fmathc, source);
  forbidCalls(build, object);
  if (!first.cut.isWhole())
    requireCutKernels(build);
  if (isa.qemu.empty()) {
    LoopLibrary library = loadLoops(build, linkLoops(build, object));
    for (const Export &each : exports)
      each.loop = library.get(each.symbol.c_str());
  } else {
    startGuest(build, isa, object, exports);
  }
  return build.error();
}

void compileSubjects(std::vector<Subject> &subjects, bool onlyPlain) {
  // Starting the compiler and the linker takes as long as a kernel does.
  MapVector<std::tuple<const Isa *, uint64_t, unsigned>, std::vector<Subject *>>
      batches;
  for (Subject &each : subjects)
    batches[{each.isa, std::bit_cast<uint64_t>(each.bound), each.cut.isWhole()}]
        .push_back(&each);

  std::vector<std::string> failures(subjects.size());
  auto failureOf = [&](const Subject *subject) -> std::string & {
    return failures[subject - subjects.data()];
  };
  parallelForEach(batches, [&](const auto &entry) {
    ArrayRef<Subject *> batch = entry.second;
    std::string failure = toString(compileTogether(batch, onlyPlain));
    if (failure.empty())
      return;
    // Finds the culprits, and lets the others be measured.
    for (Subject *alone : batch)
      failureOf(alone) = toString(compileTogether(alone, onlyPlain));
    if (all_of(map_range(batch, failureOf), std::mem_fn(&std::string::empty)))
      failureOf(batch.front()) = "only beside other kernels, " + failure;
  });

  std::vector<Subject> compiled;
  for (auto [subject, failure] : zip_equal(subjects, failures))
    if (failure.empty())
      compiled.push_back(subject);
    else
      fail() << subject.describe() << ": " << failure << "\n";
  subjects = compiled;
}

} // namespace fmath::measure
