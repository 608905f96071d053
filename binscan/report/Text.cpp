//===- Text.cpp - The report for a terminal -------------------------------===//

#include "Lists.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace hive::report {

static constexpr size_t LineWidth = 100, Indent = 4;

static void printSizes(raw_ostream &OS, StringRef Title, Sizes S) {
  OS << formatv("  {0,-14}{1,10} of code {2,10} of data\n", Title,
                formatSize(S.Code), formatSize(S.Data));
}

static void printList(raw_ostream &OS, const NameList &List) {
  OS << "  " << List.Title << ":\n";
  const Columns Grid(List.Names, LineWidth - Indent);
  for (size_t Row = 0; Row != Grid.Rows; ++Row) {
    size_t At = 0;
    for (size_t I = Row; I < List.Names.size(); I += Grid.Rows) {
      const size_t Start = Indent + Grid.Starts[I / Grid.Rows];
      OS.indent(Start - At) << List.Names[I];
      At = Start + widthOf(List.Names[I]);
    }
    OS << '\n';
  }
}

void printText(raw_ostream &OS, const Report &R) {
  OS << R.Path << ": " << describeProgram(R) << '\n';
  if (!R.Domains.empty())
    OS << "defences against system calls: "
       << (R.Kernel.empty() ? "unknown" : R.Kernel) << '\n';
  if (R.AcceptsAnyTarget)
    OS << "the types of function pointers are NOT checked\n";
  if (const std::string Lack = R.describeLack(); !Lack.empty())
    OS << Lack << '\n';
  for (const DomainReport &D : R.Domains) {
    OS << "\ndomain " << D.Name << (D.IsSandbox ? ", a sandbox" : "")
       << (D.HasInstances ? ", with instances\n" : "\n");
    if (R.Level == Detail::Note) {
      printSizes(OS, "mapped", D.Mapped);
    } else {
      printSizes(OS, "its own", D.Own);
      printSizes(OS, "private libc", D.Libc);
    }
    if (D.ThreadLocals != 0)
      OS << formatv("  {0,-14}{1,10} for each thread\n", "thread-locals",
                    formatSize(D.ThreadLocals));
    if (R.Level == Detail::Note)
      OS << "  " << counted(D.Doors, "door", "doors")
         << ", for entries and the private libc's callbacks\n";
    for (const NameList &List : listsOf(D, R.Level))
      printList(OS, List);
  }
}

} // namespace hive::report
