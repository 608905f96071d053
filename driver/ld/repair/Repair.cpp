//===- Repair.cpp - Removes accidental wrpkru and the like ----------------===//
//
// The first link has no reserves, since few programs need any. Adding one moves
// code, which changes offsets and so the sequences. Each round therefore starts
// afresh, with more room wherever the last had too little.
//
//===----------------------------------------------------------------------===//

#include "driver/ld/repair/Repair.h"
#include "binscan/x86_64/Code.h"
#include "driver/Installation.h"
#include "driver/ld/repair/Patcher.h"
#include "driver/ld/repair/StaticGlibc.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using hive::scan::x86::Sequence;

namespace hive::repair {
namespace {

class Session {
public:
  Session(StringRef Path, const Arguments &Args, const Workspace &Work,
          bool Verbose)
      : Path(Path), FirstArgs(Args), Args(Args), Work(Work), Verbose(Verbose) {}

  Error run();

private:
  Error findSequences();
  Expected<Image> loadImage();
  Error save(const Image &Program) const;
  Error redirectGlibc();
  Expected<bool> patch(bool IsLastRound);
  Error linkAgain();

  StringRef Path;
  const Arguments &FirstArgs;
  /// Those of the latest link.
  Arguments Args;
  const Workspace &Work;
  bool Verbose;

