//===- Options.cpp - hive-cc's command line -------------------------------===//

#include "driver/cc/Options.h"
#include "driver/DomainName.h"
#include "format/DomainFlags.h"
#include "format/Libraries.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace hive {
namespace {

class Parser {
public:
  Expected<Options> parse(ArrayRef<std::string> Args);

private:
  Error setDomain(StringRef Arg, StringRef Name, ArrayRef<StringRef> Flags);
  Error parseHiveOption(StringRef Arg);
  void observeMacro(StringRef Option, StringRef Definition);
  void observeClangOption(StringRef Arg);
  void observeInput(StringRef Path);
  Error chooseTarget();
  std::string otherLinker() const;
  Error checkDomainApplies() const;
  Error checkCombination() const;

  Options Result;
  std::optional<std::string> RequestedTarget;
  StringRef SysrootOption;
  /// The values of -fuse-ld and --ld-path.
  StringRef LinkerFlavor = "lld", LinkerPath;
  /// The value of the latest -x.
  StringRef Language = "none";
  /// An input that the front end, which does the placing, never sees.
  StringRef UnplacedInput;
  bool EmitsAST = false, EmitsIR = false, OtherAssembler = false;
};

} // namespace

/// Whether the argument after \p Arg is a value that may look like an option.
static bool takesOpaqueValue(StringRef Arg) {
  return is_contained({"-o", "-MF", "-MQ", "-MT", "-Xassembler", "-Xclang",
                       "-Xlinker", "-Xpreprocessor", "-mllvm"},
                      Arg);
}

static Error invalid(StringRef Arg, const Twine &Why) {
  return createStringError("invalid option '" + Arg + "': " + Why);
}

static Error checkDomainName(StringRef Arg, StringRef Name) {
  if (Name == LibraryDomain)
    return invalid(Arg, "that name is reserved for -fhive-library");
  if (!isDomainName(Name))
    return invalid(Arg,
                   "a domain is named by an identifier or a positive number");
  return Error::success();
}

Error Parser::setDomain(StringRef Arg, StringRef Name,
                        ArrayRef<StringRef> Flags) {
  for (StringRef Flag : Flags) {
    const DomainFlag *Known = find_if(
        DomainFlagNames, [&](const DomainFlag &F) { return F.Option == Flag; });
    if (Known == std::end(DomainFlagNames))
      return invalid(Arg, "the flags of a domain are 'instances', 'sandbox' "
                          "and 'transient'");
    Result.DomainFlags |= Known->Bit;
  }
  if (!Result.Domain.empty() && Result.Domain != Name)
    return invalid(Arg, Name == LibraryDomain || Result.Domain == LibraryDomain
                            ? "a library gets its domain from -fhive-link=, "
                              "not from -fhive-domain="
                            : "the domain is already '" + Result.Domain + "'");
  Result.Domain = Name;
  return Error::success();
}

Error Parser::parseHiveOption(StringRef Arg) {
  StringRef Value = Arg;
  auto Invalid = [&](const Twine &Why) { return invalid(Arg, Why); };

  if (Value.consume_front("-fhive-domain=")) {
    const auto Words = to_vector(split(Value, ','));
    if (Error E = checkDomainName(Arg, Words.front()))
      return E;
    return setDomain(Arg, Words.front(), ArrayRef(Words).drop_front());
  }
  if (Arg == "-fhive-library")
    return setDomain(Arg, LibraryDomain, {});
  if (Value.consume_front("-fhive-library="))
    return setDomain(Arg, LibraryDomain, to_vector(split(Value, ',')));

  if (Value.consume_front("-fhive-link=")) {
    auto [Domain, Path] = Value.split(':');
    if (Path.empty() || Path.contains('\n'))
      return Invalid("expected DOMAIN:ARCHIVE");
    if (Error E = checkDomainName(Arg, Domain))
      return E;
    Result.Link.Libraries.push_back({Domain.str(), Path.str()});
  } else if (Value.consume_front("-fhive-entry=")) {
    for (StringRef Glob : split(Value, ',')) {
      if (Glob.empty())
        return Invalid("a pattern is empty");
      if (Error E = GlobPattern::create(Glob).takeError())
        return Invalid(toString(std::move(E)));
      Result.Entries.emplace_back(Glob);
    }
  } else if (Value.consume_front("-fhive-masks=")) {
    if (Value != "tuned" && Value != "bfxil")
      return Invalid("expected 'tuned' or 'bfxil'");
    Result.Masks = Value;
  } else if (Value.consume_front("-fhive-kernel=")) {
    if (!is_contained({"strict", "filtered", "unfiltered", "debug"}, Value))
      return Invalid("expected 'strict', 'filtered', 'unfiltered' or 'debug'");
    Result.Link.Kernel = Value;
  } else if (Arg == "-fhive-mask-host") {
    Result.Link.MaskHost = true;
  } else if (Arg == "-fhive-host-integrity" ||
             Arg == "-fno-hive-host-integrity") {
    Result.Link.HostIntegrity = Arg == "-fhive-host-integrity";
  } else if (Arg == "-fhive-typed-calls" || Arg == "-fno-hive-typed-calls") {
    Result.Link.TypedCalls = Arg == "-fhive-typed-calls";
  } else if (Arg == "-fhive-repair" || Arg == "-fno-hive-repair") {
    Result.Link.Repair = Arg == "-fhive-repair";
  } else if (Arg == "-fhive-survey" || Arg == "-fno-hive-survey") {
    Result.Link.Survey = Arg == "-fhive-survey";
  } else if (Arg == "-fhive-private-copy") {
    Result.PrivateCopy = true;
  } else {
    return createStringError("unknown option '" + Arg +
                             "'; see 'hive-cc --help'");
  }
  return Error::success();
}

