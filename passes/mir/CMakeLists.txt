target_sources(hive-pass-objects PRIVATE
  Access.cpp
  AvoidStackAddresses.cpp
  BindLibcalls.cpp
  ConfineBranches.cpp
  ConfineStack.cpp
  DeclareRegisters.cpp
  FoldStackAddresses.cpp
  ForwardStackPointer.cpp
  ISA.cpp
  LowerAddressing.cpp
  MaskingPass.cpp
  Pipeline.cpp
  PlaceBfxilMasks.cpp
  PlaceMasks.cpp
  Prepare.cpp)
