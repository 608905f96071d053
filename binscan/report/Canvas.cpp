//===- Canvas.cpp - Shapes in SVG -----------------------------------------===//

#include "Canvas.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace hive::report {

void Canvas::rectangle(Box B, StringRef Fill, StringRef Stroke, int Radius) {
  OS << formatv("<rect x='{0}' y='{1}' width='{2}' height='{3}' rx='{4}' "
                "fill='{5}' stroke='{6}'/>\n",
                B.X, B.Y, B.Width, B.Height, Radius, Fill, Stroke);
}

void Canvas::line(Point From, Point To, StringRef Color, bool IsDashed) {
  OS << formatv("<path d='M{0} {1}L{2} {3}' stroke='{4}' stroke-width='1.5' "
                "stroke-linecap='round'{5}/>\n",
                From.X, From.Y, To.X, To.Y, Color,
                IsDashed ? " stroke-dasharray='3 4'" : "");
}

void Canvas::arrow(Point From, int ToX, StringRef Color, bool IsDashed) {
  const int Head = ToX > From.X ? -8 : 8;
  line(From, {ToX + Head, From.Y}, Color, IsDashed);
  OS << formatv("<path d='M{0} {1}l{2} -4v8z' fill='{3}'/>\n", ToX, From.Y,
                Head, Color);
}

void Canvas::text(Point Baseline, StringRef Text, const Font &F) {
  OS << formatv("<text x='{0}' y='{1}' font-size='{2}' fill='{3}' {4}>",
                Baseline.X, Baseline.Y, F.Size, F.Color, F.More);
  printHTMLEscaped(Text, OS);
  OS << "</text>\n";
}

void Canvas::print(raw_ostream &Out, int Width, int Height,
                   StringRef Title) const {
  Out << formatv("<svg xmlns='http://www.w3.org/2000/svg' width='{0}' "
                 "height='{1}' viewBox='0 0 {0} {1}' "
                 "font-family='Helvetica, Arial, sans-serif'>\n<title>",
                 Width, Height);
  printHTMLEscaped(Title, Out);
  Out << "</title>\n<rect width='100%' height='100%' fill='#fff'/>\n"
      << Body << "</svg>\n";
}

} // namespace hive::report
