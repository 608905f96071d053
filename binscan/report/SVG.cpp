//===- SVG.cpp - The report as a picture ----------------------------------===//
//
//   ┌──────┐  entries   ┌─ a ─────────┐
//   │      │ ─────────► │ code ████░░ │ ◄──────2     Each domain that calls
//   │ host │ ◄───────── │ data █░     │ ──┐    │     another has a lane, and a
//   │      │ calls out  ├─ b ─────────┤   │    │     count where it turns off.
//   │      │            │             │ ◄─1    │
//   │      │            │             │ ───────┘
//   └──────┘            └─────────────┘
//
// Then comes a card of names for each domain. Only the height grows with the
// program, so the text keeps its size.
//
//===----------------------------------------------------------------------===//

#include "Canvas.h"
#include "Lists.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace hive::report {

static constexpr int Width = 1100, Margin = 24, Right = Width - Margin;
static constexpr int HostWidth = 96, DomainLeft = 320;
static constexpr int RowHeight = 66, RowGap = 10, LaneWidth = 24;
static constexpr int LineHeight = 16, CardLeft = Margin + 14, NamesLeft = 250;
/// Of monospaced text at 12 pixels, which is 0.6 em in every common font.
static constexpr double CharacterWidth = 7.25;

static constexpr StringLiteral Ink = "#1f2933", Grey = "#5f6b76",
                               Faint = "#c5ccd3", Paper = "#f5f7f9",
                               Alarm = "#b3261e";
static constexpr StringLiteral Bold = "font-weight='bold'",
                               Centred = "text-anchor='middle'";
static constexpr Font Label{12, Grey};
static constexpr Font Code{
    12, Ink, "font-family='DejaVu Sans Mono, Menlo, Consolas, monospace'"};

/// Each is dark enough for white text, and differs from its neighbours.
static StringRef colorOf(size_t Index) {
  static constexpr StringLiteral Colors[] = {
      "#1f6fb2", "#c2571a", "#2b8049", "#8b4bb0", "#b5306b",
      "#0e7f86", "#8a6d0b", "#4a55c4", "#b23a33", "#5b7a1c",
      "#7a4f3a", "#a03c9c", "#2f5d7c", "#5c636b"};
  return Colors[Index % std::size(Colors)];
}

/// \p Text, cut to \p Limit columns.
static std::string shorten(StringRef Text, size_t Limit) {
  if (widthOf(Text) <= Limit)
    return Text.str();
  size_t End = 0;
  for (size_t Used = 0; Used + 1 < Limit;) {
    const StringRef Character = Text.substr(End, getNumBytesForUTF8(Text[End]));
    Used += widthOf(Character);
    End += Character.size();
  }
  return Text.take_front(End).str() + "…";
}

namespace {

class Picture {
public:
  explicit Picture(const Report &R) : R(R) {}

  void print(raw_ostream &OS);

private:
  void drawHeading();
  void drawMap();
  void drawDomain(size_t Index);
  void drawBar(Point At, StringRef Kind, uint64_t Sizes::*Part, size_t Index);
  void drawHostArrows(size_t Index);
  void drawLanes();
  void drawCard(size_t Index);
  void drawList(const NameList &List);

  Box boxOf(size_t Index) const {
    return {DomainLeft, MapTop + static_cast<int>(Index) * (RowHeight + RowGap),
            DomainRight - DomainLeft, RowHeight};
  }
  /// The two parts of a bar. A stripped program has only their sum.
  std::pair<Sizes, Sizes> sizesOf(const DomainReport &D) const {
    return R.Level == Detail::Note ? std::pair(D.Mapped, Sizes())
                                   : std::pair(D.Own, D.Libc);
  }

  const Report &R;
  Canvas C;
  /// The top of the free space.
  int Y = Margin;
  int MapTop = 0, DomainRight = Right;
  /// The size that fills a bar.
  uint64_t Scale = 1;
  /// The domain that each lane starts from.
  std::vector<size_t> Lanes;
};

} // namespace

void Picture::drawHeading() {
  C.text({Margin, Y += 16}, shorten(R.Path, 90), {18, Ink, Bold});
  C.text({Margin, Y += 22}, describeProgram(R),
         {13, R.Accepted ? Grey : Alarm});
  if (const std::string Lack = R.describeLack(); !Lack.empty())
    C.text({Margin, Y += 20}, Lack, {13, Alarm});
  Y += 18;
}

