#include "test/accuracy/harness/Isa.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Program.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace fmath::measure {

static Isa underQemu(StringRef name, StringRef qemu, const Command &flags,
                     bool flushes = false) {
  return {.name = name,
          .flags = flags,
          .vectorBits = 128,
          .runsHere = static_cast<bool>(sys::findProgramByName(qemu)),
          .qemu = qemu,
          .flushes = flushes};
}

static std::vector<Isa> describeIsas() {
  StringMap<bool> features = sys::getHostCPUFeatures();
  auto has = [&](auto... names) { return (features.lookup(names) && ...); };
  bool v1 = has("sse2");
  bool v3 = has("avx2", "fma", "bmi", "bmi2", "f16c", "lzcnt", "movbe");
  bool v4 =
      v3 && has("avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl");

  Command fullWidth = {"-mprefer-vector-width=512"};
  Command v4Flags = Command{"-march=x86-64-v4"} + fullWidth;
  Command nativeFlags = Command{"-march=native"} + (v4 ? fullWidth : Command{});
  unsigned nativeBits = v4 ? 512 : v3 ? 256 : 128;
  Command armv7 = {"--target=armv7a-linux-gnueabihf", "-mcpu=cortex-a9"};
  return {{"x86-64", {"-march=x86-64"}, 128, v1},
          {"x86-64-v3", {"-march=x86-64-v3"}, 256, v3},
          {"x86-64-v4", v4Flags, 512, v4},
          {"x86-64-v4-emulated", v4Flags, 512, v3, /*emulated=*/true},
          underQemu("aarch64", "qemu-aarch64", {"--target=aarch64-linux-gnu"}),
          underQemu("armv7", "qemu-arm", armv7 + Command{"-mfpu=vfpv3"}),
          underQemu(
              "armv7-neon", "qemu-arm",
              armv7 + Command{"-mfpu=neon", "-fdenormal-fp-math=preserve-sign"},
              /*flushes=*/true),
          {"native", nativeFlags, nativeBits, v1}};
}

ArrayRef<Isa> isas() {
  static const std::vector<Isa> all = describeIsas();
  return all;
}

const Isa &isaNamed(StringRef name) {
  return *find_if(isas(), [&](const Isa &isa) { return isa.name == name; });
}

} // namespace fmath::measure
