//===- Escapes.cpp - The warning -Whive-escape ----------------------------===//
//
// A private pointer is harmless until the other side follows it, and handles
// cross all the time. So this warns only if the pointer is surely private, the
// receiver is surely outside, and the type suggests that it will be followed.
//
//===----------------------------------------------------------------------===//

#include "llvm-plugin/escape/Escapes.h"
#include "format/Allocators.h"
#include "llvm-plugin/Diagnostics.h"
#include "llvm-plugin/boundary/Rules.h"
#include "llvm-plugin/escape/Advice.h"
#include "passes/Annotations.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace hive::frontend {

using Level = DiagnosticsEngine::Level;

/// Clang applies no option to a plugin's warning, not even -w or -Werror.
static Level levelOf(const DiagnosticsEngine &Diags, const Options &Opts) {
  const bool ByDefault = !llvm::is_contained(
      Diags.getDiagnosticOptions().Warnings, "no-everything");
  if (Diags.getIgnoreAllWarnings() || !Opts.WarnOfEscapes.value_or(ByDefault))
    return Level::Ignored;
  return Opts.EscapesAreErrors.value_or(Diags.getWarningsAsErrors())
             ? Level::Error
             : Level::Warning;
}

/// The entries that outsiders reach only through a HIVE_WRAPS function.
static llvm::StringSet<> findWrappedEntries(const UseGraph &Graph) {
  llvm::StringSet<> Names;
  for (const DeclaratorDecl *D : Graph.Symbols)
    for (const Decl *Redecl : D->redecls())
      for (const Rule &R : rulesOn(*Redecl))
        if (R.What == Rule::Wraps)
          Names.insert(R.Text);
  return Names;
}

/// \p Index is that of a parameter, or none for the result.
static bool isAnnotated(const FunctionDecl &Function,
                        std::optional<unsigned> Index) {
  return any_of(Function.redecls(), [&](const FunctionDecl *D) {
    if (!Index)
      return !rulesOn(*D).empty();
    return *Index < D->getNumParams() &&
           !rulesOn(*D->getParamDecl(*Index)).empty();
  });
}

/// Whether a file that has only \p Interface, the first declaration of a
/// function, is likely to lack the definition of \p Record.
static bool isHiddenFrom(const RecordDecl &Record,
                         const FunctionDecl &Interface) {
  const SourceManager &SM = Record.getASTContext().getSourceManager();
  auto FileOf = [&](const Decl *D) {
    return SM.getFileID(SM.getExpansionLoc(D->getLocation()));
  };
  const RecordDecl *Definition = Record.getDefinition();
  const FileID Header = FileOf(&Interface);
  const bool ComesLater = SM.isBeforeInTranslationUnit(
      Interface.getLocation(), Definition->getLocation());
  if (FileOf(Definition) == Header)
    return ComesLater && Header == SM.getMainFileID();
  return ComesLater || any_of(Record.redecls(), [&](const TagDecl *D) {
           return FileOf(D) == Header;
         });
}

/// Whether the other side can only keep a pointer of this type and pass it
/// back.
static bool isOpaque(QualType Pointer, const FunctionDecl &Interface) {
  const QualType Pointee = Pointer->getPointeeType();
  if (Pointee->isIncompleteType() || Pointee->isFunctionType())
    return true;
  const RecordDecl *Record = Pointee->getAsRecordDecl();
  return Record && (handleTypeOf(Pointer) || isHiddenFrom(*Record, Interface));
}

/// Whether \p Definition does more with \p Param than look at the address.
static bool mayFollow(const FunctionDecl &Definition,
                      const ParmVarDecl &Param) {
  int Uses = 0;
  auto Excuse = [&](const Expr *E) { Uses -= variableOf(*E) == &Param; };
  forEachEvaluated(Definition.getBody(), [&](const Stmt &S) {
    if (const auto *Ref = dyn_cast<DeclRefExpr>(&S)) {
      Uses += Ref->getDecl() == &Param;
    } else if (const auto *Cast = dyn_cast<CStyleCastExpr>(&S)) {
      if (!Cast->getType()->isPointerType())
        Excuse(Cast->getSubExpr());
    } else if (const auto *Binary = dyn_cast<BinaryOperator>(&S);
               Binary && Binary->isComparisonOp()) {
      Excuse(Binary->getLHS());
      Excuse(Binary->getRHS());
    }
  });
  return Uses > 0;
}

