find_program(HIVE_LIT lit HINTS "${LLVM_TOOLS_BINARY_DIR}")

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
