//===- DebugLocals.cpp - Tells a debugger where a local has moved ---------===//
//
// When LLVM tracks assignments, as it does in optimised code, it drops a record
// whose address is not an alloca. So each then becomes a value: the one in
// memory at the new address.
//
//===----------------------------------------------------------------------===//

#include "passes/DebugLocals.h"

#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

/// Home, and the tracked assignments to the part of a variable that it covers.
static SmallVector<DbgVariableRecord *> findRecords(DbgVariableRecord &Home) {
  if (!Home.isDbgAssign())
    return {&Home};
  SmallVector<DbgVariableRecord *> Records;
  for (Instruction &I : instructions(*Home.getFunction()))
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
      if (Record.isDbgAssign() &&
          DebugVariableAggregate(&Record) == DebugVariableAggregate(&Home) &&
          Record.getExpression()->fragmentsOverlap(Home.getExpression()))
        Records.push_back(&Record);
  return Records;
}

void hive::moveDebugInfo(AllocaInst &Local, Instruction &Base,
                         uint64_t Offset) {
  if (!Local.getFunction()->getSubprogram())
    return;
  DIBuilder Debug(*Local.getModule());
  replaceDbgValueForAlloca(&Local, &Base, Debug, static_cast<int>(Offset));

  SmallVector<DbgVariableRecord *> Homes = at::getDVRAssignmentMarkers(&Local);
  append_range(Homes, findDVRDeclares(&Local));
  SmallSetVector<DbgVariableRecord *, 8> Replaced;
  for (DbgVariableRecord *Home : Homes) {
    DIExpression *Address =
        DIExpression::prepend(Home->getExpression(), DIExpression::ApplyOffset,
                              static_cast<int64_t>(Offset));
    for (DbgVariableRecord *Old : findRecords(*Home)) {
      if (!Replaced.insert(Old))
        continue;
      DbgVariableRecord *New =
          isAssignmentTrackingEnabled(*Local.getModule())
              ? DbgVariableRecord::createDbgVariableRecord(
                    &Base, Home->getVariable(),
                    DIExpression::append(Address, dwarf::DW_OP_deref),
                    Old->getDebugLoc())
              : DbgVariableRecord::createDVRDeclare(
                    &Base, Home->getVariable(), Address, Old->getDebugLoc());
      // The entry block now ends in the prologue, before Base exists.
      if (Old->getParent()->isEntryBlock() ||
          (Old->getParent() == Base.getParent() &&
           !Base.comesBefore(Old->getInstruction())))
        Base.getParent()->insertDbgRecordAfter(New, &Base);
      else
        New->insertBefore(Old);
    }
  }
  for (DbgVariableRecord *Old : Replaced)
    Old->eraseFromParent();
}
