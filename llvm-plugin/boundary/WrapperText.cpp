//===- WrapperText.cpp - What wrappers and fronts are made of -------------===//

#include "llvm-plugin/boundary/WrapperText.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace hive::frontend {

void WrapperText::writeHeading(StringRef Placement) {
  SmallVector<std::string> Params;
  for (auto [Index, S] : enumerate(I.Params))
    Params.push_back(format("{0} @p{1}", Types.nameOf(S.Type), Index));
  if (I.Type->isVariadic())
    Params.push_back("...");
  const std::string Heading =
      format("static {0} {1}({2})", Types.nameOf(I.Result.Type),
             Names.Identifier, Params.empty() ? "void" : join(Params, ", "));
  line("__attribute__(({0}, used)) {1} __asm__(\"{2}\");", Placement, Heading,
       Names.Symbol);
  line("{0} {{", Heading);
}

std::string WrapperText::evaluate(const Rule &R, StringRef Cast, bool AfterCall,
                                  char Series) {
  std::string Result = "({ ";
  if (AfterCall && !I.Result.Type->isVoidType())
    Result += format("{0} result = @r; ", Types.nameOf(I.Result.Type));
  Result += "({ ";
  for (const unsigned Index : parametersIn(R))
    Result += format("{0} {1} = @{2}{3}; ", Types.nameOf(I.Params[Index].Type),
                     R.Scope[Index]->getName(), Series, Index);
  return Result + format("{0}(\n{1}\n); }); })", Cast, R.Text);
}

std::string WrapperText::extent(StringRef Pointer, QualType Type, const Rule &R,
                                StringRef Cast, bool AfterCall) {
  const QualType Element = Type->getPointeeType();
  return format(
      "{0}, {0} ? {1} : 0, {2}", Pointer, evaluate(R, Cast, AfterCall),
      Element->isVoidType() ? "1"
                            : format("sizeof({0})", Types.nameOf(Element)));
}

std::string WrapperText::stackRoom(StringRef Size) {
  return format("{0} ? __builtin_alloca({0}) : 0", Size);
}

} // namespace hive::frontend
