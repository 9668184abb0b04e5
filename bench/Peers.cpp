#include "bench/Peers.h"

#include "bench/Installed.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace fmath::measure {

/// The plain loop by hand, in C or C++. Its result is an expression in the
/// vectors x and y; for sincos it leaves the other part in y.
constexpr char vectorLoop[] = R"(
#ifdef __cplusplus
extern "C"
#endif
void plain({0} *out, const {0} *xs, {0} *ys, __SIZE_TYPE__ n) {{
  const __SIZE_TYPE__ lanes = sizeof(Vector) / sizeof *out;
  if (n % lanes != 0)
    __builtin_trap();
  for (__SIZE_TYPE__ i = 0; i < n; i += lanes) {{
    Vector x, y;
    __builtin_memcpy(&x, xs + i, sizeof x);
    __builtin_memcpy(&y, ys + i, sizeof y);
    Vector result = {1};
    __builtin_memcpy(out + i, &result, sizeof result);
    if ({2})
      __builtin_memcpy(ys + i, &y, sizeof y);
  }
}
)";

/// `prelude` defines Vector.
static std::string compileVectorLoop(Build &build, const Task &task,
                                     StringRef file, const std::string &prelude,
                                     const std::string &result,
                                     const Command &flags) {
  std::string loop = formatv(vectorLoop, task.function.format.cType(), result,
                             int{task.function.isPart()});
  return build.compile(clangCommand(task.isa) + flags,
                       build.write(file, prelude + loop));
}

static std::string vectorTypedef(const Task &task) {
  return formatv("typedef {0} Vector __attribute__((vector_size({1})));\n",
                 task.function.format.cType(), task.isa.vectorBits / 8);
}

static bool declares(const std::string &header, const std::string &function) {
  auto buffer = MemoryBuffer::getFile(header);
  return buffer && (*buffer)->getBuffer().contains(" " + function + "(");
}

static Entrant icxWith(const std::string &prefix, std::string name,
                       const Command &flags) {
  auto command = [=](const Isa &isa) {
    Command target = isa.vectorBits == 512
                         ? Command{"-xCORE-AVX512", "-qopt-zmm-usage=high"}
                     : isa.vectorBits == 256 ? Command{"-xCORE-AVX2"}
                                             : Command{"-march=x86-64"};
    return Command{prefix + "/bin/icx", "-O3", "-fp-model=fast"} + target +
           flags;
  };
  // Linked in, as icx does by default, and called without the PLT.
  return compilerEntrant(std::move(name), command,
                         {"-L" + prefix + "/lib", "-l:libsvml.a", "-l:libimf.a",
                          "-l:libirc.a", "-Wl,--exclude-libs,ALL"});
}

static Entrant icx(const std::string &prefix) {
  return icxWith(prefix, "icx", {});
}

static Entrant accurateIcx(const std::string &prefix) {
  return icxWith(prefix, "icx-high", {"-fimf-precision=high"});
}

static Entrant libmvecCompiler(std::string name, const Command &compiler) {
  return compilerEntrant(std::move(name),
                         [=](const Isa &isa) { return compiler + isa.flags; },
                         {"-lmvec"});
}

static Entrant systemGcc(const std::string &prefix) {
  return libmvecCompiler("gcc", {prefix + "/bin/gcc", "-Ofast"});
}

/// Its own headers are of an older glibc, whose libmvec has few functions.
static Entrant condaGcc(const std::string &prefix) {
  return libmvecCompiler("conda-gcc",
                         {prefix + "/bin/x86_64-conda-linux-gnu-gcc", "-Ofast",
                          "--sysroot=/", "-idirafter",
                          "/usr/include/x86_64-linux-gnu"});
}

static Entrant clangWithLibmvec() {
  return libmvecCompiler(
      "clang", {llvmTool("clang"), "-O3", "-ffast-math", "-fveclib=libmvec"});
}

/// Calls the first of these routines that exists, without SLEEF's dispatcher.
static Entrant sleefWith(const std::string &prefix, std::string name,
                         const std::vector<StringRef> &accuracies) {
  auto compile = [=](Build &build, const Task &task) -> std::string {
    const auto &[function, isa, shape, cut] = task;
    StringRef suffix = isa.vectorBits == 512   ? "avx512f"
                       : isa.vectorBits == 256 ? "avx2"
                                               : "sse2";
    std::string header = prefix + "/include/sleef.h";
    for (StringRef accuracy : accuracies) {
      std::string routine =
          formatv("Sleef_{0}{1}{2}_{3}{4}", function.name,
                  function.format.isFloat() ? "" : "d",
                  isa.lanes(function.format), accuracy, suffix);
      if (!declares(header, routine))
        continue;
      std::string call = formatv("{0}({1})", routine, function.arguments());
      if (function.isPart())
        call =
            formatv("({{ __auto_type both = {0}; y = both.y; both.x; })", call);
      return compileVectorLoop(build, task, "loop.c", vectorTypedef(task), call,
                               {"-include", header});
    }
    return {};
  };
  return {std::move(name),
          compile,
          {"-L" + prefix + "/lib", "-Wl,-rpath," + prefix + "/lib", "-lsleef"}};
}

static Entrant sleef(const std::string &prefix) {
  return sleefWith(prefix, "SLEEF-u35", {"u35"});
}

static Entrant accurateSleef(const std::string &prefix) {
  return sleefWith(prefix, "SLEEF-u10", {"u10", "u05", "u15"});
}

static Entrant highway(const std::string &prefix) {
  auto compile = [=](Build &build, const Task &task) -> std::string {
    const MathFunction &function = task.function;
    std::string header = prefix + "/include/hwy/contrib/math/math-inl.h";
    std::string routine = function.isPart()
                              ? "SinCos"
                              : convertToCamelFromSnakeCase(
                                    function.math, /*capitalizeFirst=*/true);
    if (!declares(header, routine))
      return {};
    std::string prelude =
        formatv(R"(
namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::FixedTag<{0}, {1}>;
using Vector = hn::Vec<Tag>;
)",
                function.format.cType(), task.isa.lanes(function.format));
    std::string call =
        function.isPart()
            ? "({ Vector sine; hn::SinCos(Tag(), x, sine, y); sine; })"
            : formatv("hn::{0}(Tag(), {1})", routine, function.arguments())
                  .str();
    // The x86-64 levels lack AES, without which Highway falls back to SSSE3.
    return compileVectorLoop(build, task, "loop.cpp", prelude, call,
                             {"-idirafter", prefix + "/include", "-include",
                              header, "-DNDEBUG", "-DHWY_COMPILE_ONLY_STATIC",
                              "-DHWY_DISABLE_PCLMUL_AES",
                              "-ffp-contract=fast"});
  };
  return {"Highway", compile};
}

