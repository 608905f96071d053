//===- Pipeline.h - The passes that mask a function -------------*- C++ -*-===//

#ifndef HIVE_PASSES_MIR_PIPELINE_H
#define HIVE_PASSES_MIR_PIPELINE_H

namespace hive {

// In the order in which they run.
extern char &PrepareID;
extern char &AvoidStackAddressesID;
extern char &ForwardStackPointerID;
extern char &DeclareRegistersID;
extern char &BindLibcallsID;
extern char &LowerAddressingID;
extern char &FoldStackAddressesID;
extern char &ConfineStackID;
extern char &ConfineBranchesID;
extern char &PlaceMasksID;
extern char &PlaceBfxilMasksID;

} // namespace hive

#endif
