#ifndef FMATH_FEATURES_TD
#define FMATH_FEATURES_TD

include "mlir/IR/EnumAttr.td"

def FMath_Features : I32BitEnum<"Features", "hardware features", [
    I32BitEnumCaseNone<"none">,
    // A fused multiply-add instruction, for float and double.
    I32BitEnumCaseBit<"fma", 0>,
    // x86's permutes within 128 bits.
    I32BitEnumCaseBit<"avx", 1>,
    // x86's two-register permutes and exponent instructions, at 512 bits.
    I32BitEnumCaseBit<"avx512", 2>,
    // Vector arithmetic treats subnormals as zero, as on ARMv7's NEON.
    I32BitEnumCaseBit<"flushing_simd", 4>,
    // A square root instruction.
    I32BitEnumCaseBit<"sqrt", 5>,
    // x86's permutes within 256 bits.
    I32BitEnumCaseBit<"avx2", 6>,
    // Instructions that round to an integer, in each direction.
    I32BitEnumCaseBit<"rounding", 7>,
    // Results must be those of every other target.
    I32BitEnumCaseBit<"reproducible", 8>]> {
  let cppNamespace = "::fmathc";
  let separator = "|";
}

#endif // FMATH_FEATURES_TD
