//===- WrapperText.h - What wrappers and fronts are made of -----*- C++ -*-===//

#ifndef HIVE_PLUGIN_BOUNDARY_WRAPPERTEXT_H
#define HIVE_PLUGIN_BOUNDARY_WRAPPERTEXT_H

#include "llvm-plugin/boundary/Interface.h"
#include "llvm-plugin/boundary/Source.h"
#include "llvm/Support/FormatVariadic.h"

namespace hive::frontend {

struct WrapperNames {
  /// In C, and in the module.
  std::string Identifier, Symbol;
  llvm::StringRef Domain;
  /// Empty for an adapter, which is told at run time.
  llvm::StringRef Callee;
  bool IsSandbox = false;
};

/// A function with \p I's type. Its parameters are @p0 and so on, and the
/// result of the call that it wraps is @r.
class WrapperText {
protected:
  WrapperText(const Interface &I, const WrapperNames &Names, Source &Types)
      : I(I), Names(Names), Types(Types) {}

  /// Adds a statement. In the format, `@` starts a name that no user has.
  template <typename... Ts> void line(llvm::StringRef Format, Ts &&...Values) {
    Text += format(Format, std::forward<Ts>(Values)...) + "\n";
  }
  template <typename... Ts>
  static std::string format(llvm::StringRef Format, Ts &&...Values) {
    llvm::SmallVector<llvm::StringRef> Parts;
    Format.split(Parts, '@');
    return llvm::formatv(false, join(Parts, "__hive_").c_str(), Values...);
  }

  void writeHeading(llvm::StringRef Placement);
  /// \p R's text, with its parameters taken from the variables @p0 and so on,
  /// or those of another \p Series.
  std::string evaluate(const Rule &R, llvm::StringRef Cast, bool AfterCall,
                       char Series = 'p');
  /// The three arguments that describe a buffer. A null one has no count.
  std::string extent(llvm::StringRef Pointer, clang::QualType Type,
                     const Rule &R, llvm::StringRef Cast, bool AfterCall);
  /// That many bytes of the function's frame, or null if \p Size is 0.
  static std::string stackRoom(llvm::StringRef Size);

  const Interface &I;
  const WrapperNames &Names;
  Source &Types;
  std::string Text;
};

} // namespace hive::frontend

#endif