  ReserveSizes Sizes;
  /// Bytes before the trusted half's code.
  uint64_t TrustedShift = 0;
  std::unique_ptr<MemoryBuffer> File, Twin;
  std::vector<Sequence> Sequences;
  scan::Range Trusted;
};

} // namespace

static Error readFile(StringRef Path, std::unique_ptr<MemoryBuffer> &Contents) {
  auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  Contents = std::move(*Buffer);
  return Error::success();
}

/// An existing file keeps its permissions.
static Error writeFile(StringRef Path, StringRef Contents) {
  std::error_code EC;
  raw_fd_ostream OS(Path, EC);
  if (!EC) {
    OS << Contents;
    OS.close();
    EC = OS.error();
    OS.clear_error();
  }
  return EC ? createFileError(Path, EC) : Error::success();
}

/// Returns nothing for what needs no explanation.
static StringRef explain(Outcome Result, bool Verbose) {
  switch (Result) {
  case Outcome::Gone:
  case Outcome::Genuine:
    return "";
  case Outcome::Reencoded:
    return Verbose ? "were repaired in place" : "";
  case Outcome::Moved:
    return Verbose ? "were repaired with a stub" : "";
  case Outcome::NeedsRoom:
  case Outcome::NeedsShift:
    return "cannot be repaired: no layout that was tried has room for it";
  case Outcome::OutsideFunctions:
    return "cannot be repaired: they are in no function; move data to "
           ".rodata, and give assembly functions a .type and a .size";
  case Outcome::MayBeData:
    return "cannot be repaired: they may be data, or part of overlapping "
           "instructions; move data to .rodata";
  case Outcome::NoWindow:
    return "cannot be repaired: the instructions cannot move, or leave no room "
           "for a jump between branch targets; try another optimisation level";
  case Outcome::NoEncoding:
    return "cannot be repaired: no other encoding of the instruction is known; "
           "load its constant or address into a register first";
  }
  llvm_unreachable("every outcome is handled");
}

static std::string describe(const Image &Program, const Sequence &S) {
  std::string Text =
      ("the bytes of " + S.mnemonic() + " at 0x" + utohexstr(S.Start, true))
          .str();
  std::optional<Extent> Function = Program.functionAt(S.Start);
  if (Function && !Function->Name.empty())
    Text += (" in " + Function->Name).str();
  return Text;
}

Error Session::findSequences() {
  if (Error E = readFile(Path, File))
    return E;
  Sequences.clear();
  // The scanner will say what is wrong with a file that it cannot parse.
  if (auto Mapped =
          expectedToOptional(scan::Program::parse(File->getBuffer()))) {
    Sequences = scan::x86::findViolations(*Mapped);
    Trusted = Mapped->Trusted;
  }
  return Error::success();
}

/// Stripping changes no address, so a stripped program borrows the symbols of
/// another link, and gets the same code.
Expected<Image> Session::loadImage() {
  if (!Twin && !Image::hasAllSymbols(File->getBuffer())) {
    std::string TwinPath = Work.file("unstripped");
    Arguments TwinArgs = Args;
    TwinArgs.insert(TwinArgs.end(),
                    {"--strip-debug", "--discard-none", "--Map=/dev/null",
                     "--dependency-file=/dev/null", "-o", TwinPath});
    if (Error E = Work.linkQuietly(TwinArgs).takeError())
      return E;
    if (Error E = readFile(TwinPath, Twin))
      return E;
  }
  return Image::parse(File->getBuffer(), (Twin ? Twin : File)->getBuffer());
}

/// The program's original bytes and names are not valid afterwards.
Error Session::save(const Image &Program) const {
  return writeFile(Path, toStringRef(Program.contents()));
}

/// This comes first, since the offset of a new call may need a repair.
Error Session::redirectGlibc() {
  Expected<Image> Program = loadImage();
  if (!Program)
    return Program.takeError();
  bool Changed = false;
  for (const Sequence &S : Sequences)
    Changed |= redirectGlibcXrstor(*Program, S.Start);
  if (!Changed)
    return Error::success();
  if (Error E = save(*Program))
    return E;
  return findSequences();
}

/// Returns false, having raised the sizes, if another link is needed.
Expected<bool> Session::patch(bool IsLastRound) {
  constexpr uint64_t SpareBytes = 256, BytesPerStub = 64, CacheLine = 64;
  Expected<Image> Program = loadImage();
  if (!Program)
    return Program.takeError();

  Patcher P(*Program);
  std::vector<std::string> Notes;
  bool Done = true;
  for (const Sequence &S : Sequences) {
    Outcome Result = P.repair(S, Trusted.overlaps({S.Start, S.End}));
    if (Result == Outcome::NeedsRoom)
      Sizes.try_emplace(P.domainAt(S.Start).str(), SpareBytes).first->second +=
          BytesPerStub;
    if (Result == Outcome::NeedsShift) {
      TrustedShift += CacheLine;
      if (Verbose && !IsLastRound)
        WithColor::note(errs(), "hive-ld")
            << describe(*Program, S)
            << " were repaired by moving the runtime\n";
    }
    Done &= Result != Outcome::NeedsRoom && Result != Outcome::NeedsShift;
    if (StringRef Text = explain(Result, Verbose); !Text.empty())
      Notes.push_back(describe(*Program, S) + " " + Text.str());
  }
  if (!Done && !IsLastRound)
    return false;
  for (const std::string &Note : Notes)
    WithColor::note(errs(), "hive-ld") << Note << '\n';
  if (Error E = save(*Program))
    return E;
  return true;
}

Error Session::linkAgain() {
  // The linker script knows the object by its name.
  std::string Source = Work.file("reserve.s");
  std::string Object = Work.file("hive-repairs.o");
  if (Error E = writeFile(Source, reserveAssembly(Sizes)))
    return E;
  Expected<std::string> Clang = Installation::findLLVMTool("clang");
  if (!Clang)
    return Clang.takeError();
  Expected<int> Status = runAndWait(
      *Clang, {"--target=x86_64-linux-gnu", "-c", Source, "-o", Object});
  if (!Status)
    return Status.takeError();
  if (*Status != 0)
    return createStringError("cannot assemble the room for repairs");

  Args = FirstArgs;
  Args.insert(Args.begin(), "--defsym=__hive_shift=" + utostr(TrustedShift));
  Args.insert(Args.end(), {"--format=elf", Object});
  File.reset();
  Twin.reset();
  // The first link has given any warnings.
  return Work.linkQuietly(Args).takeError();
}

Error Session::run() {
  constexpr unsigned MaxRounds = 8;
  for (unsigned Round = 1;; ++Round) {
    if (Error E = findSequences())
      return E;
    if (!Sequences.empty())
      if (Error E = redirectGlibc())
        return E;
    if (Sequences.empty())
      return Error::success();
    Expected<bool> Done = patch(Round == MaxRounds);
    if (!Done || *Done)
      return Done.takeError();
    if (Error E = linkAgain())
      return E;
  }
}

} // namespace hive::repair

Error hive::repairProgram(StringRef Path, const Arguments &Args,
                          const Workspace &Work, bool Verbose) {
  return repair::Session(Path, Args, Work, Verbose).run();
}