static std::string describe(const Origin &Object) {
  if (!Object.Name)
    return "a compound literal";
  StringRef Name = Object.Name->getName();
  if (isa<FunctionDecl>(Object.Name)) {
    Name.consume_front("__builtin_");
    return ("a block from '" + Name + "'").str();
  }
  const bool IsLocal = Object.Kind == Origin::Storage::Stack;
  return ((IsLocal ? "the local '" : "'") + Name + "'").str();
}

namespace {

class EscapeChecker {
public:
  EscapeChecker(ASTContext &Ctx, const UseGraph &Graph, const Decisions &Placed,
                Level Severity)
      : Ctx(Ctx), Graph(Graph), Placed(Placed), Severity(Severity) {}

  void run();

private:
  const FunctionDecl *domainDefinition(const DeclaratorDecl *D) const;
  std::optional<std::string> otherSideOf(const FunctionDecl &Callee) const;
  bool isReadByDomains(const FieldDecl &Field);
  bool shouldCheck(const FunctionDecl &Callee, unsigned Index,
                   QualType Argument) const;

  void checkCall(const CallExpr &Call);
  void checkReturn(const Expr &Value);
  void checkStore(const BinaryOperator &Store);
  void checkField(const FieldDecl &Field, const Expr &Value, const Twine &Verb);
  void warn(const Expr &Pointer, const Origin &Object, const Twine &What) const;

  ASTContext &Ctx;
  const UseGraph &Graph;
  const Decisions &Placed;
  const Level Severity;
  std::optional<llvm::DenseSet<const ValueDecl *>> ReadFields;

  /// The function that is being checked.
  const FunctionDecl *Function = nullptr;
  StringRef Domain;
  OriginFinder *Origins = nullptr;
};

} // namespace

void EscapeChecker::warn(const Expr &Pointer, const Origin &Object,
                         const Twine &What) const {
  DiagnosticsEngine &Diags = Ctx.getDiagnostics();
  Diags.Report(Pointer.getExprLoc(),
               Diags.getCustomDiagID(
                   Severity, "a pointer to %0, which is private to domain "
                             "'%1', is %2 [%select{|-Werror,}3-Whive-escape]"))
      << describe(Object) << Domain << What.str() << (Severity == Level::Error)
      << Pointer.getSourceRange();
  // An object that is named on the same line needs no pointing out.
  const SourceManager &SM = Ctx.getSourceManager();
  if (SM.getExpansionLineNumber(Object.Loc) !=
      SM.getExpansionLineNumber(Pointer.getExprLoc()))
    note(Ctx, Object.Loc, "it is %select{allocated|declared}0 here")
        << isa_and_nonnull<VarDecl>(Object.Name);
}

const FunctionDecl *
EscapeChecker::domainDefinition(const DeclaratorDecl *D) const {
  const auto *F = dyn_cast<FunctionDecl>(D);
  const FunctionDecl *Definition = nullptr;
  return F && !Placed.domainOf(D).empty() && F->hasBody(Definition) ? Definition
                                                                    : nullptr;
}

/// A function that is only declared may be this domain's, or the private
/// libc's. So may one that another file can replace.
std::optional<std::string>
EscapeChecker::otherSideOf(const FunctionDecl &Callee) const {
  if (const Decision *Decided = Placed.find(Callee.getCanonicalDecl())) {
    const Placement &Place = Decided->Place;
    if (Place.Kind == Role::Host)
      return "the host";
    if (Place.Kind == Role::Entry && Place.Domain != Domain)
      return "domain '" + Place.Domain + "'";
  } else if (Callee.hasBody() && !Callee.getMostRecentDecl()->isWeak() &&
             !is_contained(AllocatorNames, Callee.getName())) {
    return "the host";
  }
  return std::nullopt;
}

