#include "bench/Peers.h"

#include "bench/Installed.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace fmath::measure {

/// The plain loop by hand, in C or C++, around the vector function APPLY(x, y).
constexpr StringLiteral vectorLoop = R"(
#ifdef __cplusplus
extern "C"
#endif
void plain(float *out, const float *x, const float *y, __SIZE_TYPE__ n) {
  const __SIZE_TYPE__ lanes = sizeof(Vector) / sizeof(float);
  if (n % lanes != 0)
    __builtin_trap();
  for (__SIZE_TYPE__ i = 0; i < n; i += lanes) {
    Vector a, b;
    __builtin_memcpy(&a, x + i, sizeof a);
    __builtin_memcpy(&b, y + i, sizeof b);
    Vector result = APPLY(a, b);
    __builtin_memcpy(out + i, &result, sizeof result);
  }
}
)";

/// `prelude` defines Vector and APPLY.
static std::string compileVectorLoop(Build &build, const Task &task,
                                     StringRef file, const std::string &prelude,
                                     const Command &flags) {
  return build.compile(clangCommand(task.isa) + flags,
                       build.write(file, prelude + vectorLoop.str()));
}

static std::string vectorTypedef(const Isa &isa) {
  return formatv("typedef float Vector __attribute__((vector_size({0})));\n",
                 isa.vectorBits / 8);
}

static std::string defineApply(const Twine &call) {
  return ("#define APPLY(x, y) " + call + "\n").str();
}

static bool declares(const std::string &header, const std::string &function) {
  auto buffer = MemoryBuffer::getFile(header);
  return buffer && (*buffer)->getBuffer().contains(" " + function + "(");
}

static Entrant icx(const std::string &prefix) {
  auto command = [=](const Isa &isa) {
    Command target = isa.vectorBits == 512
                         ? Command{"-xCORE-AVX512", "-qopt-zmm-usage=high"}
                     : isa.vectorBits == 256 ? Command{"-xCORE-AVX2"}
                                             : Command{"-march=x86-64"};
    return Command{prefix + "/bin/icx", "-O3", "-fp-model=fast"} + target;
  };
  // Linked in, as icx does by default, and called without the PLT.
  return compilerEntrant("icx", command,
                         {"-L" + prefix + "/lib", "-l:libsvml.a", "-l:libimf.a",
                          "-l:libirc.a", "-Wl,--exclude-libs,ALL"});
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

/// Calls the 3.5 ULP routine where there is one, without SLEEF's dispatcher.
static Entrant sleef(const std::string &prefix) {
  auto compile = [=](Build &build, const Task &task) -> std::string {
    const Isa &isa = task.isa;
    StringRef suffix = isa.vectorBits == 512   ? "avx512f"
                       : isa.vectorBits == 256 ? "avx2"
                                               : "sse2";
    std::string header = prefix + "/include/sleef.h";
    for (StringRef accuracy : {"u35", "u15", "u10"}) {
      std::string routine =
          formatv("Sleef_{0}{1}_{2}{3}", task.function.floatName(),
                  isa.floatLanes(), accuracy, suffix);
      if (declares(header, routine))
        return compileVectorLoop(
            build, task, "loop.c",
            vectorTypedef(isa) +
                defineApply(routine + "(" + task.function.arguments() + ")"),
            {"-include", header});
    }
    return {};
  };
  return {"SLEEF",
          compile,
          {"-L" + prefix + "/lib", "-Wl,-rpath," + prefix + "/lib", "-lsleef"}};
}

static Entrant highway(const std::string &prefix) {
  auto compile = [=](Build &build, const Task &task) -> std::string {
    std::string header = prefix + "/include/hwy/contrib/math/math-inl.h";
    std::string routine = convertToCamelFromSnakeCase(task.function.name,
                                                      /*capitalizeFirst=*/true);
    if (!declares(header, routine))
      return {};
    std::string prelude =
        formatv(R"(
namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::FixedTag<float, {0}>;
using Vector = hn::Vec<Tag>;
#define APPLY(x, y) hn::{1}(Tag(), {2})
)",
                task.isa.floatLanes(), routine, task.function.arguments());
    // The x86-64 levels lack AES, without which Highway falls back to SSSE3.
    return compileVectorLoop(build, task, "loop.cpp", prelude,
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
    if (function.mlirOp.empty())
      return {};
    std::string source = formatv(R"(!vector = vector<{0}xf32>
func.func @kernel(%x: !vector, %y: !vector) -> !vector {{
  %result = {1} {2} : !vector
  return %result : !vector
})",
                                 task.isa.floatLanes(), function.mlirOp,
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
        vectorTypedef(task.isa) + "Vector kernel(Vector, Vector);\n" +
            defineApply("kernel(x, y)"),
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
      {"bin/gcc", systemGcc, "install the package gcc"},
      {"bin/x86_64-conda-linux-gnu-gcc", condaGcc},
      {"include/sleef.h", sleef},
      {"include/hwy/contrib/math/math-inl.h", highway}};

  std::vector<Entrant> peers = {libmEntrant(), clangWithLibmvec(),
                                upstreamMlir()};
  for (const OptionalPeer &peer : optionalPeers) {
    if (std::optional<std::string> prefix = findPrefix(peer.file))
      peers.push_back(peer.make(*prefix));
    else
      WithColor::note() << "no peer with " << peer.file << ": " << peer.howToGet
                        << ", or add its prefix to FMATHC_PEERS\n";
  }
  return peers;
}

} // namespace fmath::measure
