//===- Writer.cpp - The text of a boundary wrapper ------------------------===//
//
// For `int put(db *d, HIVE_IN(n) const int *v, int n)`, in outline:
//
//     static int wrapper(db *p0, const int *p1, int p2) {
//       __hive_check_handle(p0, TYPE);
//       struct __hive_copy c1;
//       p1 = __hive_copy_for_entry(p1, ({ int n = p2; n; }), 4, IN, &c1);
//       int r = put(p0, p1, p2);
//       __hive_finish_entry_copy(&c1);
//       return r;
//     }
//
// runtime/domain/boundary has the functions that it calls.
//
//===----------------------------------------------------------------------===//

#include "llvm-plugin/boundary/Writer.h"
#include "clang/AST/ASTContext.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace hive::frontend {

namespace {

class Writer : WrapperText {
public:
  Writer(const Interface &I, const WrapperNames &Names, Source &Types)
      : WrapperText(I, Names, Types), Inward(I.Way == Interface::Inward) {}
  std::string write();

private:
  std::string extent(StringRef Pointer, QualType Type, const Rule &R,
                     bool AfterCall) {
    return WrapperText::extent(Pointer, Type, R,
                               Inward && !AfterCall ? "(__hive_given_count)"
                                                    : "(__hive_count)",
                               AfterCall);
  }
  bool isCopied(const Slot &S) const;
  void copyIn(unsigned Index);
  void forEachHandle(unsigned Index, StringRef Function, StringRef More = "");
  void startLoop(unsigned Index);
  void rebase(StringRef Pointer);
  void beforeCall();
  void writeCall();
  void handOver(StringRef Pointer, QualType Type, const Rule &R, int Index);
  void afterCall();
  void checkRanges();

  const bool Inward;
};

} // namespace

/// The same in every file, and odd, as the runtime's table asks.
static std::string tagOf(const RecordDecl &Handle) {
  return std::to_string(llvm::xxh3_64bits(Handle.getName()) | 1) + "UL";
}

/// Where an entry stores a pointer is copied too, as one HIVE_OUT element.
bool Writer::isCopied(const Slot &S) const {
  if (I.Way == Interface::Within)
    return false;
  if (!S.Annotation)
    return Inward && S.handleBehind();
  return S.isCopied() || S.Annotation->isResult();
}

static StringRef directionsOf(const Slot &S) {
  return S.has(Rule::In)          ? "__HIVE_IN"
         : S.has(Rule::InOut)     ? "__HIVE_IN | __HIVE_OUT"
         : S.has(Rule::InStrings) ? "__HIVE_IN | __HIVE_STRINGS"
                                  : "__HIVE_OUT";
}

static bool calleeReads(const Slot &S) {
  return S.has(Rule::In) || S.has(Rule::InOut);
}

void Writer::copyIn(unsigned Index) {
  const Slot &S = I.Params[Index];
  const std::string Pointer = format("@p{0}", Index);
  line("struct @copy @c{0};", Index);
  const std::string Extent = S.isCopied()
                                 ? extent(Pointer, S.Type, *S.Annotation, false)
                                 : Pointer + ", 1, sizeof(void *)";
  if (Inward && Names.IsSandbox && !S.has(Rule::InStrings)) {
    line("size_t @n{0} = @measure_copy({1}, {2}, &@c{0});", Index, Extent,
         directionsOf(S));
    line("{0} @a{1} = @make_copy(&@c{1}, {2});", Types.nameOf(S.Type), Index,
         stackRoom(format("@n{0}", Index)));
  } else {
    line("{0} @a{1} = @copy_for_{2}({3}, {4}, &@c{1});", Types.nameOf(S.Type),
         Index, Inward ? "entry" : "host", Extent, directionsOf(S));
  }
  // Counts read only what is in the domain.
  if (Inward)
    line("@p{0} = @a{0};", Index);
}

