# The fuzzers have their own copy of the code under test, with sanitizers. Its sources are
# compiled in groups, which takes a third of the time.

include(CheckCXXSourceCompiles)
set(CMAKE_REQUIRED_FLAGS -fsanitize=fuzzer,address,undefined)
check_cxx_source_compiles(
  "extern \"C\" int LLVMFuzzerTestOneInput(const char *, unsigned long) { return 0; }"
  HIVE_HAS_LIBFUZZER)
if(NOT HIVE_HAS_LIBFUZZER)
  return()
endif()

set(scanner "")
foreach(target hive-scanner hive-report)
  get_target_property(sources ${target} SOURCES)
  list(APPEND scanner ${sources})
endforeach()
list(TRANSFORM scanner PREPEND "${PROJECT_SOURCE_DIR}/binscan/")
set(reader Inventory.cpp Partition.cpp Record.cpp)
list(TRANSFORM reader PREPEND "${PROJECT_SOURCE_DIR}/driver/ld/")
foreach(source IN LISTS scanner reader)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME group)
  set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
endforeach()

# add_fuzzers(SUFFIX LEVEL [EXCLUDE_FROM_ALL])
function(add_fuzzers suffix level)
  set(tested hive-fuzzed${suffix})
  add_library(${tested} STATIC ${ARGN} ${scanner} ${reader} Mutator.cpp)
  set_target_properties(${tested} PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_MODE GROUP EXPORT_COMPILE_COMMANDS OFF)
  target_link_libraries(${tested} PUBLIC hive-llvm-headers LLVM)
  target_compile_options(${tested} PUBLIC
    ${level} -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
  target_link_options(${tested} PUBLIC -fsanitize=fuzzer,address,undefined -fuse-ld=lld
                      -Wl,--undefined=LLVMFuzzerCustomMutator)
  foreach(name Scanner Records)
    string(TOLOWER hive-fuzz-${name}${suffix} fuzzer)
    add_executable(${fuzzer} ${ARGN} ${name}.cpp)
    target_link_libraries(${fuzzer} PRIVATE ${tested})
    set_target_properties(${fuzzer} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  endforeach()
endfunction()

# The tests' short run is not worth the time that optimising takes.
add_fuzzers("" -O0)
add_fuzzers(-fast "-O1;-gline-tables-only" EXCLUDE_FROM_ALL)
