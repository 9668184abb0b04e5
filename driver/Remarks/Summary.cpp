#include "driver/Remarks/Summary.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Remarks/Remark.h"
#include "llvm/Remarks/RemarkParser.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

#include <map>

using namespace llvm;
using namespace fmathc;

namespace {
struct Site {
  bool isMissed = false;
  std::string kind;
  std::optional<uint64_t> hotness;
  unsigned loopDepth = 0;
};

class Summary {
public:
  Error readFolder(StringRef folder) {
    std::error_code problem;
    for (sys::fs::recursive_directory_iterator
             entry(folder, problem, /*follow_symlinks=*/false),
         end;
         !problem && entry != end; entry.increment(problem))
      if (StringRef(entry->path()).ends_with(".opt.yaml"))
        if (Error error = readRecord(entry->path()))
          return createFileError(entry->path(), std::move(error));
    return problem ? createFileError(folder, problem) : Error::success();
  }

  Error print(raw_ostream &stream, size_t mostSites) const {
    if (records == 0)
      return createStringError(
          "found no *.opt.yaml; build with -foptimization-record-passes=fmath");
    std::map<std::pair<bool, std::string>, size_t> totals;
    std::vector<const std::pair<const Key, Site> *> misses;
    for (const auto &entry : sites) {
      ++totals[{entry.second.isMissed, entry.second.kind}];
      if (entry.second.isMissed)
        misses.push_back(&entry);
    }
    stream << formatv("records: {0}, passed: {1}, missed: {2}\n", records,
                      sites.size() - misses.size(), misses.size());
    for (const auto &[kind, count] : totals)
      stream << formatv("{0,7} {1} {2}\n", count,
                        kind.first ? "missed" : "passed", kind.second);

    sort(misses, [](const auto *a, const auto *b) {
      return std::tuple(b->second.hotness.value_or(0), b->second.loopDepth,
                        a->first) < std::tuple(a->second.hotness.value_or(0),
                                               a->second.loopDepth, b->first);
    });
    if (!misses.empty() && mostSites != 0)
      stream << "\nThe misses that matter most:\n";
    for (const auto *miss : ArrayRef(misses).take_front(mostSites)) {
      const auto &[file, line, column, message] = miss->first;
      const Site &site = miss->second;
      stream << formatv("{0}:{1}:{2}: ", file, line, column);
      if (site.hotness)
        stream << "hotness " << *site.hotness << ", ";
      stream << "loop depth " << site.loopDepth << ": " << message << '\n';
    }
    return Error::success();
  }

private:
  /// A header is compiled in many files, and libtool compiles each file twice.
  using Key = std::tuple<std::string, unsigned, unsigned, std::string>;

  Error readRecord(StringRef path) {
    auto buffer = errorOrToExpected(MemoryBuffer::getFile(path));
    if (!buffer)
      return buffer.takeError();
    ++records;
    // The parser rejects the record of a file without remarks.
    if ((*buffer)->getBufferSize() == 0)
      return Error::success();
    auto parser = remarks::createRemarkParser(remarks::Format::YAML,
                                              (*buffer)->getBuffer());
    if (!parser)
      return parser.takeError();
    while (true) {
      auto remark = (*parser)->next();
      if (!remark)
        return handleErrors(remark.takeError(),
                            [](const remarks::EndOfFileError &) {});
      add(**remark);
    }
  }

  void add(const remarks::Remark &remark) {
    bool isMissed = remark.RemarkType == remarks::Type::Missed;
    if (!remark.PassName.starts_with("fmath-") ||
        (!isMissed && remark.RemarkType != remarks::Type::Passed))
      return;
    std::string whole = remark.getArgsAsMsg();
    auto [text, depth] = StringRef(whole).rsplit(" [loop depth ");
    // The parser leaves YAML's doubled quotes as they are.
    std::string message = join(split(text, "''"), "'");
    remarks::RemarkLocation place =
        remark.Loc.value_or(remarks::RemarkLocation{remark.FunctionName});
    Site &site = sites[{place.SourceFilePath.str(), place.SourceLine,
                        place.SourceColumn, message}];
    site.isMissed = isMissed;
    site.kind = (remark.PassName + " " + remark.RemarkName).str();
    site.hotness = std::max(site.hotness, remark.Hotness);
    unsigned loopDepth = 0;
    depth.consumeInteger(10, loopDepth);
    site.loopDepth = std::max(site.loopDepth, loopDepth);
  }

  size_t records = 0;
  std::map<Key, Site> sites;
};
} // namespace

Error fmathc::summarizeRemarks(ArrayRef<const char *> arguments,
                               raw_ostream &stream) {
  size_t mostSites = 10;
  StringRef count = StringRef(arguments.front()).substr(summaryOption.size());
  if (arguments.size() < 2 ||
      (!count.empty() &&
       (!count.consume_front("=") || count.getAsInteger(10, mostSites))))
    return createStringError("usage: fmathc " + summaryOption +
                             "[=<count>] <folder>...");
  Summary summary;
  for (StringRef folder : arguments.drop_front())
    if (Error error = summary.readFolder(folder))
      return error;
  return summary.print(stream, mostSites);
}
