//===- hive-scan.cpp - The scanner's command line -------------------------===//

#include "Scanner.h"
#include "report/Report.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace {
/// With several programs, the highest is the exit status.
enum Status { Accepted, Rejected, Unreadable };
enum class Format { Text, JSON, SVG };
} // namespace

static cl::OptionCategory Category("Scanner options");
static cl::list<std::string> Programs(cl::Positional, cl::OneOrMore,
                                      cl::desc("PROGRAM..."),
                                      cl::cat(Category));
static cl::opt<uint64_t>
    MaxFindings("max-findings", cl::init(hive::ScanOptions().MaxFindings),
                cl::desc("List at most N findings (default 20; 0 lists all)"),
                cl::value_desc("N"), cl::cat(Category));
static cl::opt<bool> Quiet("quiet",
                           cl::desc("Print nothing for an accepted program"),
                           cl::cat(Category));
static cl::opt<bool> Library("library",
                             cl::desc("The files are x86-64 shared libraries"),
                             cl::cat(Category));
static cl::opt<Format> ReportFormat(
    "report", cl::ValueOptional,
    cl::desc("Describe each domain: its size, entries, calls and helpers"),
    cl::values(clEnumValN(Format::Text, "", ""),
               clEnumValN(Format::Text, "text", "For a terminal (default)"),
               clEnumValN(Format::JSON, "json", "For other programs"),
               clEnumValN(Format::SVG, "svg", "A picture")),
    cl::cat(Category));

constexpr char Overview[] =
    "Checks that the domains of a program linked by hive-cc are isolated.\n\n"
    "  Exit status: 0 accepted, 1 rejected, 2 unreadable or bad usage.\n";

static Status fail(StringRef Path, Error E) {
  WithColor::error(errs(), "hive-scan")
      << Path << ": " << toString(std::move(E)) << '\n';
  return Unreadable;
}

static Error report(MemoryBufferRef File, bool IsAccepted) {
  using namespace hive::report;
  Expected<Report> R = Report::read(File, IsAccepted);
  if (!R)
    return R.takeError();
  if (ReportFormat == Format::Text)
    printText(outs(), *R);
  else if (ReportFormat == Format::JSON)
    printJSON(outs(), *R);
  else
    printSVG(outs(), *R);
  return Error::success();
}

static Status scan(StringRef Path) {
  Expected<std::unique_ptr<MemoryBuffer>> File = hive::readProgram(Path);
  if (!File)
    return fail(Path, File.takeError());
  Expected<hive::ScanResult> Result =
      hive::scanProgram(**File, {MaxFindings, Library});
  if (!Result)
    return fail(Path, Result.takeError());
  if (!Result->accepted()) {
    // Otherwise each character of a name is a system call.
    errs().SetBuffered();
    Result->printFindings(errs(), Path);
    errs().SetUnbuffered();
  }
  if (ReportFormat.getNumOccurrences()) {
    if (Error E = report(**File, Result->accepted()))
      return fail(Path, std::move(E));
  } else if (Result->accepted() && !Quiet) {
    Result->printSummary(outs(), Path);
  }
  outs().flush();
  return Result->accepted() ? Accepted : Rejected;
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::HideUnrelatedOptions(Category);
  cl::SetVersionPrinter([](raw_ostream &OS) {
    OS << "hive-scan " HIVE_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
  });
  if (!cl::ParseCommandLineOptions(Argc, Argv, Overview, &errs()))
    return Unreadable;
  if (ReportFormat.getNumOccurrences() && (Library || Programs.size() != 1)) {
    WithColor::error(errs(), "hive-scan")
        << "--report describes one program, and no library\n";
    return Unreadable;
  }
  Status Worst = Accepted;
  for (const std::string &Path : Programs)
    Worst = std::max(Worst, scan(Path));
  return Worst;
}
