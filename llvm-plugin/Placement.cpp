//===- Placement.cpp - Where a declaration belongs ------------------------===//

#include "llvm-plugin/Placement.h"
#include "format/hive_format.h"
#include "passes/Annotations.h"
#include "clang/Basic/CharInfo.h"

using namespace llvm;

namespace hive::frontend {

StringRef roleName(Role R) {
  switch (R) {
  case Role::Var:
    return "var";
  case Role::Fun:
    return "fun";
  case Role::Entry:
    return "entry";
  case Role::Host:
    return "host";
  case Role::Helper:
    return "helper";
  }
  llvm_unreachable("unknown role");
}

StringRef macroName(Role R) {
  switch (R) {
  case Role::Var:
    return "PRI_VAR";
  case Role::Fun:
    return "PRI_FUN";
  case Role::Entry:
    return "PRI_ENTRY";
  case Role::Host:
    return "HIVE_HOST";
  case Role::Helper:
    break;
  }
  llvm_unreachable("no macro asks for this role");
}

std::string Placement::spelling() const {
  std::string Macro = macroName(Kind).str();
  return Domain.empty() ? Macro : Macro + "(" + Domain + ")";
}

std::string Placement::encode() const {
  std::string Text = (AnnotationPrefix + roleName(Kind)).str();
  return Domain.empty() ? Text : Text + "." + Domain;
}

std::optional<Placement> Placement::decode(StringRef Text) {
  if (!Text.consume_front(AnnotationPrefix))
    return std::nullopt;
  auto [Name, Domain] = Text.split('.');
  for (Role R : {Role::Var, Role::Fun, Role::Entry, Role::Host})
    if (Name == roleName(R) && Domain.empty() == (R == Role::Host))
      return Placement{R, Domain.str()};
  return std::nullopt;
}

Expected<std::string> normalizeDomainName(StringRef Name, bool AllowTemplate) {
  auto Invalid = [&](const char *Why) {
    return createStringError("invalid domain name '" + Name + "': " + Why);
  };
  if (uint64_t Number = 0; !Name.getAsInteger(/*Radix=*/0, Number)) {
    if (Number == 0)
      return Invalid("0 is reserved for the host");
    return std::to_string(Number);
  }
  if (!clang::isValidAsciiIdentifier(Name))
    return Invalid("expected an identifier or a positive number");
  if (Name == HIVE_TEMPLATE_DOMAIN && !AllowTemplate)
    return Invalid("it is reserved for the private libc");
  return Name.str();
}

} // namespace hive::frontend