void Parser::observeMacro(StringRef Option, StringRef Definition) {
  if (Definition.split('=').first == "HIVE_DISABLE")
    Result.Disabled = Option == "-D";
}

void Parser::observeInput(StringRef Path) {
  auto IsIn = [&](StringRef Name, ArrayRef<StringRef> Extensions) {
    return Language == "none"
               ? is_contained(Extensions, sys::path::extension(Path))
               : Language.starts_with(Name);
  };
  if (IsIn("ir", {".ll", ".bc"}))
    UnplacedInput = Path;
  Result.Assembles |= IsIn("assembler", {".s", ".S", ".sx", ".asm"});
}

void Parser::observeClangOption(StringRef Arg) {
  auto [Name, Value] = Arg.split('=');
  LinkOptions &Link = Result.Link;
  if (Arg == "-" || !Arg.starts_with("-"))
    observeInput(Arg);
  else if (Arg.starts_with("-x"))
    Language = Arg.drop_front(2);
  else if (Name == "--language")
    Language = Value;
  else if (Arg == "-E")
    Result.Preprocess = true;
  else if (Arg == "-emit-ast")
    EmitsAST = true;
  else if (Arg.starts_with("-D") || Arg.starts_with("-U"))
    observeMacro(Arg.take_front(2), Arg.drop_front(2));
  else if (Name == "-flto")
    Result.LTO = true;
  else if (Arg == "-fno-lto")
    Result.LTO = false;
  else if (Name == "-fuse-ld")
    LinkerFlavor = Value;
  else if (Arg.ends_with("integrated-as"))
    OtherAssembler = Arg.contains("no-");
  else if (Arg == "-emit-llvm")
    EmitsIR = true;
  else if (Name == "--sysroot")
    SysrootOption = Arg;
  else if (Arg == "-nostdlib")
    Link.StartFiles = Link.Libc = Link.Builtins = false;
  else if (Arg == "-nodefaultlibs")
    Link.Libc = Link.Builtins = false;
  else if (Arg == "-nostartfiles")
    Link.StartFiles = false;
  else if (Arg == "-nolibc")
    Link.Libc = false;
  else if (Arg == "-v")
    Link.Verbose = true;
  else if (Arg == "--version")
    Result.Version = true;
}

Error Parser::chooseTarget() {
  std::string Name = RequestedTarget.value_or(sys::getProcessTriple());
  Triple Target(Triple::normalize(Name));
  bool IsLinux64 =
      !StringRef(Name).contains('-') ||
      (Target.isOSLinux() &&
       is_contained({Triple::UnknownEnvironment, Triple::GNU, Triple::Musl},
                    Target.getEnvironment()));
  if (IsLinux64 && Target.getArch() == Triple::aarch64) {
    Result.Target = Architecture::AArch64;
    Result.Triple = "aarch64-unknown-linux-musl";
  } else if (IsLinux64 && Target.getArch() == Triple::x86_64) {
    Result.Target = Architecture::X86_64;
    if (RequestedTarget)
      Result.Triple = Target.isOSLinux() ? Name : "x86_64-linux-gnu";
  } else {
    return createStringError("unsupported target '" + Name +
                             "'; expected aarch64 or x86_64, on Linux");
  }
  return Error::success();
}

