//===- Bitcode.cpp - Objects that have no native code ---------------------===//

#include "driver/ld/Bitcode.h"
#include "format/hive_format.h"
#include "passes/Annotations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace hive {

/// Undoes raw_ostream::write_escaped.
static std::string unescape(StringRef Text) {
  std::string Result;
  while (!Text.empty()) {
    unsigned Code = 0;
    if (Text.consume_front("\\n")) {
      Result += '\n';
    } else if (Text.consume_front("\\") &&
               !Text.take_front(3).getAsInteger(8, Code)) {
      Result += static_cast<char>(Code);
      Text = Text.substr(3);
    } else {
      Result += Text.take_front();
      Text = Text.substr(1);
    }
  }
  return Result;
}

/// In a module, a record is the .ascii line after the one that opens its
/// section.
static std::string findRecords(StringRef Assembly) {
  std::string Text;
  bool InRecord = false;
  for (StringRef Line : split(Assembly, '\n')) {
    if (InRecord && Line.consume_front(".ascii \"") && Line.consume_back("\""))
      Text += unescape(Line);
    InRecord = Line.starts_with(".pushsection " HIVE_RECORD_SECTION ",");
  }
  return Text;
}

static Error addModule(const Module &M, Inventory &Result) {
  if (M.getNamedValue(AnnotationTable))
    return createStringError(
        "Hive's passes have not run on this bitcode, so nothing in it would be "
        "protected; compile it to an object with hive-cc");

  std::string Text = findRecords(M.getModuleInlineAsm());
  Expected<std::vector<Record>> Records = parseRecords(Text);
  if (!Records)
    return Records.takeError();
  for (const Record &Unit : *Records)
    if (Unit.isProtected())
      return createStringError(
          "it holds " +
          Twine(Unit.Domains.empty() ? "masked code" : "a domain") +
          " only as bitcode, from which the linker would generate unprotected "
          "code; compile " +
          Unit.File + " with 'hive-cc -c', without -emit-llvm");
  Result.RecordText += Text;

  for (const GlobalValue &GV : M.global_values())
    if (!GV.hasLocalLinkage() && !GV.isDeclarationForLinker())
      Result.Globals[GlobalValue::dropLLVMManglingEscape(GV.getName())] = {
          /*Defined=*/true, GV.isWeakForLinker() && !GV.hasCommonLinkage(),
          GV.hasCommonLinkage(), !GV.hasDefaultVisibility(),
          GV.getSection().str()};
  return Error::success();
}

static Error addModules(MemoryBufferRef Buffer, Inventory &Result) {
  Expected<std::vector<BitcodeModule>> Modules = getBitcodeModuleList(Buffer);
  if (!Modules)
    return Modules.takeError();
  for (BitcodeModule &Stored : *Modules) {
    LLVMContext Context;
    Expected<std::unique_ptr<Module>> M = Stored.getLazyModule(
        Context, /*ShouldLazyLoadMetadata=*/true, /*IsImporting=*/false);
    if (!M)
      return M.takeError();
    if (Error E = addModule(**M, Result))
      return E;
  }
  return Error::success();
}

Expected<Inventory> readBitcode(MemoryBufferRef Buffer) {
  Inventory Result;
  if (Error E = addModules(Buffer, Result))
    return createFileError(Buffer.getBufferIdentifier(), std::move(E));
  return Result;
}

} // namespace hive
