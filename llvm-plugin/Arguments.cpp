//===- Arguments.cpp - Marks what a crossing needs to know ----------------===//
//
// Rewrites the arguments of calls that may leave a domain, and the results of
// entries. With T a type that has padding:
//
//   f(value)   becomes   f(*(T *)__hive_mark_padding(&(T){value}, "mask"))
//   f(list)    becomes   f(__hive_mark_va_list(list))
//
//===----------------------------------------------------------------------===//

#include "llvm-plugin/Arguments.h"
#include "llvm-plugin/Attributes.h"
#include "llvm-plugin/Diagnostics.h"
#include "llvm-plugin/boundary/Rules.h"
#include "passes/Markers.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/ADT/BitVector.h"

using namespace clang;

namespace hive::frontend {

/// Sets the bits of \p Data that hold some part of a \p Type at \p Offset. In a
/// union, a bit is padding only if it is in every member.
static void findData(const ASTContext &Ctx, QualType Type, uint64_t Offset,
                     llvm::BitVector &Data) {
  if (Type->isIncompleteArrayType()) {
    // A flexible array's first elements may lie in what would be padding.
    Data.set(Offset, Data.size());
    return;
  }
  if (const auto *Atomic = Type->getAs<AtomicType>())
    Type = Atomic->getValueType();
  const uint64_t Size = Ctx.getTypeSize(Type);
  if (const RecordDecl *Record = Type->getAsRecordDecl()) {
    for (const FieldDecl *Field : Record->fields()) {
      const uint64_t Start = Offset + Ctx.getFieldOffset(Field);
      if (!Field->isBitField())
        findData(Ctx, Field->getType(), Start, Data);
      else if (!Field->isUnnamedBitField())
        Data.set(Start, Start + Field->getBitWidthValue());
    }
    return;
  }

  QualType Element;
  if (const ArrayType *Array = Ctx.getAsArrayType(Type))
    Element = Array->getElementType();
  else if (const auto *Complex = Type->getAs<ComplexType>())
    Element = Complex->getElementType();
  if (!Element.isNull() && !Element->isIntegerType()) {
    for (uint64_t Done = 0; Done < Size; Done += Ctx.getTypeSize(Element))
      findData(Ctx, Element, Offset + Done, Data);
    return;
  }

  // x87's long double has 80 bits in 16 bytes, and a vector of three elements
  // has room for four.
  uint64_t Used = Size;
  if (Type->isRealFloatingType())
    Used = llvm::APFloat::getSizeInBits(Ctx.getFloatTypeSemantics(Type));
  else if (const auto *Vector = Type->getAs<VectorType>())
    Used = std::min(Size, Vector->getNumElements() *
                              Ctx.getTypeSize(Vector->getElementType()));
  Data.set(Offset, Offset + Used);
}

/// A byte for each of an aggregate's, with the bits of padding clear. Empty if
/// there are none.
static std::string getPaddingMask(const ASTContext &Ctx, QualType Type) {
  if (!Type->isRecordType() && !Type->isAnyComplexType())
    return "";
  llvm::BitVector Data(Ctx.getTypeSize(Type));
  findData(Ctx, Type, 0, Data);
  if (Data.all())
    return "";
  std::string Mask(Data.size() / CHAR_BIT, '\0');
  for (const unsigned Bit : Data.set_bits())
    Mask[Bit / CHAR_BIT] =
        static_cast<char>(Mask[Bit / CHAR_BIT] | 1 << Bit % CHAR_BIT);
  return Mask;
}

static Expr *convert(const ASTContext &Ctx, Expr *E, QualType To,
                     CastKind Kind) {
  return ImplicitCastExpr::Create(Ctx, To, Kind, E, nullptr, VK_PRValue, {});
}

/// Calls the marker \p Name, which returns the first of the pointers \p Args.
static Expr *callMarker(ASTContext &Ctx, StringRef Name,
                        ArrayRef<Expr *> Args) {
  const SourceLocation Loc = Args.front()->getExprLoc();
  const QualType Type = Ctx.getFunctionType(
      Ctx.VoidPtrTy, SmallVector<QualType>(Args.size(), Ctx.VoidPtrTy), {});
  auto *Marker =
      FunctionDecl::Create(Ctx, Ctx.getTranslationUnitDecl(), Loc, Loc,
                           &Ctx.Idents.get(Name), Type, nullptr, SC_Extern);
  SmallVector<ParmVarDecl *> Params;
  SmallVector<Expr *> Converted;
  for (Expr *Arg : Args) {
    Params.push_back(ParmVarDecl::Create(Ctx, Marker, Loc, Loc, nullptr,
                                         Ctx.VoidPtrTy, nullptr, SC_None,
                                         nullptr));
    Converted.push_back(convert(Ctx, Arg, Ctx.VoidPtrTy, CK_BitCast));
  }
  Marker->setParams(Params);
  Marker->setImplicit();
  Marker->addAttr(NoThrowAttr::CreateImplicit(Ctx));
  Marker->addAttr(NoDebugAttr::CreateImplicit(Ctx));

  Expr *Callee = convert(
      Ctx,
      DeclRefExpr::Create(Ctx, {}, {}, Marker, false, Loc, Type, VK_PRValue),
      Ctx.getPointerType(Type), CK_FunctionToPointerDecay);
  Expr *Call = CallExpr::Create(Ctx, Callee, Converted, Ctx.VoidPtrTy,
                                VK_PRValue, Loc, {});
  return convert(Ctx, Call, Args.front()->getType(), CK_BitCast);
}

/// A copy of \p Value, whose address passes through the marker \p Name.
static Expr *markCopy(ASTContext &Ctx, Expr *Value, StringRef Name,
                      StringRef Detail) {
  const QualType Type = Value->getType().getUnqualifiedType();
  const SourceLocation Loc = Value->getExprLoc();
  auto Apply = [&](UnaryOperatorKind Operator, Expr *Operand, QualType Result,
                   ExprValueKind Kind) {
    return UnaryOperator::Create(Ctx, Operand, Operator, Result, Kind,
                                 OK_Ordinary, Loc, /*CanOverflow=*/false, {});
  };
  Expr *Copy = new (Ctx) CompoundLiteralExpr(
      Loc, Ctx.getTrivialTypeSourceInfo(Type), Type, VK_LValue, Value, false);
  Expr *Text = StringLiteral::Create(
      Ctx, Detail, StringLiteralKind::Ordinary, /*Pascal=*/false,
      Ctx.getStringLiteralArrayType(Ctx.CharTy, Detail.size()), Loc);
  Expr *Marked =
      callMarker(Ctx, Name,
                 {Apply(UO_AddrOf, Copy, Ctx.getPointerType(Type), VK_PRValue),
                  convert(Ctx, Text, Ctx.getPointerType(Ctx.CharTy),
                          CK_ArrayToPointerDecay)});
  return convert(Ctx, Apply(UO_Deref, Marked, Type, VK_LValue), Type,
                 CK_LValueToRValue);
}

/// Returns \p Value itself if its type has no padding.
static Expr *markPadding(ASTContext &Ctx, Expr *Value) {
  if (auto *Cast = dyn_cast<ImplicitCastExpr>(Value);
      Cast && Cast->getCastKind() == CK_NonAtomicToAtomic)
    Cast->setSubExpr(markPadding(Ctx, Cast->getSubExpr()));
  const std::string Mask = getPaddingMask(Ctx, Value->getType());
  return Mask.empty() ? Value : markCopy(Ctx, Value, PaddingMarker, Mask);
}

/// On AArch64, va_arg may align an aggregate further than its caller's IR says.
static Expr *markAlignment(ASTContext &Ctx, Expr *Value) {
  constexpr int64_t StackAlignment = 16;
  if (!Ctx.getTargetInfo().getTriple().isAArch64() ||
      !Value->getType()->isRecordType())
    return Value;
  const int64_t Alignment =
      Ctx.getTypeUnadjustedAlignInChars(Value->getType()).getQuantity();
  return Alignment > StackAlignment
             ? markCopy(Ctx, Value, AlignmentMarker, std::to_string(Alignment))
             : Value;
}

/// Whether \p Type is what a parameter declared as a va_list has.
static bool isVaList(const ASTContext &Ctx, QualType Type) {
  return Ctx.hasSameUnqualifiedType(
      Type, Ctx.getAdjustedParameterType(Ctx.getBuiltinVaListType()));
}

static bool isEntry(const FunctionDecl &Definition, const Options &Opts) {
  // A wrapper's result crosses in place of the entry's.
  if (any_of(rulesOn(Definition),
             [](const Rule &R) { return R.What == Rule::Wraps; }))
    return true;
  if (auto Annotations = annotationsOf(Definition); !Annotations.empty())
    return Annotations.front().Place.Kind == Role::Entry;
  return Opts.regionOf(Definition).findEntry(Definition) != nullptr;
}

/// Until its definition, a later declaration can still move a function.
static bool mayCross(const ASTContext &Ctx, const CallExpr &Call,
                     const Options &Opts) {
  if (const unsigned ID = Call.getBuiltinCallee())
    return Ctx.BuiltinInfo.isPredefinedLibFunction(ID) ||
           Ctx.BuiltinInfo.isLibFunction(ID);
  const FunctionDecl *Callee = Call.getDirectCallee();
  // Variadic arguments may leave later, in a va_list.
  if (!Callee || Callee->isVariadic())
    return true;
  if (auto Annotations = annotationsOf(*Callee); !Annotations.empty())
    return Annotations.front().Place.Kind != Role::Fun;
  return Callee->isExternallyVisible() || !Callee->hasBody() ||
         Callee->isMultiVersion() || isEntry(*Callee->getDefinition(), Opts);
}

static void markCall(ASTContext &Ctx, CallExpr &Call) {
  for (unsigned I = 0; I != Call.getNumArgs(); ++I) {
    Expr *Arg = Call.getArg(I);
    // Where va_list is a structure, the IR keeps the name of its type.
    const bool IsDecayedList =
        Arg->getType()->isPointerType() && isVaList(Ctx, Arg->getType());
    Call.setArg(I, IsDecayedList ? callMarker(Ctx, VaListMarker, Arg)
                                 : markAlignment(Ctx, markPadding(Ctx, Arg)));
  }
}

static void markResult(ASTContext &Ctx, ReturnStmt &Return) {
  Expr *Value = Return.getRetValue();
  if (Expr *Marked = Value ? markPadding(Ctx, Value) : nullptr;
      Marked != Value) {
    Return.setRetValue(Marked);
    // Clang would not evaluate what it takes to be in the result's place.
    if (Return.getNRVOCandidate())
      Return.setNRVOCandidate(nullptr);
  }
}

static bool mayBeInDomain(const FunctionDecl &Definition, const Options &Opts) {
  if (auto Annotations = annotationsOf(Definition); !Annotations.empty())
    return Annotations.front().Place.Kind != Role::Host;
  return !Opts.regionOf(Definition).Domain.empty() ||
         !Definition.isExternallyVisible() || Definition.isInlined();
}

/// The call that \p S requires to be a tail call, if any.
static const Expr *getMustTailCall(const Stmt &S) {
  const auto *Attributed = dyn_cast<AttributedStmt>(&S);
  if (!Attributed || !hasSpecificAttr<MustTailAttr>(Attributed->getAttrs()))
    return nullptr;
  return cast<ReturnStmt>(Attributed->getSubStmt())->getRetValue();
}

void markArguments(const FunctionDecl &Definition, const Options &Opts) {
  ASTContext &Ctx = Definition.getASTContext();
  if (Ctx.getDiagnostics().hasErrorOccurred() ||
      !mayBeInDomain(Definition, Opts))
    return;
  const bool IsEntry = isEntry(Definition, Opts);
  for (ParmVarDecl *Param : Definition.parameters())
    if (IsEntry && isVaList(Ctx, Param->getType()))
      Param->addAttr(AnnotateAttr::CreateImplicit(
          Ctx, VaListAnnotation, nullptr, 0, Param->getLocation()));

  SmallVector<Stmt *> Work = {Definition.getBody()};
  while (!Work.empty()) {
    Stmt *S = Work.pop_back_val();
    if (!S)
      continue;
    // The children come first, so that no marker is visited.
    append_range(Work, S->children());
    if (const Expr *Tail = getMustTailCall(*S);
        Tail && IsEntry && !getPaddingMask(Ctx, Tail->getType()).empty())
      error(Ctx, Tail->getExprLoc(),
            "an entry cannot return %0 by a musttail call: the padding has to "
            "be cleared afterwards")
          << Tail->getType();
    if (auto *Call = dyn_cast<CallExpr>(S); Call && mayCross(Ctx, *Call, Opts))
      markCall(Ctx, *Call);
    else if (auto *Return = dyn_cast<ReturnStmt>(S); Return && IsEntry)
      markResult(Ctx, *Return);
  }
}

} // namespace hive::frontend
