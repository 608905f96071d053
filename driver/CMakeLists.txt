add_library(hive-driver-base STATIC Installation.cpp Support.cpp)
target_link_libraries(hive-driver-base PUBLIC hive-llvm-headers)
target_compile_definitions(hive-driver-base
  PUBLIC HIVE_VERSION="${PROJECT_VERSION}"
  PRIVATE HIVE_LLVM_TOOLS_DIR="${LLVM_TOOLS_BINARY_DIR}")

add_library(hive-driver-support INTERFACE)
target_link_libraries(hive-driver-support INTERFACE hive-driver-base LLVM)

# Loading libLLVM would add a third to the time of a small file, so hive-cc takes what
# it needs from the archives. Their targets would bring in zlib, zstd and Z3.
set(small_llvm LLVM)
get_target_property(support_type LLVMSupport TYPE)
if(support_type STREQUAL "STATIC_LIBRARY")
  set(small_llvm $<TARGET_FILE:LLVMTargetParser> $<TARGET_FILE:LLVMSupport>
                 $<TARGET_FILE:LLVMDemangle> -Wl,--gc-sections)
endif()

add_executable(hive-cc cc/hive-cc.cpp cc/Options.cpp)
target_link_libraries(hive-cc PRIVATE hive-driver-base ${small_llvm})
file(MAKE_DIRECTORY "${HIVE_BIN_DIR}")
foreach(name hive-c++ hive-llvm-ar hive-llvm-ranlib)
  file(CREATE_LINK hive-cc "${HIVE_BIN_DIR}/${name}" SYMBOLIC)
endforeach()

add_executable(hive-run run/hive-run.cpp)
target_link_libraries(hive-run PRIVATE hive-driver-base ${small_llvm})
add_subdirectory(vm)
add_dependencies(hive-run hive-vm)

add_subdirectory(ld/repair)

# Only Clang runs this one, so it stays out of PATH.
add_executable(hive-ld
  ld/hive-ld.cpp
  ld/AArch64.cpp
  ld/Archive.cpp
  ld/Bitcode.cpp
  ld/Dependencies.cpp
  ld/HostHalf.cpp
  ld/InputFiles.cpp
  ld/Instances.cpp
  ld/Integrity.cpp
  ld/Inventory.cpp
  ld/LinkCommand.cpp
  ld/Linker.cpp
  ld/Partition.cpp
  ld/Record.cpp
  ld/Sandboxes.cpp
  ld/Script.cpp
  ld/Survey.cpp
  ld/SymbolChecks.cpp
  ld/Target.cpp
  ld/Workspace.cpp
  ld/X86_64.cpp
  ld/copy/Assembly.cpp
  ld/copy/AssemblyObject.cpp
  ld/copy/Inputs.cpp
  ld/copy/Libraries.cpp
  ld/copy/Notes.cpp
  ld/copy/ObjectEditor.cpp
  ld/copy/PrivateLibc.cpp
  ld/copy/PrivateLibrary.cpp
  ld/copy/Substitutes.cpp
  ld/copy/Template.cpp)
target_link_libraries(hive-ld PRIVATE hive-driver-support hive-repair hive-scanner)
set_target_properties(hive-ld PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${HIVE_LIB_DIR}")
add_dependencies(hive-cc hive-ld)
