# The passes and their plugin entry point. Clang's plugin links these objects too.
add_library(hive-pass-objects OBJECT
  Allocators.cpp
  Calls.cpp
  Check.cpp
  Clone.cpp
  Coercions.cpp
  ComputedGotos.cpp
  DataStack.cpp
  DebugLocals.cpp
  Divisions.cpp
  Entries.cpp
  Exits.cpp
  Fence.cpp
  FrameLayout.cpp
  GuardedAccesses.cpp
  Guards.cpp
  HostIntegrity.cpp
  InstanceCalls.cpp
  InstanceConstants.cpp
  InstanceVariables.cpp
  Jumps.cpp
  Latecomers.cpp
  Markers.cpp
  Marks.cpp
  Message.cpp
  Place.cpp
  Placement.cpp
  Plugin.cpp
  PrivateCopy.cpp
  PrivateFunctions.cpp
  Reach.cpp
  Record.cpp
  Registers.cpp
  SafeAccess.cpp
  Sandboxes.cpp
  Sections.cpp
  Signature.cpp
  SplitStack.cpp
  Summary.cpp
  Tables.cpp
  Targets.cpp
  Temporaries.cpp
  ThreadLocals.cpp
  Variadics.cpp
  Wrappers.cpp)
target_link_libraries(hive-pass-objects PUBLIC hive-llvm-headers)
set_source_files_properties(Plugin.cpp PROPERTIES
  COMPILE_DEFINITIONS HIVE_VERSION="${PROJECT_VERSION}")
add_subdirectory(mir)

# For opt and llc, which cannot load the Clang part.
add_library(hive-passes MODULE)
target_link_libraries(hive-passes PRIVATE hive-pass-objects)
set_target_properties(hive-passes PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${HIVE_LIB_DIR}")

# Parsing these is most of the time that a pass takes to compile, or to lint.
target_precompile_headers(hive-pass-objects PRIVATE
  <llvm/CodeGen/MachineInstrBuilder.h> <llvm/CodeGen/TargetInstrInfo.h> <llvm/IR/IRBuilder.h>
  <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h> <llvm/IR/PassManager.h>)
