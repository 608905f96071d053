find_program(HIVE_LIT lit HINTS "${LLVM_TOOLS_BINARY_DIR}")

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

# How clang-tidy compiles the programs that only the tests build.
hive_record_for_lint(default ""
  "${HIVE_CLANG_TARGET_FLAGS};-DHIVE_DISABLE;-I${PROJECT_SOURCE_DIR}/runtime/include")
