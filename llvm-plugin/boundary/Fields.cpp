//===- Fields.cpp - The members that HIVE_FIELD names ---------------------===//

#include "llvm-plugin/boundary/Fields.h"
#include "llvm-plugin/Diagnostics.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace hive::frontend {

static bool holdsPointer(QualType Type) {
  const clang::Type *Element = Type->getBaseElementTypeUnsafe();
  const RecordDecl *Record = Element->getAsRecordDecl();
  return Element->isPointerType() ||
         (Record && any_of(Record->fields(), [](const FieldDecl *Member) {
            return holdsPointer(Member->getType());
          }));
}

/// Fills in \p F's type and place, from its name within \p Outer.
static bool locate(ASTContext &Ctx, QualType Outer, Field &F,
                   SourceLocation Loc) {
  uint64_t Bit = 0, Width = 0;
  F.Type = Outer;
  for (StringRef Part : split(F.Name, '.')) {
    const RecordDecl *Record = F.Type->getAsRecordDecl();
    const auto *Member = Record ? Record->lookup(&Ctx.Idents.get(Part.trim()))
                                      .find_first<ValueDecl>()
                                : nullptr;
    if (!isa_and_nonnull<FieldDecl, IndirectFieldDecl>(Member) ||
        Member->getType()->isIncompleteType()) {
      error(Ctx, Loc, "%0 has no member '%1' of a known size")
          << F.Type << Part.trim();
      return false;
    }
    const auto *Anonymous = dyn_cast<IndirectFieldDecl>(Member);
    const FieldDecl *Direct =
        Anonymous ? Anonymous->getAnonField() : cast<FieldDecl>(Member);
    F.Type = Direct->getType();
    Bit += Ctx.getFieldOffset(Member);
    Width = Direct->isBitField() ? Direct->getBitWidthValue()
                                 : Ctx.getTypeSize(F.Type);
  }
  F.Start = Bit / CHAR_BIT;
  F.End = llvm::divideCeil(Bit + Width, CHAR_BIT);
  return true;
}

static std::optional<Field> resolve(ASTContext &Ctx, QualType Outer,
                                    const Rule &R) {
  SmallVector<StringRef, 3> Parts;
  R.Text.split(Parts, ';', /*MaxSplit=*/2);
  Parts.resize(3);
  Field F;
  F.Name = Parts[0].trim();
  if (!locate(Ctx, Outer, F, R.Loc))
    return std::nullopt;

  if (R.What == Rule::Field) {
    if (!holdsPointer(F.Type))
      return F;
    error(Ctx, R.Loc,
          "the sandbox could point '%0' anywhere; name each pointer in a "
          "HIVE_FIELD_WITHIN")
        << F.Name;
    return std::nullopt;
  }
  if (!F.Type->isPointerType() && !F.Type->isIntegerType()) {
    error(Ctx, R.Loc, "%0 needs a pointer or an integer, not %1")
        << R.macroName() << F.Type;
    return std::nullopt;
  }
  F.Low = Rule{R.What, Parts[1], R.Loc, R.Scope};
  F.High = Rule{R.What, Parts[2], R.Loc, R.Scope};
  F.MayBeNull = R.What == Rule::FieldWithinOrNull;
  return F;
}

SmallVector<Field, 0> fieldsOf(ASTContext &Ctx, const Slot &S) {
  SmallVector<Field, 0> Result;
  for (const Rule &R : S.Fields)
    if (!S.isOutput() || !S.Annotation || S.Annotation->Text != "1")
      error(Ctx, R.Loc, "%0 needs HIVE_INOUT(1) or HIVE_OUT(1) beside it")
          << R.macroName();
    else if (std::optional<Field> F = resolve(Ctx, S.Type->getPointeeType(), R))
      Result.push_back(*F);
  return Result;
}

} // namespace hive::frontend
