//===- Layout.h - Layout rules that all machines share ----------*- C++ -*-===//

#ifndef HIVE_BINSCAN_LAYOUT_H
#define HIVE_BINSCAN_LAYOUT_H

#include "Program.h"
#include "Violation.h"

#include "llvm/ADT/Twine.h"

namespace hive::scan {

/// Each architecture derives from this, and adds the rules of its own.
class LayoutChecker {
protected:
  LayoutChecker(const Program &P, uint64_t InstructionAlignment,
                Violations &Found);

  /// Nothing is writable and executable, and no mapping hides another.
  void checkSegments();
  /// The note, the entry point and the trusted code are where they should be.
  void checkImage();

  struct Part {
    Range Pages;
    /// A plural, for messages.
    std::string Name;
  };
  /// Each domain's variables, and \p Tables, are writable pages with one owner.
  /// Returns all of those.
  std::vector<Part> checkOwnedPages(Part Tables);

  /// \p Table has the doors as the gates will read them, less the load bias.
  void checkDoors(llvm::StringRef Table);

  bool isExecutable(Range R) const;
  bool isInstructionOf(Range Code, uint64_t Address) const {
    return Code.contains(Address) && Address % InstructionAlignment == 0;
  }
  void require(bool Holds, uint64_t Address, const llvm::Twine &Otherwise) {
    if (!Holds)
      Found.add(Address, Otherwise);
  }

  const Program &P;
  /// "4 KiB page", for messages.
  const std::string Page;
  Violations &Found;

private:
  void checkSegment(const Segment &S);
  void checkPair(const Segment &A, const Segment &B);
  void checkDoor(uint64_t Address, const hive_door &Door);
  bool isHostInstruction(uint64_t Address) const;

  const uint64_t InstructionAlignment;
};

} // namespace hive::scan

#endif
