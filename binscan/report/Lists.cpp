//===- Lists.cpp - What the text and the picture both say -----------------===//

#include "Lists.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace hive::report {

/// More callers than this say little, and the JSON has them all.
static constexpr size_t MaxIndirectCallers = 12;
static constexpr size_t ColumnGap = 2;

std::string counted(uint64_t Number, StringRef One, StringRef Many) {
  return formatv("{0} {1}", Number, Number == 1 ? One : Many);
}

std::string formatSize(uint64_t Bytes) {
  constexpr double Kibi = 1024;
  const auto Size = static_cast<double>(Bytes);
  if (Size < Kibi)
    return formatv("{0} B", Bytes);
  if (Size < Kibi * Kibi)
    return formatv("{0:f1} KiB", Size / Kibi);
  return formatv("{0:f1} MiB", Size / Kibi / Kibi);
}

std::string describeProgram(const Report &R) {
  return formatv("{0}, {1}, {2}; host code {3}, trusted code {4}", R.Machine,
                 R.Accepted ? "accepted" : "REJECTED",
                 counted(R.Domains.size(), "domain", "domains"),
                 formatSize(R.HostCode), formatSize(R.TrustedCode));
}

size_t widthOf(StringRef Text) {
  return std::max(sys::unicode::columnWidthUTF8(Text), 0);
}

static std::vector<std::string> indirectCallers(const DomainReport &D) {
  std::vector<std::pair<std::string, uint64_t>> Callers(D.IndirectCalls.begin(),
                                                        D.IndirectCalls.end());
  sort(Callers, [](auto &A, auto &B) {
    return std::tie(B.second, A.first) < std::tie(A.second, B.first);
  });
  std::vector<std::string> Names;
  for (const auto &[Name, Sites] :
       ArrayRef(Callers).take_front(MaxIndirectCallers))
    Names.push_back(formatv("{0} ({1})", Name, Sites));
  if (Callers.size() > Names.size())
    Names.push_back(formatv("and {0} more", Callers.size() - Names.size()));
  return Names;
}

std::vector<NameList> listsOf(const DomainReport &D, Detail Level) {
  std::vector<NameList> Lists;
  auto Add = [&](const auto &Names, StringRef One, StringRef Many,
                 const Twine &Rest = "") {
    std::vector<std::string> Copy(Names.begin(), Names.end());
    if (!Copy.empty())
      Lists.push_back(
          {(counted(Copy.size(), One, Many) + Rest).str(), std::move(Copy)});
  };
  if (Level == Detail::Note)
    return Lists;

  Add(make_first_range(D.Entries), "entry", "entries");
  if (Level == Detail::Calls) {
    Add(make_first_range(D.CallsOut), "call", "calls", " out to the host");
    std::vector<std::string> Across;
    for (const auto &[Other, Entries] : D.CallsAcross)
      for (const std::string &Entry : make_first_range(Entries))
        Across.push_back(formatv("{0} ({1})", Entry, Other));
    Add(Across, "call to another domain", "calls to other domains");
    if (!D.IndirectCalls.empty())
      Lists.push_back(
          {counted(D.indirectSites(), "indirect call", "indirect calls") +
               ", in",
           indirectCallers(D)});
    Add(D.PointersOut, "outside function", "outside functions", " by address");
    Add(make_first_range(D.Helpers), "cloned helper", "cloned helpers");
    Add(D.Leaves, "trusted leaf", "trusted leaves");
  }
  Add(D.LibcCallsOut, "call", "calls", " out by the private libc");
  return Lists;
}

Columns::Columns(ArrayRef<std::string> Names, size_t Width) {
  std::vector<size_t> Widths;
  for (const std::string &Name : Names)
    Widths.push_back(widthOf(Name) + ColumnGap);
  // No fewer rows could hold the names even with no space wasted. Each try
  // reads them all, so a long list takes larger steps from there.
  Rows = sum_of(Widths, size_t{0}) / (Width + ColumnGap);
  for (Rows = std::clamp<size_t>(Rows, 1, std::max<size_t>(Names.size(), 1));;
       Rows = std::min(Rows + 1 + Rows / 64, Names.size())) {
    Starts.clear();
    size_t End = 0;
    for (size_t First = 0; First < Names.size(); First += Rows) {
      Starts.push_back(End);
      End += *max_element(ArrayRef(Widths).drop_front(First).take_front(Rows));
    }
    if (End <= Width + ColumnGap || Rows >= Names.size())
      return;
  }
}

} // namespace hive::report
