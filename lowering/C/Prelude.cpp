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

static std::string listParameters(LibmFunction function, StringRef type) {
  SmallVector<std::string> list;
  for (StringRef name :
       ArrayRef(parameterNames).take_front(function.math->arity))
    list.push_back((type + name).str());
  return llvm::join(list, ", ");
}

std::string Prelude::define(LibmFunction function, StringRef name,
                            ArrayRef<Variant> variants) {
  auto codes = llvm::map_to_vector(variants, [&](const Variant &variant) {
    return expandScalar(*function.math, *variant.kernel, variant.target);
  });
  StringRef type = function.isFloat ? "float " : "double ";
  std::string parameters = listParameters(function, type);
  auto print = [&](StringRef specifiers, StringRef suffix, auto straighten) {
    auto bodies = llvm::map_to_vector(codes, [&](KernelCode &code) {
      return printBody(*straighten(*code), [&](DenseElementsAttr table) {
        return addTable(table);
      });
    });
    std::string body = bodies.front();
    if (!llvm::all_equal(bodies))
      body = "#if FMATHC_HAS_FMA\n" + body + "#else\n" + bodies[1] + "#endif\n";
    return formatv("{0} {1}{2}{3}({4}) {{\n  FMATHC_PRECISE\n{5}}\n",
                   specifiers, type, name, suffix, parameters, body)
        .str();
  };
  if (llvm::none_of(codes, [](KernelCode &code) { return hasColdPath(*code); }))
    return print("FMATHC_INLINE", "", withAllPaths);

  std::string text = print("FMATHC_RARE", "_any", withAllPaths);
  text += print("FMATHC_INLINE", "_usual", withUsualPath);
  return text + formatv(R"(FMATHC_BY_LANE {0}{1}_mend({0}usual, {2}) {{
  return usual == usual ? usual : {1}_any({3});
}
FMATHC_INLINE {0}{1}({2}) {{
#if FMATHC_BRANCH_FREE
  return {1}_any({3});
#else
  return {1}_mend({1}_usual({3}), {3});
#endif
}
)",
                        type, name, parameters, listParameters(function, ""))
                    .str();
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
    auto target = TargetAttr::get(&context, 128, features | Features::sqrt);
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