bool EscapeChecker::shouldCheck(const FunctionDecl &Callee, unsigned Index,
                                QualType Argument) const {
  if (!Argument->isPointerType())
    return false;
  // Among variadic arguments, only a string is likely to be followed.
  if (Index >= Callee.getNumParams())
    return Argument->getPointeeType()->isCharType();

  const ParmVarDecl &Param = *Callee.getParamDecl(Index);
  const QualType Type = Param.getType();
  // A va_list is copied, and on x86-64 it looks like a pointer.
  if (!Type->isPointerType() || isAnnotated(Callee, Index) ||
      Ctx.hasSameType(Param.getOriginalType(), Ctx.getBuiltinVaListType()) ||
      (Callee.doesThisDeclarationHaveABody() && !mayFollow(Callee, Param)))
    return false;
  // With no size, a void * is a context for a callback.
  if (Type->isVoidPointerType())
    return countAfter(Callee, Index);
  return !isOpaque(Type, Callee.hasBody() ? Callee : *Callee.getFirstDecl());
}

void EscapeChecker::checkCall(const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  const std::optional<std::string> Side =
      Callee ? otherSideOf(*Callee) : std::nullopt;
  if (!Side)
    return;
  if (const FunctionDecl *Definition = nullptr; Callee->hasBody(Definition))
    Callee = Definition;

  for (unsigned Index = 0; Index != Call.getNumArgs(); ++Index) {
    const Expr *Argument = Call.getArg(Index);
    if (!shouldCheck(*Callee, Index, Argument->getType()))
      continue;
    const std::optional<Origin> Object = Origins->find(*Argument);
    if (!Object)
      continue;
    warn(*Argument, *Object,
         "passed to '" + Callee->getName() + "' in " + *Side);
    if (!Placed.domainOf(Callee->getCanonicalDecl()).empty())
      adviseByValue(Ctx, Argument->getExprLoc());
    else if (!Callee->isVariadic() && Index < Callee->getNumParams())
      adviseOnArgument(*Callee, Index, *Object);
    else
      adviseSharedCopy(Ctx, Argument->getExprLoc());
  }
}

bool EscapeChecker::isReadByDomains(const FieldDecl &Field) {
  if (!ReadFields) {
    ReadFields.emplace();
    // Helpers count, since a domain may run them.
    for (const DeclaratorDecl *D : Graph.Symbols)
      if (const Decision *Decided = Placed.find(D);
          Decided && Decided->Place.Kind != Role::Host)
        forEachEvaluated(D->getBody(), [&](const Stmt &S) {
          if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&S);
              Cast && Cast->getCastKind() == CK_LValueToRValue)
            if (const auto *Member =
                    dyn_cast<MemberExpr>(Cast->getSubExpr()->IgnoreParens()))
              ReadFields->insert(Member->getMemberDecl());
        });
  }
  return ReadFields->contains(&Field);
}

/// A field that the domain reads back may be its own state, in a structure that
/// the caller only keeps for it.
void EscapeChecker::checkField(const FieldDecl &Field, const Expr &Value,
                               const Twine &Verb) {
  if (!Field.getType()->isPointerType() ||
      isOpaque(Field.getType(), *Function->getFirstDecl()))
    return;
  const std::optional<Origin> Object = Origins->find(Value);
  if (!Object || isReadByDomains(Field))
    return;
  warn(Value, *Object,
       Verb + " in the field '" + Field.getName() + "' by the entry '" +
           Function->getName() + "'");
  adviseSharedCopy(Ctx, Value.getExprLoc());
}

void EscapeChecker::checkReturn(const Expr &Value) {
  if (const auto *Literal =
          dyn_cast<CompoundLiteralExpr>(Value.IgnoreParenImpCasts());
      Literal && Value.getType()->isStructureType()) {
    if (const auto *List = dyn_cast<InitListExpr>(Literal->getInitializer())) {
      ArrayRef<Expr *> Values = List->inits();
      for (const FieldDecl *Field :
           List->getType()->getAsRecordDecl()->fields())
        if (!Field->isUnnamedBitField() && !Values.empty())
          checkField(*Field, *Values.consume_front(), "returned");
    }
    return;
  }

  const QualType Type = Function->getReturnType();
  if (!Type->isPointerType() || isAnnotated(*Function, std::nullopt) ||
      isOpaque(Type, *Function->getFirstDecl()))
    return;
  if (const std::optional<Origin> Object = Origins->find(Value)) {
    warn(Value, *Object, "returned by the entry '" + Function->getName() + "'");
    adviseOnResult(*Function, std::nullopt, *Object);
  }
}

