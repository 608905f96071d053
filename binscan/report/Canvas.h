//===- Canvas.h - Shapes in SVG ---------------------------------*- C++ -*-===//

#ifndef HIVE_BINSCAN_REPORT_CANVAS_H
#define HIVE_BINSCAN_REPORT_CANVAS_H

#include "llvm/Support/raw_ostream.h"

#include <string>

namespace hive::report {

/// In pixels.
struct Point {
  int X, Y;
};

struct Box {
  int X, Y, Width, Height;

  int right() const { return X + Width; }
  int bottom() const { return Y + Height; }
};

struct Font {
  int Size;
  llvm::StringRef Color;
  /// SVG attributes.
  llvm::StringRef More = "";
};

/// Uses no style sheet, script or external file, so that any viewer will do.
class Canvas {
public:
  void rectangle(Box B, llvm::StringRef Fill, llvm::StringRef Stroke = "none",
                 int Radius = 0);
  void line(Point From, Point To, llvm::StringRef Color, bool IsDashed = false);
  /// A horizontal one.
  void arrow(Point From, int ToX, llvm::StringRef Color, bool IsDashed = false);
  void text(Point Baseline, llvm::StringRef Text, const Font &F);

  void print(llvm::raw_ostream &Out, int Width, int Height,
             llvm::StringRef Title) const;

private:
  std::string Body;
  llvm::raw_string_ostream OS{Body};
};

} // namespace hive::report

#endif
