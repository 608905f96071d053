//===- Record.cpp - Tells the link step about this file -------------------===//
//
// Writes the line of .hive.record that hive_format.h describes.
//
//===----------------------------------------------------------------------===//

#include "passes/Record.h"

#include "format/hive_format.h"
#include "passes/Annotations.h"
#include "passes/Passes.h"
#include "passes/Reach.h"
#include "passes/Sandboxes.h"

using namespace llvm;
using namespace hive;

static StringRef describeHostCode(const Module &M, const Settings &S) {
  // Domain code counts, since it brings stubs and thunks into the host.
  if (all_of(M, [](const Function &F) { return F.isDeclarationForLinker(); }))
    return "none";
  return S.MaskHost ? "masked" : "plain";
}

std::string hive::toUTF8(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

static void writeSymbols(json::OStream &J, const Module &M) {
  for (const GlobalValue &GV : M.global_values()) {
    const bool Defined = !GV.isDeclarationForLinker();
    const Role R = getRole(GV);
    if (GV.hasLocalLinkage() || isCompilerOwned(GV) ||
        (!Defined && !isInDomain(GV) && R != Role::Host))
      continue;
    J.object([&] {
      J.attribute("name", toUTF8(getSymbolName(GV)));
      J.attribute("role", getRoleName(isInDomain(GV) ? R : Role::Host));
      J.attribute("domain", getSide(GV));
      J.attribute("defined", Defined);
      J.attribute("weak", GV.isWeakForLinker());
      if (!getLocation(GV).empty())
        J.attribute("at", toUTF8(getLocation(GV)));
    });
  }
}

static void writeUses(json::OStream &J, Module &M, StringRef Side) {
  SetVector<GlobalValue *> Used = Reach(M, Side).Mentioned;
  for (GlobalVariable &Var : M.globals())
    if (isWritableData(Var) && getSide(Var) == Side)
      forEachGlobalIn(Var.getInitializer(),
                      [&](GlobalValue &GV) { Used.insert(&GV); });
  for (const GlobalValue *GV : Used)
    if (GV->isDeclarationForLinker())
      J.object([&] {
        J.attribute("name", toUTF8(getSymbolName(*GV)));
        J.attribute("from", Side);
      });
}

/// The optimiser has yet to inline any of the clones.
static void writeHelpers(json::OStream &J, const Module &M) {
  for (const Function &F : M)
    if (getRole(F) == Role::Internal && !F.isDeclaration())
      J.object([&] {
        J.attribute("name", toUTF8(getSymbolName(F)));
        J.attribute("domain", getSide(F));
      });
}

static void writeLeaves(json::OStream &J, const Module &M) {
  for (const Function &F : make_filter_range(M, isTrustedLeaf))
    J.object([&] {
      J.attribute("name", toUTF8(getSymbolName(F)));
      J.attribute("domain", getSide(F));
    });
}

static bool isTakenFromOutside(const Function &F) {
  return F.isDeclarationForLinker() && F.hasAddressTaken();
}

static void writeTaken(json::OStream &J, const Module &M) {
  for (const Function &F : make_filter_range(M, isTakenFromOutside))
    J.object([&] { J.attribute("name", toUTF8(getSymbolName(F))); });
}

static void writeDomains(json::OStream &J, const Module &M,
                         ArrayRef<StringRef> Domains) {
  DomainFlags Flags = getFlags(M);
  auto Write = [&](const std::string &Domain) {
    J.object([&] {
      J.attribute("name", Domain);
      J.attribute("flags", Flags[Domain]);
    });
  };
  J.attributeArray("domains", [&] {
    for (StringRef Domain : Domains) {
      Write(Domain.str());
      Flags.erase(Domain.str());
    }
  });
  if (!Flags.empty())
    J.attributeArray("declared",
                     [&] { for_each(make_first_range(Flags), Write); });
}

void hive::appendJSONLine(Module &M, StringRef Section,
                          function_ref<void(json::OStream &)> Write) {
  std::string Line;
  raw_string_ostream LineOS(Line);
  json::OStream J(LineOS);
  J.object([&] {
    J.attribute("version", HIVE_FORMAT_VERSION);
    Write(J);
  });

  std::string Text;
  raw_string_ostream OS(Text);
  OS << ".pushsection " << Section << ",\"\",%progbits\n.ascii \"";
  OS.write_escaped(Line);
  OS << "\\n\"\n.popsection";
  M.appendModuleInlineAsm(Text);
}

void hive::emitRecord(Module &M) {
  const Settings S = Settings::read(M);
  if (S.PrivateCopy || !M.getTargetTriple().isOSBinFormatELF())
    return;

  const SmallSetVector<StringRef, 4> Domains = getDomains(M);
  appendJSONLine(M, HIVE_RECORD_SECTION, [&](json::OStream &J) {
    J.attribute("file", toUTF8(M.getSourceFileName()));
    J.attribute("masks", S.Masks);
    J.attribute("host_code", describeHostCode(M, S));
    writeDomains(J, M, Domains.getArrayRef());
    J.attributeArray("symbols", [&] { writeSymbols(J, M); });
    J.attributeArray("uses", [&] {
      writeUses(J, M, HostSide);
      for (StringRef Domain : Domains)
        writeUses(J, M, Domain);
    });
    J.attributeArray("helpers", [&] { writeHelpers(J, M); });
    if (any_of(M, isTrustedLeaf))
      J.attributeArray("leaves", [&] { writeLeaves(J, M); });
    if (Domains.empty() && any_of(M, isTakenFromOutside))
      J.attributeArray("taken", [&] { writeTaken(J, M); });
    recordSandboxes(J, M);
    if (M.getFunction(RewindTest))
      J.attribute("recovers", true);
    if (!Domains.empty() || !S.TypedCalls)
      J.attribute("typed_calls", S.TypedCalls);
    if (S.HostIntegrity)
      J.attribute("host_integrity", true);
  });
}
