//===- hive-scan.cpp - The scanner's command line -------------------------===//

#include "Scanner.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace {
/// With several programs, the highest is the exit status.
enum Status { Accepted, Rejected, Unreadable };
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

constexpr char Overview[] =
    "Checks that the domains of a program linked by hive-cc are isolated.\n\n"
    "  Exit status: 0 accepted, 1 rejected, 2 unreadable or bad usage.\n";

static Status scan(StringRef Path) {
  Expected<hive::ScanResult> Result =
      hive::scanFile(Path, {MaxFindings, Library});
  if (!Result) {
    WithColor::error(errs(), "hive-scan")
        << Path << ": " << toString(Result.takeError()) << '\n';
    return Unreadable;
  }
  if (!Result->accepted()) {
    Result->printFindings(errs(), Path);
    return Rejected;
  }
  if (!Quiet)
    Result->printSummary(outs(), Path);
  outs().flush();
  return Accepted;
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::HideUnrelatedOptions(Category);
  cl::SetVersionPrinter([](raw_ostream &OS) {
    OS << "hive-scan " HIVE_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
  });
  if (!cl::ParseCommandLineOptions(Argc, Argv, Overview, &errs()))
    return Unreadable;
  Status Worst = Accepted;
  for (const std::string &Path : Programs)
    Worst = std::max(Worst, scan(Path));
  return Worst;
}
