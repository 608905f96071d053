//===- Limits.cpp - How much a file may ask of its reader -----------------===//

#include "Limits.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace hive {

Error overLimit(const Twine &What) {
  return createStringError("it exceeds the limit of " + What);
}

Error ReadBudget::spend(StringRef Bytes) {
  if (Bytes.size() > Left)
    return overLimit(Twine(Factor) +
                     " times its own size in names and records");
  Left -= Bytes.size();
  return Error::success();
}

Error JSONBudget::spend(StringRef Line) {
  if ((Size += Line.size()) > MaxSize)
    return overLimit(Twine(MaxSize >> 20) + " MiB of JSON");
  uint64_t Depth = 0;
  bool InString = false;
  for (size_t At = 0; At < Line.size(); ++At) {
    const char C = Line[At];
    if (C == '"') {
      InString = !InString;
    } else if (InString) {
      At += C == '\\';
    } else if (C == '{' || C == '[') {
      if (++Depth > MaxDepth)
        return overLimit(Twine(MaxDepth) + " levels of JSON");
      if (C == '{' && ++Objects > MaxObjects)
        return overLimit(Twine(MaxObjects) + " JSON objects");
    } else if ((C == '}' || C == ']') && Depth != 0) {
      --Depth;
    }
  }
  return Error::success();
}

StringRef takeJSONLine(StringRef &Section) {
  // A linker may pad with zeros between the lines of two objects.
  auto [Line, Rest] = getToken(Section, StringRef("\n\0", 2));
  Section = Rest;
  return Line;
}

} // namespace hive