void Picture::drawBar(Point At, StringRef Kind, uint64_t Sizes::*Part,
                      size_t Index) {
  constexpr int KindWidth = 36, FiguresWidth = 180;
  const auto [Own, Libc] = sizesOf(R.Domains[Index]);
  const int Room = DomainRight - At.X - KindWidth - FiguresWidth;
  auto Length = [&](uint64_t Size) {
    return Size ? std::max(2, static_cast<int>(Size * Room / Scale)) : 0;
  };
  C.text(At, Kind, Label);
  const Box First{At.X + KindWidth, At.Y - 10, Length(Own.*Part), 11};
  const Box Second{First.right(), First.Y, Length(Libc.*Part), First.Height};
  C.rectangle(First, colorOf(Index));
  C.rectangle(Second, Faint);
  std::string Figures = formatSize(Own.*Part);
  if (Libc.*Part != 0)
    Figures += " + " + formatSize(Libc.*Part) + " libc";
  C.text({Second.right() + 6, At.Y}, Figures, {12, Ink});
}

void Picture::drawDomain(size_t Index) {
  const Box B = boxOf(Index);
  C.rectangle(B, "#fff", colorOf(Index), 6);
  C.text({B.X + 12, B.Y + 20}, shorten(R.Domains[Index].Name, B.Width / 11),
         {14, colorOf(Index), Bold});
  drawBar({B.X + 12, B.Y + 39}, "code", &Sizes::Code, Index);
  drawBar({B.X + 12, B.Y + 56}, "data", &Sizes::Data, Index);
}

void Picture::drawHostArrows(size_t Index) {
  constexpr int Host = Margin + HostWidth, Middle = (Host + DomainLeft) / 2;
  const DomainReport &D = R.Domains[Index];
  const int In = boxOf(Index).Y + 22, Out = In + 30;
  const Font Caption{12, Ink, Centred};

  const bool IsStripped = R.Level == Detail::Note;
  if (IsStripped ? D.Doors != 0 : !D.Entries.empty()) {
    C.arrow({Host, In}, DomainLeft, Grey);
    C.text({Middle, In - 6},
           IsStripped ? counted(D.Doors, "door", "doors")
                      : counted(D.Entries.size(), "entry", "entries"),
           Caption);
  }
  if (R.Level != Detail::Calls)
    return;

  SmallVector<std::string> Parts;
  if (!D.CallsOut.empty())
    Parts.push_back(counted(D.CallsOut.size(), "call out", "calls out"));
  if (!D.IndirectCalls.empty())
    Parts.push_back(formatv("{0} indirect", D.indirectSites()));
  if (Parts.empty() && !D.LibcCallsOut.empty())
    Parts.emplace_back("only by its libc");
  if (Parts.empty())
    return;
  C.arrow({DomainLeft, Out}, Host, colorOf(Index), D.CallsOut.empty());
  C.text({Middle, Out - 6}, join(Parts, ", "), Caption);
}

void Picture::drawLanes() {
  auto LaneX = [&](size_t Lane) {
    return DomainRight + 4 + static_cast<int>(Lane + 1) * LaneWidth;
  };
  auto InY = [&](size_t Index) { return boxOf(Index).Y + 22; };
  struct Turn {
    Point At;
    size_t Caller, Count;
  };
  std::vector<Turn> Turns;
  // Calls to one domain share an arrow, from the outermost of their lanes.
  std::map<size_t, int> ArrowStarts;
  for (auto [Lane, Caller] : enumerate(Lanes)) {
    const Point Start{LaneX(Lane), InY(Caller) + 30};
    int Top = Start.Y, Bottom = Start.Y;
    for (auto [Index, Other] : enumerate(R.Domains)) {
      const auto Calls = R.Domains[Caller].CallsAcross.find(Other.Name);
      if (Calls == R.Domains[Caller].CallsAcross.end())
        continue;
      Top = std::min(Top, InY(Index));
      Bottom = std::max(Bottom, InY(Index));
      ArrowStarts[Index] = Start.X;
      Turns.push_back({{Start.X, InY(Index)}, Caller, Calls->second.size()});
    }
    C.line({DomainRight, Start.Y}, Start, colorOf(Caller));
    C.line({Start.X, Top}, {Start.X, Bottom}, colorOf(Caller));
  }
  for (auto [Index, X] : ArrowStarts)
    C.arrow({X, InY(Index)}, DomainRight, Grey);
  for (const Turn &T : Turns) {
    C.rectangle({T.At.X - 11, T.At.Y - 9, 22, 18}, colorOf(T.Caller), "#fff",
                9);
    C.text({T.At.X, T.At.Y + 4}, std::to_string(T.Count),
           {T.Count < 100 ? 11 : 9, "#fff", Centred});
  }
}

