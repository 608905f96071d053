configure_file(program.ld.mustache "${HIVE_LIB_DIR}/linker-scripts/program.ld.mustache" COPYONLY)
