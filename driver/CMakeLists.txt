add_library(hive-driver-support STATIC Installation.cpp Support.cpp)
target_link_libraries(hive-driver-support PUBLIC hive-llvm-headers LLVM)
target_compile_definitions(hive-driver-support
  PUBLIC HIVE_VERSION="${PROJECT_VERSION}"
  PRIVATE HIVE_LLVM_TOOLS_DIR="${LLVM_TOOLS_BINARY_DIR}")

add_executable(hive-cc cc/hive-cc.cpp cc/Options.cpp)
target_link_libraries(hive-cc PRIVATE hive-driver-support)

add_executable(hive-run run/hive-run.cpp)
target_link_libraries(hive-run PRIVATE hive-driver-support)

add_subdirectory(ld/repair)

# Only Clang runs this one, so it stays out of PATH.
add_executable(hive-ld
  ld/hive-ld.cpp
  ld/AArch64.cpp
  ld/Bitcode.cpp
  ld/HostHalf.cpp
  ld/InputFiles.cpp
  ld/Inventory.cpp
  ld/LinkCommand.cpp
  ld/Linker.cpp
  ld/Partition.cpp
  ld/PrivateLibc.cpp
  ld/Record.cpp
  ld/Script.cpp
  ld/Survey.cpp
  ld/SymbolChecks.cpp
  ld/Target.cpp
  ld/Workspace.cpp
  ld/X86_64.cpp)
target_link_libraries(hive-ld PRIVATE hive-driver-support hive-repair hive-scanner)
set_target_properties(hive-ld PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${HIVE_LIB_DIR}")
add_dependencies(hive-cc hive-ld)