void Picture::drawMap() {
  for (auto [Index, D] : enumerate(R.Domains)) {
    const auto [Own, Libc] = sizesOf(D);
    Scale = std::max({Scale, Own.Code + Libc.Code, Own.Data + Libc.Data});
    if (R.Level == Detail::Calls && !D.CallsAcross.empty())
      Lanes.push_back(Index);
  }
  if (!Lanes.empty())
    DomainRight -= static_cast<int>(Lanes.size()) * LaneWidth + 16;

  MapTop = Y;
  Y = boxOf(std::max<size_t>(R.Domains.size(), 1) - 1).bottom();
  C.rectangle({Margin, MapTop, HostWidth, Y - MapTop}, Paper, Grey, 6);
  C.text({Margin + 12, MapTop + 20}, "host", {14, Ink, Bold});
  C.text({Margin + 12, MapTop + 39}, formatSize(R.HostCode), {12, Ink});
  C.text({Margin + 12, MapTop + 56}, "of code", Label);
  for (size_t Index = 0; Index != R.Domains.size(); ++Index) {
    drawDomain(Index);
    drawHostArrows(Index);
  }
  drawLanes();
  if (!Lanes.empty())
    C.text(
        {Right, Y += 20},
        "Lines on the right are calls between domains, in the caller's colour, "
        "with the number of entries called.",
        {12, Grey, "text-anchor='end'"});
  Y += 10;
}

static size_t columnsFrom(int Left) {
  return static_cast<size_t>((Right - Left) / CharacterWidth);
}

/// A short list goes beside its title, and a long one below, at full width.
void Picture::drawList(const NameList &List) {
  constexpr size_t MostRowsBeside = 6;
  std::vector<std::string> Names = List.Names;
  for (std::string &Name : Names)
    Name = shorten(Name, columnsFrom(NamesLeft));
  C.rectangle({CardLeft, Y, Right - CardLeft, 1}, "#e4e8ec");
  C.text({CardLeft, Y + LineHeight}, List.Title, Label);

  int Left = NamesLeft;
  if (Columns(Names, columnsFrom(Left)).Rows > MostRowsBeside) {
    Left = CardLeft + 12;
    Y += LineHeight + 2;
  }
  const Columns Grid(Names, columnsFrom(Left));
  for (auto [I, Name] : enumerate(Names)) {
    const auto Column = static_cast<double>(Grid.Starts[I / Grid.Rows]);
    C.text({Left + static_cast<int>(Column * CharacterWidth),
            Y + static_cast<int>(I % Grid.Rows + 1) * LineHeight},
           Name, Code);
  }
  Y += static_cast<int>(Grid.Rows) * LineHeight + 7;
}

void Picture::drawCard(size_t Index) {
  const DomainReport &D = R.Domains[Index];
  const std::vector<NameList> Lists = listsOf(D, R.Level);
  if (Lists.empty())
    return;
  const int Top = Y += 14;
  C.text({CardLeft, Y += 15}, shorten(D.Name, 80), {14, colorOf(Index), Bold});
  Y += 7;
  for (const NameList &List : Lists)
    drawList(List);
  C.rectangle({Margin, Top, 4, Y - Top}, colorOf(Index), "none", 2);
}

void Picture::print(raw_ostream &OS) {
  drawHeading();
  drawMap();
  for (size_t Index = 0; Index != R.Domains.size(); ++Index)
    drawCard(Index);
  C.print(OS, Width, Y + Margin, "The domains of " + R.Path);
}

void printSVG(raw_ostream &OS, const Report &R) { Picture(R).print(OS); }

} // namespace hive::report
