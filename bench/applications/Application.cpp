#include "bench/applications/Application.h"

#include "bench/applications/Inputs.h"
#include "test/accuracy/harness/Options.h"
#include "test/accuracy/harness/Ulp.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Parallel.h"
#include "llvm/Support/xxhash.h"

#include <dlfcn.h>

using namespace llvm;

namespace fmath::measure {

static cl::list<std::string> filters(
    "applications", cl::CommaSeparated, cl::cat(toolOptions()),
    cl::value_desc("kde,softmax/float,mixed,..."),
    cl::desc("Kernels, precisions or single rows of the section applications"));

constexpr StringRef kernels[] = {
    "gelu-tanh",     "gelu-erf",  "silu",       "softmax", "lstm",
    "black-scholes", "haversine", "box-muller", "srgb",    "fm-demodulation",
    "mri-q",         "decibels",  "kde",        "kepler",  "waveshaper"};
/// Formulas that tend to be copied into float code with double's functions.
constexpr StringRef mixedKernels[] = {"black-scholes", "srgb", "decibels"};

static std::vector<Application> allApplications() {
  std::vector<Application> all;
  for (StringRef kernel : kernels)
    all.push_back({kernel, {"float", "FLOAT", Format::of<float>()}});
  for (StringRef kernel : kernels)
    all.push_back({kernel, {"double", "DOUBLE", Format::of<double>()}});
  for (StringRef kernel : mixedKernels)
    all.push_back({kernel, {"mixed", "MIXED", Format::of<float>()}});
  return all;
}

static bool matches(const Application &application, StringRef filter) {
  return filter == application.kernel || filter == application.precision.name ||
         filter == application.name();
}

std::vector<Application> requestedApplications() {
  std::vector<Application> all = allApplications();
  if (filters.empty())
    return all;
  for (StringRef filter : filters)
    if (none_of(all, [&](const auto &row) { return matches(row, filter); }))
      exitOnError(createStringError(
          formatv("--applications: '{0}' is no row; the kernels are {1}",
                  filter, join(ArrayRef(kernels), ", "))));
  erase_if(all, [](const Application &row) {
    return none_of(filters, std::bind_front(matches, row));
  });
  return all;
}

static std::string inKernels(const Twine &file) {
  return inSourceTree(("bench/applications/kernels/" + file).str());
}

/// Changes with the command and with the text that it compiles.
static uint64_t fingerprint(const Command &command, StringRef kernel) {
  std::string text = join(command, " ");
  for (const std::string &file :
       {inKernels(kernel + ".c"), inKernels("real.h"), inKernels("workload.h")})
    if (auto buffer = MemoryBuffer::getFile(file))
      text += (*buffer)->getBuffer();
  return xxh3_64bits(text);
}

static Error buildKernel(const Entrant &entrant, StringRef kernel,
                         StringRef macro, const Isa &isa,
                         LoopLibrary &library) {
  Build build;
  Command command = entrant.command(isa) + Command{("-D" + macro).str()};
  auto make = [&] {
    return linkLoops(build, build.compile(command, inKernels(kernel + ".c")),
                     entrant.libraries);
  };
  std::string path;
  if (std::optional<std::string> cache = cacheOf(entrant)) {
    path = formatv("{0}/{1}-{2}-{3:x-}.so", *cache, entrant.name, kernel,
                   fingerprint(command, kernel));
    if (!sys::fs::exists(path))
      if (auto code = MemoryBuffer::getFile(make()))
        build.writeTo(path, (*code)->getBuffer());
  } else {
    path = make();
  }
  library = loadLoops(build, path);
  return build.error();
}

namespace {
struct RoundedInputs : Inputs {
  explicit RoundedInputs(const Format &format) : Inputs{draw}, format(format) {}

  static double draw(Inputs *inputs, double from, double to) {
    auto *self = static_cast<RoundedInputs *>(inputs);
    return self->format.round(self->random.uniform({from, to}));
  }

  Format format;
  Random random{requestedSeed()};
};
} // namespace

/// One for each element, of a run on fresh data of the given format.
template <typename Real>
static std::vector<long double> resultsOf(const LoopLibrary &library,
                                          const Format &format) {
  RoundedInputs inputs(format);
  auto prepare =
      reinterpret_cast<int (*)(Inputs *)>(dlsym(library.handle, "prepare"));
  std::vector<Real> results(prepare(&inputs));
  library.get("run")(results.data(), nullptr, nullptr, results.size());
  return {results.begin(), results.end()};
}

static double errorOf(const LoopLibrary &library, const Format &format,
                      ArrayRef<long double> exact) {
  std::vector<long double> results = format.isFloat()
                                         ? resultsOf<float>(library, format)
                                         : resultsOf<double>(library, format);
  long double largest = 0, worst = 0;
  for (auto [result, expected] : zip_equal(results, exact)) {
    if (!std::isfinite(result))
      return INFINITY;
    largest = std::max(largest, std::abs(expected));
    worst = std::max(worst, std::abs(result - expected));
  }
  return static_cast<double>(worst / ulpOf(largest, format.isFloat()));
}

Heat prepareHeat(ArrayRef<Entrant> entrants, const Application &application,
                 const Isa &isa) {
  std::vector<LoopLibrary> libraries(entrants.size());
  exitOnError(parallelForEachError(seq(entrants.size()), [&](size_t index) {
    return buildKernel(entrants[index], application.kernel,
                       application.precision.macro, isa, libraries[index]);
  }));
  LoopLibrary reference;
  exitOnError(buildKernel(libmEntrant(), application.kernel, "LONG_DOUBLE", isa,
                          reference));

  const Format &format = application.precision.format;
  std::vector<long double> exact = resultsOf<long double>(reference, format);
  // Each kernel has its own data, and takes only the array for its results.
  Heat heat = {{},
               {format, [](Random &) { return Arguments{}; }, exact.size()}};
  for (const LoopLibrary &library : libraries)
    heat.entries.push_back(
        {.loop = library.get("run"), .error = errorOf(library, format, exact)});
  return heat;
}

} // namespace fmath::measure
