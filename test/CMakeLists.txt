find_program(HIVE_LIT lit HINTS "${LLVM_TOOLS_BINARY_DIR}")

add_subdirectory(fuzz)

set(keeps_paths 0)
if(HIVE_KEEP_PATHS)
  set(keeps_paths 1)
endif()
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

# How clang-tidy compiles the programs that only the tests build.
set(flags -DHIVE_DISABLE "-I${PROJECT_SOURCE_DIR}/runtime/include")
hive_record_for_lint(test-aarch64 "" "${HIVE_CLANG_TARGET_FLAGS};${flags}")
if(x86_64 IN_LIST HIVE_ARCHITECTURES)
  hive_record_for_lint(test-x86_64 "" "--target=x86_64-linux-gnu;${flags}")
endif()
