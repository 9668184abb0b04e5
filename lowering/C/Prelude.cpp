#include "lowering/C/Prelude.h"

#include "lowering/C/PrintBody.h"
#include "lowering/C/Straighten.h"
#include "lowering/Transforms/KernelChoice.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace fmathc;
using llvm::formatv;

static constexpr llvm::StringLiteral support =
#include "lowering/C/Support.inc"
    ;

/// One rewritten file may include another.
static std::string guarded(StringRef name, StringRef definition) {
  return formatv("#ifndef {0}_DEFINED\n#define {0}_DEFINED\n{1}#endif\n\n",
                 name.upper(), definition);
}

void Prelude::add(StringRef name, function_ref<std::string()> definition) {
  if (!names.insert(name).second)
    return;
  // This may add what it refers to.
  std::string text = definition();
  definitions += guarded(name, text);
}

std::string Prelude::text() const {
  std::string text = preludeStart.str() + "\n";
  if (mayFuse)
    text += "#undef FMATHC_MAY_FUSE\n#define FMATHC_MAY_FUSE 1\n";
  if (keepsExceptions)
    text +=
        "#undef FMATHC_KEEPS_EXCEPTIONS\n#define FMATHC_KEEPS_EXCEPTIONS 1\n";
  return text + definitions;
}

void Prelude::addSupport() {
  add("fmathc_support", [] { return support.str(); });
}

std::string Prelude::addTable(DenseElementsAttr table) {
  unsigned width = table.getElementType().getIntOrFloatBitWidth();
  constexpr size_t bitsInLine = 256;
  std::string entries;
  for (auto [index, bits] : llvm::enumerate(
           table.bitcast(IntegerType::get(&context, width)).getValues<APInt>()))
    entries +=
        (index * width % bitsInLine ? " " : "\n  ") + printBits(bits) + ",";
  std::string name =
      formatv("{0}table_{1:x-}", preludePrefix, llvm::xxh3_64bits(entries));
  add(name, [&] {
    return formatv("FMATHC_TABLE fmathc_u{0} {1}[] = {{{2}\n};\n", width, name,
                   entries)
        .str();
  });
  return name;
}

namespace {
/// Writes the C functions that make up one function of the prelude.
struct Signature {
  StringRef name;
  bool isFloat;
  unsigned arity;

  StringRef type() const { return isFloat ? "float " : "double "; }

  std::string list(StringRef type) const {
    SmallVector<std::string> list;
    for (StringRef each : ArrayRef(parameterNames).take_front(arity))
      list.push_back((type + each).str());
    return llvm::join(list, ", ");
  }

  std::string define(StringRef specifiers, StringRef suffix,
                     StringRef body) const {
    return formatv("{0} {1}{2}{3}({4}) {{\n  FMATHC_PRECISE\n{5}}\n",
                   specifiers, type(), name, suffix, list(type()), body);
  }

  /// It takes `rare` where `usual` gives NaN. If that is right for all inputs,
  /// it is all that a compiler gets which vectorizes no branch.
  std::string defineInTwoPaths(StringRef usual, StringRef rare,
                               bool rareTakesAll) const {
    std::string body =
        formatv("  return {0}_mend({0}_usual({1}), {1});\n", name, list(""));
    if (rareTakesAll)
      body = formatv("#if FMATHC_BRANCH_FREE\n  return "
                     "{0}_rare({1});\n#else\n{2}#endif\n",
                     name, list(""), body)
                 .str();
    return define("FMATHC_RARE", "_rare", rare) +
           define("FMATHC_INLINE", "_usual", usual) +
           formatv(R"(FMATHC_BY_LANE {0}{1}_mend({0}usual, {2}) {{
  return usual == usual ? usual : {1}_rare({3});
}
FMATHC_INLINE {0}{1}({2}) {{
{4}}
)",
                   type(), name, list(type()), list(""), body)
               .str();
  }
};
} // namespace

/// The first of `codes` is for targets with an FMA.
std::string Prelude::printBodies(ArrayRef<Operation *> codes,
                                 bool takesAllPaths, NameCallee nameCallee) {
  auto bodies = llvm::map_to_vector(codes, [&](Operation *code) {
    auto straighten = takesAllPaths ? withAllPaths : withUsualPath;
    return printBody(
        *straighten(cast<func::FuncOp>(code)),
        [&](DenseElementsAttr table) { return addTable(table); }, nameCallee);
  });
  if (llvm::all_equal(bodies))
    return bodies.front();
  return "#if FMATHC_HAS_FMA\n" + bodies[0] + "#else\n" + bodies[1] +
         "#endif\n";
}

