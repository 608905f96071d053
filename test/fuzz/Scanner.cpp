//===- Scanner.cpp - Fuzzes the scanner and its reports -------------------===//

#include "binscan/Scanner.h"
#include "binscan/report/Report.h"

#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace hive;

static void require(bool Holds, const char *Otherwise) {
  if (!Holds)
    reportFatalInternalError(Otherwise);
}

/// Returns what \p Print prints.
static std::string printed(function_ref<void(raw_ostream &)> Print) {
  std::string Text;
  raw_string_ostream OS(Text);
  Print(OS);
  require(Text.find_first_of("\033\r") == std::string::npos,
          "the file can send controls to a terminal");
  return Text;
}

static void scan(MemoryBufferRef File, bool IsLibrary) {
  Expected<ScanResult> Result =
      scanProgram(File, {/*MaxFindings=*/4, IsLibrary});
  if (!Result)
    return consumeError(Result.takeError());
  require(Result->accepted() == Result->Findings.empty(),
          "the findings do not match the verdict");
  printed([&](raw_ostream &OS) {
    if (Result->accepted())
      Result->printSummary(OS, "input");
    else
      Result->printFindings(OS, "input");
  });
}

static void describe(MemoryBufferRef File) {
  using namespace hive::report;
  Expected<Report> R = Report::read(File, /*Accepted=*/true);
  if (!R)
    return consumeError(R.takeError());
  printed([&](raw_ostream &OS) { printText(OS, *R); });
  printed([&](raw_ostream &OS) { printSVG(OS, *R); });
  const std::string JSON = printed([&](raw_ostream &OS) { printJSON(OS, *R); });
  require(!errorToBool(json::parse(JSON).takeError()), "a report is not JSON");
}

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  const MemoryBufferRef File({Data, Size}, "input");
  scan(File, /*IsLibrary=*/false);
  scan(File, /*IsLibrary=*/true);
  describe(File);
  return 0;
}
