//===- Advice.cpp - The annotation that mends an escape -------------------===//
//
// A count is a guess from the types and names. That is why the fix-its are on
// notes, which Clang never applies by itself.
//
//===----------------------------------------------------------------------===//

#include "llvm-plugin/escape/Advice.h"
#include "llvm-plugin/Diagnostics.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace hive::frontend {

using Storage = Origin::Storage;

static bool looksLikeCount(const ParmVarDecl &Param) {
  const QualType Type = Param.getType();
  if (!Type->isIntegerType() || Type->isEnumeralType() || Type->isBooleanType())
    return false;
  const std::string Name = Param.getName().lower();
  auto Mentions = [&](StringRef Word) {
    return StringRef(Name).contains(Word);
  };
  return Name == "n" || StringRef(Type.getAsString()).ends_with("size_t") ||
         any_of(ArrayRef<StringRef>{"len", "size", "count", "bytes", "num"},
                Mentions);
}

const ParmVarDecl *countAfter(const FunctionDecl &Function, unsigned Index) {
  if (Index + 1 >= Function.getNumParams())
    return nullptr;
  const ParmVarDecl *Next = Function.getParamDecl(Index + 1);
  return looksLikeCount(*Next) ? Next : nullptr;
}

/// The first declaration that can be edited and names its parameters. It is
/// likely to be in the header that every caller includes.
static const FunctionDecl &declarationToEdit(const FunctionDecl &Function) {
  const SourceManager &SM = Function.getASTContext().getSourceManager();
  const FunctionDecl *Best = &Function;
  for (const FunctionDecl *D = Function.getMostRecentDecl(); D;
       D = D->getPreviousDecl())
    if (!D->isImplicit() && !SM.isInSystemHeader(D->getLocation()) &&
        D->getNumParams() == Function.getNumParams() &&
        all_of(D->parameters(),
               [](const ParmVarDecl *P) { return P->getIdentifier(); }))
      Best = D;
  return *Best;
}

static std::optional<std::string> lengthOf(QualType Type,
                                           const ASTContext &Ctx) {
  if (const ConstantArrayType *Array = Ctx.getAsConstantArrayType(Type))
    return std::to_string(Array->getZExtSize());
  return std::nullopt;
}

/// How many of \p Pointee the other side wants, when no parameter says.
static std::string guessCount(QualType Pointee, const Origin &Object,
                              bool MayBeString, const ASTContext &Ctx) {
  if (MayBeString && Ctx.hasSameUnqualifiedType(Pointee, Ctx.CharTy))
    return "HIVE_STRING";
  if (const auto *Var = dyn_cast_or_null<VarDecl>(Object.Name))
    if (Ctx.hasSameUnqualifiedType(Ctx.getBaseElementType(Var->getType()),
                                   Pointee))
      return lengthOf(Var->getType(), Ctx).value_or("1");
  return "1";
}

/// A macro that starts the declaration is as good a place as a keyword.
static SourceLocation startOf(const Decl &D) {
  return D.getASTContext().getSourceManager().getFileLoc(D.getBeginLoc());
}

static FixItHint insertBefore(const Decl &D, const std::string &Annotation) {
  return FixItHint::CreateInsertion(startOf(D), Annotation + " ");
}

void adviseByValue(const ASTContext &Ctx, SourceLocation Loc) {
  note(Ctx, Loc,
       "no annotation applies between domains; pass it by value, or in memory "
       "from hive_shared_alloc");
}

void adviseSharedCopy(const ASTContext &Ctx, SourceLocation Loc) {
  note(Ctx, Loc,
       "no annotation applies here; use memory from hive_shared_alloc");
}

void adviseOnArgument(const FunctionDecl &Callee, unsigned Index,
                      const Origin &Object) {
  const ASTContext &Ctx = Callee.getASTContext();
  const FunctionDecl &Edited = declarationToEdit(Callee);
  const ParmVarDecl &Param = *Edited.getParamDecl(Index);
  const QualType Pointee = Param.getType()->getPointeeType();
  const bool IsInput = Pointee.isConstQualified();

  const ParmVarDecl *Size = countAfter(Edited, Index);
  if (Size && !Size->getIdentifier()) {
    note(Ctx, startOf(Param),
         "name the next parameter 'size', and mark this one %0(size) to give "
         "%1 a copy")
        << (IsInput ? "HIVE_IN" : "HIVE_INOUT") << &Callee;
    return;
  }
  std::string Count;
  if (Size)
    Count = Size->getName();
  else
    Count = lengthOf(Param.getOriginalType(), Ctx)
                .value_or(guessCount(Pointee, Object, IsInput, Ctx));
  const std::string Annotation =
      (IsInput ? "HIVE_IN(" : "HIVE_INOUT(") + Count + ")";
  note(Ctx, startOf(Param), "mark the parameter %0 to give %1 a copy")
      << Annotation << &Callee << insertBefore(Param, Annotation);
}

static void adviseHandle(const RecordDecl &Record) {
  const RecordDecl &First = *cast<RecordDecl>(Record.getFirstDecl());
  note(Record.getASTContext(), First.getLocation(),
       "if callers only pass it back, mark %0 HIVE_HANDLE")
      << &Record
      << FixItHint::CreateInsertion(First.getLocation(), "HIVE_HANDLE ");
}

void adviseOnResult(const FunctionDecl &Entry, std::optional<unsigned> Index,
                    const Origin &Object) {
  const ASTContext &Ctx = Entry.getASTContext();
  if (Object.Kind == Storage::Stack) {
    note(Ctx, Entry.getLocation(),
         "it also ends when %0 returns, so no annotation can help")
        << &Entry;
    return;
  }

  const FunctionDecl &Edited = declarationToEdit(Entry);
  const Decl *Subject = &Edited;
  QualType Pointee = Edited.getReturnType()->getPointeeType();
  if (Index) {
    const ParmVarDecl *Param = Edited.getParamDecl(*Index);
    Subject = Param;
    Pointee = Param->getType()->getPointeeType()->getPointeeType();
  }
  // Nobody frees a pointer to const.
  const bool IsOwned =
      Object.Kind == Storage::Heap && !Pointee.isConstQualified();
  const std::string Annotation =
      IsOwned
          ? "HIVE_OWNED"
          : "HIVE_BORROWED(" +
                guessCount(Pointee, Object, /*MayBeString=*/true, Ctx) + ")";
  note(Ctx, startOf(*Subject),
       "mark the %select{function|parameter}0 %1 to give the caller "
       "%select{a copy|a block to free}2")
      << Index.has_value() << Annotation << IsOwned
      << insertBefore(*Subject, Annotation);
  if (const RecordDecl *Record = Pointee->getAsRecordDecl();
      Record && Record->getIdentifier())
    adviseHandle(*Record);
}

} // namespace hive::frontend
