//===- Front.cpp - The host's part of an entry's annotations --------------===//
//
// Whatever runs in a domain may have been corrupted by the time that it faults
// or returns, so this work is the caller's. For a sandbox's
// `HIVE_ON_FAULT(-1) int get(HIVE_OUT(n) char *p, int n)`, in outline:
//
//     static int front(char *p0, int p1) {
//       struct __hive_output o[2];
//       char *q0 = room for p1 bytes, described in o[0];
//       __hive_expect_outputs(o, 1);
//       int r = get(p0, p1);           delivers its copy of *p0 to q0
//       if (__hive_was_rewound())
//         return -1;
//       if (!delivered, or a check fails) {
//         __hive_reject_outputs("sandbox", 1);
//         return -1;
//       }
//       __hive_commit_output(&o[0]);
//       return r;
//     }
//
// runtime/host/recovery has the functions that it calls.
//
//===----------------------------------------------------------------------===//

#include "llvm-plugin/boundary/Front.h"
#include "llvm-plugin/Diagnostics.h"
#include "llvm-plugin/boundary/Fields.h"
#include "passes/Annotations.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace hive::frontend {

namespace {

class FrontWriter : WrapperText {
public:
  FrontWriter(ASTContext &Ctx, const Interface &I, const WrapperNames &Names,
              Source &Types);
  std::string write();

private:
  struct Output {
    unsigned Index;
    SmallVector<Field, 0> Fields;
  };

  void expect(size_t Number, const Output &Out);
  void copyFields(const Output &Out, StringRef To, StringRef From);
  void checkRange(unsigned Index, const Field &F);
  void check();
  void commit();
  void returnFailure();

  SmallVector<Output, 0> Outputs;
};

} // namespace

FrontWriter::FrontWriter(ASTContext &Ctx, const Interface &I,
                         const WrapperNames &Names, Source &Types)
    : WrapperText(I, Names, Types) {
  for (auto [Index, S] : enumerate(I.Params))
    if (SmallVector<Field, 0> Fields = fieldsOf(Ctx, S);
        Names.IsSandbox && S.isOutput())
      Outputs.push_back({static_cast<unsigned>(Index), std::move(Fields)});
}

void FrontWriter::expect(size_t Number, const Output &Out) {
  const Slot &S = I.Params[Out.Index];
  const std::string Pointer = format("@p{0}", Out.Index);
  line("size_t @n{0} = @measure_output({1}, &@o[{0}]);", Number,
       S.Annotation
           ? extent(Pointer, S.Type, *S.Annotation, "(__hive_count)", false)
           : Pointer + ", 1, sizeof(void *)");
  uint64_t Start = Out.Fields.empty() ? 0 : UINT64_MAX, End = 0;
  for (const Field &F : Out.Fields) {
    Start = std::min(Start, F.Start);
    End = std::max(End, F.End);
  }
  line("@q{0} = @place_output(&@o[{1}], {2}, {3}UL, {4}UL);", Out.Index, Number,
       stackRoom(format("@n{0}", Number)), Start,
       Out.Fields.empty() ? UINT64_MAX : End);
}

void FrontWriter::copyFields(const Output &Out, StringRef To, StringRef From) {
  for (const Field &F : Out.Fields)
    line(F.Type->isArrayType()
             ? "__builtin_memcpy({0}->{2}, {1}->{2}, sizeof {0}->{2});"
             : "{0}->{2} = {1}->{2};",
         To, From, F.Name);
}

/// A value that the sandbox has left alone may be out of range.
void FrontWriter::checkRange(unsigned Index, const Field &F) {
  const StringRef Cast = F.Type->isPointerType()
                             ? "(size_t)(const volatile void *)"
                             : "(__hive_count)";
  const std::string New = format("@q{0}->{1}", Index, F.Name);
  const std::string Value = F.Type->isPointerType() ? "(size_t)" + New : New;
  line("@ok = @ok && (!@p{0} || {1} == @p{0}->{2} || {3} ||", Index, New,
       F.Name, F.MayBeNull ? "!" + New : "0");
  line("({0} <= {1} && {1} <= {2}));", evaluate(*F.Low, Cast, false), Value,
       evaluate(*F.High, Cast, false));
}

