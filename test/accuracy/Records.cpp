#include "test/accuracy/Records.h"

#include "test/accuracy/Fingerprint.h"
#include "test/accuracy/harness/KernelTable.h"
#include "test/accuracy/harness/Options.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace fmath::measure {

constexpr std::pair<const char *, std::string Measurement::*> columns[] = {
    {"Bound", &Measurement::bound},
    {"Domain", &Measurement::domain},
    {"Target", &Measurement::isa},
    {"Fingerprint", &Measurement::fingerprint},
    {"Worst error", &Measurement::worstError},
    {"Worst at", &Measurement::worstAt},
    {"Inputs", &Measurement::inputs}};

static bool isVerified(const Measurement &entry) {
  return !entry.inputs.empty();
}

Record::Record(const MathFunction &function, StringRef directory)
    : path((directory + "/" + function.label() + ".md").str()) {
  std::vector<Cut> cuts = {Cut()};
  append_range(cuts, cutsOf(function));
  subjects = listSubjects(function, cuts, boundsOf(function),
                          to_vector(map_range(recordedIsas, [](StringRef name) {
                            return &isaNamed(name);
                          })));
  for (auto [subject, fingerprint] :
       zip_equal(subjects, fingerprintsOf(subjects)))
    entries.emplace_back(Measurement::of(subject)).fingerprint = fingerprint;

  auto file = MemoryBuffer::getFile(path);
  for (StringRef line : split(file ? (*file)->getBuffer() : "", '\n')) {
    Measurement kept = {function.label(), {}, {}, {}};
    SmallVector<StringRef> cells;
    line.trim('|').split(cells, '|');
    for (auto [column, cell] : zip(columns, cells))
      kept.*column.second = cell.trim();
    adopt(kept, /*isFresh=*/false);
  }
}

void Record::adopt(const Measurement &measurement, bool isFresh) {
  for (Measurement &entry : entries)
    if (entry.kernel() == measurement.kernel() &&
        entry.isa == measurement.isa &&
        (isFresh || entry.fingerprint == measurement.fingerprint))
      entry.fingerprint = std::exchange(entry, measurement).fingerprint;
}

std::vector<Subject> Record::unverified() const {
  std::vector<Subject> stale;
  for (auto [subject, entry] : zip_equal(subjects, entries))
    if (!isVerified(entry))
      stale.push_back(subject);
  return stale;
}

std::vector<Measurement> Record::measurements() const {
  std::vector<Measurement> verified;
  copy_if(entries, std::back_inserter(verified), isVerified);
  return verified;
}

void Record::update(ArrayRef<Measurement> fresh) {
  for (const Measurement &measurement : fresh)
    if (measurement.passed)
      adopt(measurement, /*isFresh=*/true);

  Table table(1);
  append_range(table.front(), make_first_range(columns));
  for (const Measurement &entry : measurements()) {
    Row &row = table.emplace_back();
    for (auto member : make_second_range(columns))
      row.push_back(entry.*member);
  }
  exitOnError(writeToOutput(path, [&](raw_ostream &file) {
    file << "Written by `fmathc-accuracy --record`.\n\n";
    printTable(table, file);
    return Error::success();
  }));
}

} // namespace fmath::measure