/// Over the pointers in a copy.
void Writer::startLoop(unsigned Index) {
  line("for (size_t @i = 0; @i < @c{0}.__size / sizeof(void *); @i++) {{",
       Index);
}

void Writer::forEachHandle(unsigned Index, StringRef Function, StringRef More) {
  startLoop(Index);
  line("@{0}(@p{1}[@i], {2}{3}); }", Function, Index,
       tagOf(*I.Params[Index].handleBehind()), More);
}

/// A pointer into a copy becomes one into the original.
void Writer::rebase(StringRef Pointer) {
  for (auto [Index, S] : enumerate(I.Params))
    if (isCopied(S))
      line("{0} = @rebase({0}, &@c{1});", Pointer, Index);
}

void Writer::beforeCall() {
  for (auto [Index, S] : enumerate(I.Params))
    if (const RecordDecl *Handle = S.handle())
      line(Inward ? "@check_handle(@p{0}, {1});"
                  : "@hold_handle(@p{0}, {1}, 1);",
           Index, tagOf(*Handle));

  // Those whose counts are in other buffers come second.
  for (const bool Second : {false, true})
    for (auto [Index, S] : enumerate(I.Params))
      if (isCopied(S) &&
          Second == (S.isCopied() &&
                     any_of(parametersIn(*S.Annotation), [&](unsigned Other) {
                       return I.Params[Other].isCopied();
                     })))
        copyIn(Index);

  for (auto [Index, S] : enumerate(I.Params)) {
    if (S.has(Rule::Shared))
      line("@check_shared({0});",
           extent(format("@p{0}", Index), S.Type, *S.Annotation, false));
    if (S.handleBehind() && calleeReads(S))
      forEachHandle(Index, Inward ? "check_handle" : "hold_handle",
                    Inward ? "" : ", 1");
    if (S.has(Rule::Closes))
      line("@start_closing(@p{0}, {1});", Index, tagOf(*S.handle()));
    if (S.Callback)
      line("@p{0} = ({1})@adapt((void *)@p{0}, (void *){2}_{0});", Index,
           Types.nameOf(S.Type), Names.Identifier);
  }
}

void Writer::writeCall() {
  SmallVector<std::string> Args;
  for (auto [Index, S] : enumerate(I.Params))
    Args.push_back(format(isCopied(S) ? "@a{0}" : "@p{0}", Index));
  if (I.Type->isVariadic()) {
    line("__builtin_va_list @rest;");
    line("__builtin_va_start(@rest, @p{0});", I.Params.size() - 1);
    Args.push_back("&__hive_rest");
  }
  if (!I.Result.Type->isVoidType())
    line("{0} @r =", Types.nameOf(I.Result.Type));
  line("{0}({1});", Names.Callee.empty() ? "__hive_callback" : Names.Callee,
       join(Args, ", "));
}

/// Makes a pointer that the entry gives its caller one that it can follow.
void Writer::handOver(StringRef Pointer, QualType Type, const Rule &R,
                      int Index) {
  if (R.What == Rule::Owned)
    return line("{0} = @give({0});", Pointer);
  // A loan is renewed by a call with the same arguments.
  const Slot *Owner =
      find_if(I.Params, [](const Slot &S) { return S.handle(); });
  line("{{ size_t @key = {0}UL;",
       llvm::xxh3_64bits(Names.Symbol + std::to_string(Index)));
  for (auto [Other, S] : enumerate(I.Params))
    if (calleeReads(S) || S.has(Rule::InStrings))
      line("@key = @mix_copy(@key, &@c{0});", Other);
    else if (!isCopied(S) && &S != Owner &&
             (S.Type->isIntegerType() || S.Type->isPointerType()))
      line("@key = @key * 0x100000001b3 + (size_t)@p{0};", Other);
    else if (!isCopied(S) && &S != Owner)
      line("@key = @mix(@key, &@p{0}, sizeof @p{0});", Other);
  line("{0} = @lend({1}, {2}, @key); }", Pointer,
       extent(Pointer, Type, R, true),
       Owner == I.Params.end() ? "0"
                               : format("@p{0}", Owner - I.Params.begin()));
}