/// The pointer that \p Target is reached by: `p` in `*p`, `p[i]` or `p->a.b`.
static const Expr *baseOf(const Expr *Target) {
  while (const auto *Member = dyn_cast<MemberExpr>(Target)) {
    if (Member->isArrow())
      return Member->getBase();
    Target = Member->getBase()->IgnoreParens();
  }
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Target))
    return Element->getBase();
  const auto *Unary = dyn_cast<UnaryOperator>(Target);
  return Unary && Unary->getOpcode() == UO_Deref ? Unary->getSubExpr()
                                                 : nullptr;
}

void EscapeChecker::checkStore(const BinaryOperator &Store) {
  const Expr *Target = Store.getLHS()->IgnoreParens();
  const Expr *Base =
      Store.getType()->isPointerType() ? baseOf(Target) : nullptr;
  const auto *Param =
      dyn_cast_or_null<ParmVarDecl>(Base ? variableOf(*Base) : nullptr);
  if (!Param)
    return;
  const unsigned Index = Param->getFunctionScopeIndex();
  const FunctionDecl &Interface = *Function->getFirstDecl();
  if (isAnnotated(*Function, Index) || isOpaque(Param->getType(), Interface) ||
      isOpaque(Store.getType(), Interface) || !Origins->isUnchanged(*Param))
    return;

  const Expr &Value = *Store.getRHS();
  if (const auto *Member = dyn_cast<MemberExpr>(Target)) {
    checkField(*cast<FieldDecl>(Member->getMemberDecl()), Value, "stored");
  } else if (const std::optional<Origin> Object = Origins->find(Value)) {
    warn(Value, *Object,
         "stored through '" + Param->getName() + "' by the entry '" +
             Function->getName() + "'");
    // An annotation describes one pointer, not an array of them.
    if (isa<UnaryOperator>(Target))
      adviseOnResult(*Function, Index, *Object);
    else
      adviseSharedCopy(Ctx, Value.getExprLoc());
  }
}

void EscapeChecker::run() {
  const SourceManager &SM = Ctx.getSourceManager();
  const llvm::StringSet<> Wrapped = findWrappedEntries(Graph);
  for (const DeclaratorDecl *D : Graph.Symbols) {
    Function = domainDefinition(D);
    if (!Function || Function->getName().starts_with(WrapperPrefix) ||
        SM.isInSystemHeader(Function->getLocation()))
      continue;
    const Placement &Place = Placed.find(D)->Place;
    const bool IsEntry =
        Place.Kind == Role::Entry && !Wrapped.contains(D->getName());
    OriginFinder Finder(*Function, Placed);
    Domain = Place.Domain;
    Origins = &Finder;
    forEachEvaluated(Function->getBody(), [&](const Stmt &S) {
      if (const auto *Call = dyn_cast<CallExpr>(&S))
        checkCall(*Call);
      if (!IsEntry)
        return;
      if (const auto *Return = dyn_cast<ReturnStmt>(&S);
          Return && Return->getRetValue())
        checkReturn(*Return->getRetValue());
      else if (const auto *Binary = dyn_cast<BinaryOperator>(&S);
               Binary && Binary->getOpcode() == BO_Assign)
        checkStore(*Binary);
    });
  }
}

void checkEscapes(ASTContext &Ctx, const UseGraph &Graph,
                  const Decisions &Placed, const Options &Opts) {
  const DiagnosticsEngine &Diags = Ctx.getDiagnostics();
  const Level Severity = levelOf(Diags, Opts);
  // The private libc hands its buffers to the kernel by way of the host.
  if (Severity != Level::Ignored && !Opts.PrivateCopy &&
      !Ctx.getLangOpts().CPlusPlus && !Diags.hasErrorOccurred())
    EscapeChecker(Ctx, Graph, Placed, Severity).run();
}

} // namespace hive::frontend
