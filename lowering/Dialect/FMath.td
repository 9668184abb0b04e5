#ifndef FMATH_TD
#define FMATH_TD

include "Features.td"
include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Dialect/Arith/IR/ArithOpsInterfaces.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def FMath_Dialect : Dialect {
  let name = "fmath";
  let cppNamespace = "::fmathc";
  let summary = "What C math needs beyond the arith, math and cf dialects";
  let description = [{
    Besides its operations, the dialect defines attributes for those of others:

    - `fmath.ulp` on a math operation permits any result within that many ULP
      of the exact one.
    - `fmath.errno` on a math operation says that it is a call that may set errno.
    - `fmath.non_negative` says that no integer operand is negative.
    - `fmath.target` on a function describes the hardware that it runs on.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect"];
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

//===----------------------------------------------------------------------===//
// Types and attributes
//===----------------------------------------------------------------------===//

def FMath_OpaqueType : TypeDef<FMath_Dialect, "Unmodelled"> {
  let mnemonic = "opaque";
  let summary = "a pointer, an aggregate or another type outside the subset";
}

def FMath_TargetAttr : AttrDef<FMath_Dialect, "Target"> {
  let mnemonic = "target";
  let summary = "the width of a vector register, and the hardware's features";
  let parameters = (ins "unsigned":$registerBits,
                        EnumParameter<FMath_Features>:$features);
  let assemblyFormat = "`<` $registerBits `,` $features `>`";
  let genVerifyDecl = 1;
  let extraClassDeclaration = [{
    /// The target of the function that holds `op`, or a plain 128-bit one.
    static TargetAttr of(::mlir::Operation *op);
    /// Makes this the target of `function`.
    void attachTo(::mlir::Operation *function) const;

    bool has(Features wanted) const {
      return bitEnumContainsAll(getFeatures(), wanted);
    }
  }];
}

//===----------------------------------------------------------------------===//
// Operations that C is raised to
//===----------------------------------------------------------------------===//

class FMath_Op<string mnemonic, list<Trait> traits = []>
    : Op<FMath_Dialect, mnemonic, traits>;

class FMath_FlaggedOp<string mnemonic, list<Trait> traits = []>
    : FMath_Op<mnemonic, traits # [Pure,
          DeclareOpInterfaceMethods<ArithFastMathInterface>]>;

defvar Flags = DefaultValuedAttr<Arith_FastMathAttr,
                                         "::mlir::arith::FastMathFlags::none">;

def FMath_SelectOp : FMath_FlaggedOp<"select",
    [AllTypesMatch<["trueValue", "falseValue", "result"]>,
     PredOpTrait<"condition is i1 or has the shape of the result",
                 Or<[TypeIsPred<"condition", I1>,
                     CPred<"$condition.getType() == withElementType("
                           "$result.getType(), ::mlir::Builder(&$_op).getI1Type())">]>>]> {
  let summary = "a choice between two floats, with fast-math flags of its own";
  let description = [{
    `arith.select` has no place for flags, and flags attached to it from
    outside are lost in canonicalization and on the way to LLVM.

    Canonicalization merges selects that differ only in their flags, and keeps
    the flags that both have. MLIR's CSE merges only those with equal flags.
  }];
  let arguments = (ins BoolLike:$condition, FloatLike:$trueValue,
                       FloatLike:$falseValue, Flags:$fastmath);
  let results = (outs FloatLike:$result);
  let assemblyFormat = [{
    operands (`fastmath` `` $fastmath^)? attr-dict
    `:` type($condition) `,` type($result)
  }];
  let hasFolder = 1;
  let hasCanonicalizeMethod = 1;
}

def FMath_MulAddOp : FMath_FlaggedOp<"muladd", [SameOperandsAndResultType]> {
  let summary = "a * b + c, which the back end may fuse or not";
  let arguments = (ins FloatLike:$a, FloatLike:$b, FloatLike:$c,
                       Flags:$fastmath);
  let results = (outs FloatLike:$result);
  let assemblyFormat = [{
    operands (`fastmath` `` $fastmath^)? attr-dict `:` type($result)
  }];
}

def FMath_FunctionOp : FMath_FlaggedOp<"function", [SameOperandsAndResultType]> {
  let summary = "a function of MathFunctions.def that the math dialect lacks";
  let arguments = (ins StrAttr:$function, Variadic<FloatLike>:$inputs,
                       Flags:$fastmath);
  let results = (outs FloatLike:$result);
  let assemblyFormat = [{
    $function `(` $inputs `)` (`fastmath` `` $fastmath^)? attr-dict
    `:` type($result)
  }];
}

def FMath_AssumeOp : FMath_Op<"assume", [Pure, SameOperandsAndResultType]> {
  let summary = "its operand, with facts that the operand has no place for";
  let description = [{
    Parameters, loads and block arguments carry no flags. This says that the
    value is not NaN, not infinite, or within bounds unless it is NaN. Bounds on
    an integer are signed. If a fact is false, the result is poison.
  }];
  let arguments = (ins AnyType:$value, OptionalAttr<TypedAttrInterface>:$lowest,
                       OptionalAttr<TypedAttrInterface>:$highest,
                       UnitAttr:$not_nan, UnitAttr:$finite);
  let results = (outs AnyType:$result);
  let assemblyFormat = [{
    $value oilist(`from` `(` $lowest `)` | `to` `(` $highest `)`
                  | `not_nan` $not_nan | `finite` $finite)
    attr-dict `:` type($result)
  }];
  let hasVerifier = 1;
}

def FMath_GivenOp : FMath_Op<"given"> {
  let summary = "a condition that holds from here on, from __builtin_assume";
  let arguments = (ins I1:$condition);
  let assemblyFormat = "$condition attr-dict";
}

def FMath_OpaqueOp : FMath_Op<"opaque"> {
  let summary = "an instruction or value outside the subset";
  let description = [{
    Memory accesses, other calls, inline assembly and globals. The operation
    may do anything, so passes neither move nor remove it.
  }];
  let arguments = (ins StrAttr:$label, Variadic<AnyType>:$inputs);
  let results = (outs Optional<AnyType>:$result);
  let assemblyFormat = [{
    $label `(` $inputs `)` attr-dict `:` functional-type($inputs, results)
  }];
}

def FMath_OpaqueBranchOp : FMath_Op<"opaque_branch",
    [Terminator, DeclareOpInterfaceMethods<BranchOpInterface>]> {
  let summary = "a jump to any of its successors, or to nowhere";
  let description = [{
    Ends a block after a computed goto, an `asm goto` or a call that does not
    return. The successors' operands are listed in the successors' order.
  }];
  let arguments = (ins VariadicOfVariadic<AnyType, "segments">:$forwarded,
                       DenseI32ArrayAttr:$segments);
  let successors = (successor VariadicSuccessor<AnySuccessor>:$targets);
  let assemblyFormat = [{
    `[` $targets `]` (`with` $forwarded^ `:` type($forwarded))? attr-dict
  }];
}

def FMath_ApproxOp : FMath_FlaggedOp<"approx", [SameOperandsAndResultType]> {
  let summary = "a math function, computed by the kernel with the given bound";
  let description = [{
    The operation stays whole until LLVM has vectorized the loop around it.
    With `cut`, the inputs are known to lie in the domain of that kernel.
  }];
  let arguments = (ins StrAttr:$function, F64Attr:$ulp,
                       Variadic<FloatLike>:$inputs, Flags:$fastmath,
                       DefaultValuedStrAttr<StrAttr, "">:$cut);
  let results = (outs FloatLike:$result);
  let assemblyFormat = [{
    $function `(` $inputs `)` `ulp` $ulp (`cut` $cut^)?
    (`fastmath` `` $fastmath^)? attr-dict
    `:` type($result)
  }];
}

//===----------------------------------------------------------------------===//
// Primitives that kernels are made of
//===----------------------------------------------------------------------===//

def FMath_LookupOp : FMath_Op<"lookup", [Pure]> {
  let summary = "the row of a table that the index's low bits choose";
  let description = [{
    The number of rows is a power of two. There is one result for each column,
    in the shape of the index, whose integers have the size of an entry.
  }];
  let arguments = (ins SignlessIntegerLike:$index,
                       ElementsAttr:$table);
  let results = (outs Variadic<AnyType>:$results);
  let assemblyFormat = [{
    $index `:` type($index) `in` $table attr-dict `->` type($results)
  }];
  let hasVerifier = 1;
}

def FMath_ToIntegerOp : FMath_Op<"to_integer", [Pure]> {
  let summary = "as arith.fptosi, but some integer where that gives poison";
  let arguments = (ins FloatLike:$value);
  let results = (outs SignlessIntegerLike:$result);
  let assemblyFormat = "$value attr-dict `:` type($value) `to` type($result)";
}

def FMath_ScaleOp : FMath_Op<"scale", [Pure, SameOperandsAndResultType]> {
  let summary = "value * 2^floor(power), as AVX-512's vscalef computes it";
  let arguments = (ins FloatLike:$value, FloatLike:$power);
  let results = (outs FloatLike:$result);
  let assemblyFormat = "operands attr-dict `:` type($result)";
}

class FMath_UnaryOp<string mnemonic>
    : FMath_Op<mnemonic, [Pure, SameOperandsAndResultType]> {
  let arguments = (ins FloatLike:$value);
  let results = (outs FloatLike:$result);
  let assemblyFormat = "$value attr-dict `:` type($result)";
}

def FMath_ExponentOp : FMath_UnaryOp<"exponent"> {
  let summary = "floor(log2(|value|)), as AVX-512's vgetexp computes it";
}

def FMath_InverseRootOp : FMath_UnaryOp<"inverse_root"> {
  let summary = "1 / sqrt(value) within a relative 2^-14, by AVX-512's vrsqrt14";
  let description = [{
    A kernel must keep its bound with any such estimate.
  }];
}

def FMath_SignificandOp : FMath_UnaryOp<"significand"> {
  let summary = "value scaled into [1, 2), as AVX-512's vgetmant computes it";
  let description = [{
    A negative value gives NaN; a zero or +inf gives 1 with the value's sign.
    With `centred`, the interval is [3/4, 3/2).
  }];
  let arguments = (ins FloatLike:$value, UnitAttr:$centred);
}

def FMath_RarelyOp : FMath_Op<"rarely",
    [RecursiveMemoryEffects, SingleBlock, NoRegionArguments]> {
  let summary = "the usual values, or the region's if any lane of mask is set";
  let description = [{
    One well-predicted branch keeps special cases off the usual path. To keep
    lanes independent, the region yields the usual bits in the other lanes.
  }];
  let arguments = (ins BoolLike:$mask, Variadic<AnyType>:$usual);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$rare);
  let assemblyFormat = [{
    $mask `:` type($mask) $rare `else` $usual attr-dict `:` type($usual)
    `->` type($results)
  }];
  let hasVerifier = 1;
}

def FMath_EitherOp : FMath_Op<"either",
    [RecursiveMemoryEffects, SingleBlock, NoRegionArguments]> {
  let summary = "the values of the first region if condition holds, else the second's";
  let arguments = (ins I1:$condition);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$ifSet, SizedRegion<1>:$ifClear);
  let assemblyFormat = [{
    $condition $ifSet `else` $ifClear attr-dict `->` type($results)
  }];
}

def FMath_RepeatOp : FMath_Op<"repeat", [RecursiveMemoryEffects, SingleBlock]> {
  let summary = "a loop that goes on while any lane of its last yield is set";
  let arguments = (ins Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$inputs $body attr-dict `:` functional-type($inputs, results)";
}

def FMath_ColdOp : FMath_Op<"cold",
    [RecursiveMemoryEffects, SingleBlock, IsolatedFromAbove]> {
  let summary = "a region that becomes a function of its own";
  let description = [{
    Unlike a call, it is known to be pure, so CSE merges equal ones.
  }];
  let arguments = (ins StrAttr:$label, Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = [{
    $label `(` $inputs `)` $body attr-dict `:` functional-type($inputs, results)
  }];
}

def FMath_YieldOp : FMath_Op<"yield", [Pure, Terminator,
    ParentOneOf<["RarelyOp", "EitherOp", "RepeatOp", "ColdOp"]>]> {
  let summary = "ends a region of a kernel";
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "$values attr-dict `:` type($values)";
}

#endif // FMATH_TD