std::string Prelude::define(LibmFunction function, StringRef name,
                            ArrayRef<Variant> variants) {
  auto owners = llvm::map_to_vector(variants, [&](const Variant &variant) {
    return expandScalar(*function.math, *variant.kernel, variant.target);
  });
  auto codes = llvm::map_to_vector(
      owners, [](KernelCode &code) { return code->getOperation(); });
  Signature signature{name, function.isFloat, function.math->arity};
  std::string whole = printBodies(codes, /*takesAllPaths=*/true);
  if (llvm::none_of(owners,
                    [](KernelCode &code) { return hasColdPath(*code); }))
    return signature.define("FMATHC_INLINE", "", whole);
  return signature.defineInTwoPaths(printBodies(codes, /*takesAllPaths=*/false),
                                    whole, /*rareTakesAll=*/true);
}

std::string Prelude::addFit(StringRef description,
                            std::array<Operation *, 2> codes,
                            Operation *original, NameCallee nameCallee) {
  addSupport();
  std::string usual = printBodies(codes, /*takesAllPaths=*/true, nameCallee);
  std::string rare =
      original ? printBodies(original, /*takesAllPaths=*/true, nameCallee) : "";
  std::string name =
      formatv("{0}{1:x-}", fitPrefix, llvm::xxh3_64bits(usual + rare));
  Signature signature{
      name, cast<func::FuncOp>(codes[0]).getResultTypes()[0].isF32(), 1};
  add(name, [&] {
    return "/* An expression, fitted " + description.str() + ". */\n" +
           (original ? signature.defineInTwoPaths(usual, rare,
                                                  /*rareTakesAll=*/false)
                     : signature.define("FMATHC_INLINE", "", usual));
  });
  return name;
}

std::string Prelude::addLibm(LibmFunction function) {
  Signature signature{"", function.isFloat, function.math->arity};
  add(preludePrefix.str() + "libm_" + function.name(), [&] {
    return formatv("#ifndef __GNUC__\n{0}({1})({2});\n#endif\n",
                   signature.type(), function.name(),
                   signature.list(signature.type()))
        .str();
  });
  return "FMATHC_LIBM(" + function.name() + ")";
}

TargetAttr Prelude::targetWith(Features features, MLIRContext &context) {
  return TargetAttr::get(&context, 128, features | Features::sqrt);
}

static FloatRange asRange(const Domain &domain, bool isFloat) {
  FloatRange range(isFloat ? APFloat::IEEEsingle() : APFloat::IEEEdouble(),
                   domain.lowest, domain.highest);
  return domain.hasNaN ? range : range.without(llvm::fcNan);
}

std::optional<Prelude::Function>
Prelude::addKernel(LibmFunction function, double ulp, ArrayRef<Range> ranges) {
  auto suits = [&](const Kernel &kernel) {
    if (isReproducible || ranges.empty())
      return kernel.cut.empty();
    return llvm::all_of(llvm::zip(kernel.domains, ranges),
                        [](auto pair) { return std::apply(holds, pair); });
  };
  SmallVector<Features, 2> targets{Features::fma, Features::none};
  if (isReproducible)
    targets = {Features::reproducible};

  SmallVector<Variant, 2> variants;
  llvm::SmallSetVector<StringRef, 2> cuts;
  Function chosen{"", 0, ""};
  for (Features features : targets) {
    TargetAttr target = targetWith(features, context);
    const Kernel *kernel = chooseKernel(function, ulp, target, suits);
    if (!kernel)
      return std::nullopt;
    variants.push_back({kernel, target});
    chosen.ulp = std::max(chosen.ulp, kernel->ulp);
    if (!kernel->cut.empty())
      cuts.insert(kernel->cut);
  }

  bool isExact = function.math->isExact();
  chosen.name = preludePrefix.str() + function.name() +
                (isExact ? "" : "_" + formatUlp(chosen.ulp) + "ulp") +
                (isReproducible ? "_reproducible" : "");
  for (StringRef cut : cuts)
    chosen.name += "_" + cut.str();
  std::ranges::replace_if(chosen.name, std::not_fn(llvm::isAlnum), '_');
  for (unsigned index : llvm::seq(cuts.empty() ? 0 : function.math->arity)) {
    FloatRange range = asRange({}, function.isFloat);
    for (const Variant &variant : variants)
      range = range.intersectWith(
          asRange(variant.kernel->domains[index], function.isFloat));
    chosen.domain += (index ? " by " : "") + range.describe();
  }

  addSupport();
  add(chosen.name, [&] {
    return formatv("/* {0}, {1}, for {2}. */\n{3}", function.name(),
                   isExact ? "exact"
                           : "within " + formatUlp(chosen.ulp) + " ULP",
                   cuts.empty() ? "all arguments" : chosen.domain,
                   define(function, chosen.name, variants))
        .str();
  });
  return chosen;
}