void Writer::afterCall() {
  const Slot &Result = I.Result;
  if (const RecordDecl *Handle = Result.handle())
    line(Inward ? "@issue_handle(@r, {0});" : "@check_handle(@r, {0});",
         tagOf(*Handle));
  else if (isDataPointer(Result.Type))
    rebase("__hive_r");
  else if (Inward && Result.Type->isFunctionPointerType())
    line("@r = ({0})@unmark((void *)@r);", Types.nameOf(Result.Type));
  if (Result.has(Rule::Shared))
    line("@check_shared({0});",
         extent("__hive_r", Result.Type, *Result.Annotation, true));
  else if (Result.Annotation)
    handOver("__hive_r", Result.Type, *Result.Annotation, -1);

  for (auto [Index, S] : enumerate(I.Params)) {
    if (Inward && isCopied(S) && !S.has(Rule::In) && !S.has(Rule::InStrings) &&
        !S.handleBehind() && isDataPointer(S.Type->getPointeeType())) {
      startLoop(Index);
      rebase(format("@p{0}[@i]", Index));
      line("}");
    }
    if (S.Annotation && S.Annotation->isResult()) {
      line("if (@p{0}) {{", Index);
      handOver(format("(*@p{0})", Index), S.Type->getPointeeType(),
               *S.Annotation, Index);
      line("}");
    }
    if (S.has(Rule::Closes))
      line("int @closed{0} = {1};", Index, evaluate(*S.Annotation, "!!", true));
    if (S.handleBehind() && Inward && !S.has(Rule::In))
      forEachHandle(Index, "issue_handle");
    else if (S.handleBehind() && !Inward && calleeReads(S))
      forEachHandle(Index, "hold_handle", ", -1");
  }

  for (auto [Index, S] : enumerate(I.Params)) {
    if (isCopied(S))
      line("@finish_{0}_copy(&@c{1});", Inward ? "entry" : "host", Index);
    if (S.handleBehind() && !Inward && isCopied(S) && !S.has(Rule::In))
      forEachHandle(Index, "check_handle");
    if (S.has(Rule::Closes))
      line("@finish_closing(@p{0}, {1}, @closed{0});", Index,
           tagOf(*S.handle()));
    else if (S.handle() && !Inward)
      line("@hold_handle(@p{0}, {1}, -1);", Index, tagOf(*S.handle()));
  }
}

void Writer::checkRanges() {
  for (auto [Index, S] : enumerate(I.Params))
    if (S.isCopied())
      line("@check_own({0}, {1});",
           extent(format("@p{0}", Index), S.Type, *S.Annotation, false),
           directionsOf(S));
}

std::string Writer::write() {
  for (auto [Index, S] : enumerate(I.Params))
    if (S.Callback)
      Text += writeWrapper(*S.Callback,
                           {format("{0}_{1}", Names.Identifier, Index),
                            format("{0}.{1}", Names.Symbol, Index),
                            Names.Domain, ""},
                           Types);
  writeHeading(format("hive_fun(\"{0}\")", Names.Domain));
  if (Names.Callee.empty())
    line("{0} *@callback = ({0} *)@adapted();",
         Types.nameOf(QualType(I.Type, 0)));
  if (I.Way == Interface::Within) {
    checkRanges();
    writeCall();
  } else {
    beforeCall();
    writeCall();
    afterCall();
  }
  line(I.Result.Type->isVoidType() ? "}" : "return @r; }");
  return Text;
}

std::string writeWrapper(const Interface &I, const WrapperNames &Names,
                         Source &Types) {
  return Writer(I, Names, Types).write();
}

} // namespace hive::frontend