std::string Parser::otherLinker() const {
  if (!LinkerPath.empty())
    return LinkerPath.str();
  if (LinkerFlavor == "lld")
    return "";
  if (LinkerFlavor.empty() || LinkerFlavor == "ld")
    return "ld";
  return (sys::path::is_absolute(LinkerFlavor) ? "" : "ld.") +
         LinkerFlavor.str();
}

Error Parser::checkDomainApplies() const {
  if (Result.Domain.empty() || Result.Disabled)
    return Error::success();
  const StringRef Option =
      Result.Domain == LibraryDomain ? "'-fhive-library'" : "'-fhive-domain='";
  if (!UnplacedInput.empty())
    return createStringError(
        Option + " places only C and assembly, so it would not protect '" +
        UnplacedInput + "'; compile that file without the option");
  if (Result.Assembles && OtherAssembler)
    return createStringError(
        Option + " needs Clang's own assembler; remove '-fno-integrated-as'");
  if (EmitsAST)
    return createStringError("'-emit-ast' would not keep " + Option +
                             "; give it when the AST is compiled");
  return Error::success();
}

Error Parser::checkCombination() const {
  if (!Result.Entries.empty() &&
      (Result.Domain.empty() || Result.Domain == LibraryDomain))
    return createStringError("'-fhive-entry=' needs '-fhive-domain='");

  if (Result.Target == Architecture::AArch64 && !SysrootOption.empty())
    return createStringError("'" + SysrootOption +
                             "' is not supported on AArch64: programs use "
                             "Hive's own build of musl");
  return checkDomainApplies();
}

Expected<Options> Parser::parse(ArrayRef<std::string> Args) {
  while (!Args.empty()) {
    StringRef Arg = Args.consume_front();
    if (Arg.starts_with("-fhive-") || Arg.starts_with("-fno-hive-")) {
      if (Error E = parseHiveOption(Arg))
        return E;
    } else if (is_contained({"-Whive-escape", "-Wno-hive-escape",
                             "-Werror=hive-escape", "-Wno-error=hive-escape"},
                            Arg)) {
      Result.Warnings.emplace_back(Arg.drop_front());
    } else if (Arg.consume_front("--target=")) {
      RequestedTarget = Arg;
    } else if (Arg == "-target") {
      if (Args.empty())
        return createStringError("'-target' needs a value");
      RequestedTarget = Args.consume_front();
    } else if (Arg.consume_front("--ld-path=")) {
      LinkerPath = Arg;
    } else if (Arg == "-fno-fat-lto-objects") {
      // CMake asks for this. A domain has nothing but its native code.
    } else if (Arg == "-pthread") {
      Result.Threads = true;
    } else if (Arg == "--help" || Arg == "-help") {
      Result.Help = true;
      return Result;
    } else {
      Result.ForClang.emplace_back(Arg);
      if (Arg == "--") {
        for (StringRef Input : Args)
          observeInput(Input);
        append_range(Result.ForClang, Args);
        break;
      }
      if (!Args.empty() && (Arg == "-D" || Arg == "-U")) {
        observeMacro(Arg, Args.front());
        Result.ForClang.push_back(Args.consume_front());
      } else if (!Args.empty() && (Arg == "-x" || Arg == "--language")) {
        Language = Args.front();
        Result.ForClang.push_back(Args.consume_front());
      } else if (!Args.empty() && takesOpaqueValue(Arg)) {
        Result.ForClang.push_back(Args.consume_front());
      } else {
        observeClangOption(Arg);
      }
    }
  }

  if (Error E = chooseTarget())
    return E;
  if (Error E = checkCombination())
    return E;

  Result.Link.OtherLinker = otherLinker();
  Result.LTO &= !EmitsIR;

  // The same command line, plus -DHIVE_DISABLE, gives the plain build.
  if (Result.Disabled) {
    Result.Domain.clear();
    Result.Entries.clear();
    Result.PrivateCopy = Result.Link.MaskHost = false;
    for (LinkOptions::Library &L : std::exchange(Result.Link.Libraries, {}))
      Result.PlainLibraries.push_back(std::move(L.Path));
    Result.Link.HostIntegrity = false;
  }
  Result.Link.Domain = Result.Domain;
  // Keys need no masks, and no host code can forge one.
  if (Result.Target == Architecture::X86_64) {
    Result.Masks.clear();
    Result.Link.MaskHost = false;
  }
  return Result;
}

Expected<Options> parseOptions(const Arguments &Args) {
  return Parser().parse(Args);
}

} // namespace hive