static Entrant upstreamMlir() {
  auto compile = [](Build &build, const Task &task) -> std::string {
    const MathFunction &function = task.function;
    if (!function.format.isFloat() || !function.mlirOp.starts_with("math."))
      return {};
    std::string source =
        formatv(R"(!vector = vector<{0}xf32>
func.func @kernel(%x: !vector, %y: !vector) -> !vector {{
  %result = {1} {2} : !vector
  return %result : !vector
})",
                task.isa.lanes(function.format), function.mlirOp,
                function.arity == 1 ? "%x" : "%x, %y")
            .str();
    std::string approximated = build.run(
        {llvmTool("mlir-opt"), "--test-math-polynomial-approximation",
         "--canonicalize", "--cse", build.write("kernel.mlir", source)});
    if (StringRef(approximated).contains(function.mlirOp.str() + " "))
      return {};
    std::string lowered = build.make(
        "lowered.mlir",
        {llvmTool("mlir-opt"), "--convert-vector-to-llvm", "--convert-to-llvm",
         build.write("approximated.mlir", approximated)});
    std::string ir = build.make(
        "kernel.ll", {llvmTool("mlir-translate"), "--mlir-to-llvmir", lowered});
    // This way Clang gives the kernel the loop's target and inlines it.
    std::string bitcode = build.make("kernel.bc", {llvmTool("llvm-as"), ir});
    return compileVectorLoop(
        build, task, "loop.c",
        vectorTypedef(task) + "Vector kernel(Vector, Vector);\n",
        "kernel(x, y)",
        {"-Xclang", "-mlink-builtin-bitcode", "-Xclang", bitcode});
  };
  return {"MLIR", compile};
}

namespace {
struct OptionalPeer {
  StringRef file;
  Entrant (*make)(const std::string &prefix);
  StringRef howToGet = "run bench/install-peers";
};
} // namespace

std::vector<Entrant> installedPeers() {
  const OptionalPeer optionalPeers[] = {
      {"bin/icx", icx},
      {"bin/icx", accurateIcx},
      {"bin/gcc", systemGcc, "install the package gcc"},
      {"bin/x86_64-conda-linux-gnu-gcc", condaGcc},
      {"include/sleef.h", sleef},
      {"include/sleef.h", accurateSleef},
      {"include/hwy/contrib/math/math-inl.h", highway}};

  std::vector<Entrant> peers = {libmEntrant(), clangWithLibmvec(),
                                upstreamMlir()};
  StringRef missing;
  for (const OptionalPeer &peer : optionalPeers) {
    if (std::optional<std::string> prefix = findPrefix(peer.file))
      peers.push_back(peer.make(*prefix));
    else if (std::exchange(missing, peer.file) != peer.file)
      WithColor::note() << "no peer with " << peer.file << ": " << peer.howToGet
                        << ", or add its prefix to FMATHC_PEERS\n";
  }
  return peers;
}

} // namespace fmath::measure