void FrontWriter::check() {
  for (const Output &Out : Outputs)
    for (const Field &F : Out.Fields)
      if (F.Low)
        checkRange(Out.Index, F);
  if (I.Ensures.empty())
    return;

  // A condition sees each structure as it would be after the commit.
  for (const Output &Out : Outputs) {
    if (Out.Fields.empty())
      continue;
    line("{0} @v{1};", Types.nameOf(I.Params[Out.Index].Type->getPointeeType()),
         Out.Index);
    line("if (@p{0}) {{ __builtin_memcpy(&@v{0}, @p{0}, sizeof @v{0});",
         Out.Index);
    copyFields(Out, format("(&@v{0})", Out.Index), format("@q{0}", Out.Index));
    line("@q{0} = &@v{0}; }", Out.Index);
  }
  line("size_t @w = @overflows();");
  for (const Rule &R : I.Ensures)
    line("@ok = @ok && {0} && @w == @overflows();",
         evaluate(R, "(__hive_condition)!!", true, 'q'));
}

void FrontWriter::commit() {
  for (auto [Number, Out] : enumerate(Outputs)) {
    if (Out.Fields.empty()) {
      line("@commit_output(&@o[{0}]);", Number);
      continue;
    }
    line("if (@p{0}) {{", Out.Index);
    copyFields(Out, format("@p{0}", Out.Index), format("@q{0}", Out.Index));
    line("}");
  }
}

void FrontWriter::returnFailure() {
  if (!Outputs.empty())
    line("@end_outputs(@o);");
  if (!I.Result.Type->isVoidType())
    line("return {0};",
         evaluate(*I.OnFault,
                  I.Result.Type->isPointerType()
                      ? format("({0})", Types.nameOf(I.Result.Type))
                      : "",
                  false));
  else if (!I.OnFault->Text.empty())
    line("{0}; return;", evaluate(*I.OnFault, "(void)", false));
  else
    line("return;");
}

std::string FrontWriter::write() {
  writeHeading("hive_host");
  SmallVector<std::string> Args;
  for (auto [Index, S] : enumerate(I.Params)) {
    Args.push_back(format("@p{0}", Index));
    line("{0} @q{1} = @p{1};", Types.nameOf(S.Type), Index);
  }
  if (!Outputs.empty()) {
    line("struct @output @o[{0}];", Outputs.size() + 1);
    for (auto [Number, Out] : enumerate(Outputs))
      expect(Number, Out);
    line("@expect_outputs(@o, {0});", Outputs.size());
  }

  const bool HasResult = !I.Result.Type->isVoidType();
  if (HasResult)
    line("{0} @r =", Types.nameOf(I.Result.Type));
  line("{0}({1});", Names.Callee, join(Args, ", "));
  if (I.OnFault) {
    line("if ({0}()) {{", RewindTest);
    returnFailure();
    line("}");
  }

  if (!Outputs.empty() || !I.Ensures.empty()) {
    line("int @ok = {0};", Outputs.empty() ? "1" : format("@has_outputs(@o)"));
    check();
    line("if (!@ok) {{ @reject_outputs(\"{0}\", (void *){1}, {2});",
         Names.Domain, Names.Callee, int{I.OnFault.has_value()});
    if (I.OnFault)
      returnFailure();
    line("}");
    commit();
  }
  if (!Outputs.empty())
    line("@end_outputs(@o);");
  line(HasResult ? "return @r; }" : "}");
  return Text;
}

static void refuseHostWrite(const ASTContext &Ctx, const Slot &S) {
  if (S.Annotation && S.Annotation->isResult())
    error(Ctx, S.Annotation->Loc,
          "a sandbox cannot write the host's heap, as %0 would; give it a "
          "HIVE_OUT buffer")
        << S.Annotation->macroName();
}

bool needsFront(const ASTContext &Ctx, const Interface &I, bool IsSandbox,
                SourceLocation Loc) {
  SmallVector<Rule> Checks(I.Ensures.begin(), I.Ensures.end());
  for (const Slot &S : I.Params)
    append_range(Checks, S.Fields);
  if (IsSandbox) {
    refuseHostWrite(Ctx, I.Result);
    for (const Slot &S : I.Params)
      refuseHostWrite(Ctx, S);
  } else if (!Checks.empty()) {
    error(Ctx, Checks.front().Loc, "%0 is only for a sandbox's entry")
        << Checks.front().macroName();
  }

  const bool IsNeeded = I.OnFault || !Checks.empty() ||
                        (IsSandbox && any_of(I.Params, [](const Slot &S) {
                           return S.isOutput();
                         }));
  if (IsNeeded && I.Type->isVariadic())
    error(Ctx, Loc, "a sandbox's variadic entry cannot have outputs");
  return IsNeeded;
}

std::string writeFront(ASTContext &Ctx, const Interface &I,
                       const WrapperNames &Names, Source &Types) {
  return FrontWriter(Ctx, I, Names, Types).write();
}

} // namespace hive::frontend
