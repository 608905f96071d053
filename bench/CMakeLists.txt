# Nothing here is in the default build.

add_library(hive-trace-plugin MODULE EXCLUDE_FROM_ALL trace.c)
set_target_properties(hive-trace-plugin PROPERTIES OUTPUT_NAME trace PREFIX "")
target_compile_options(hive-trace-plugin PRIVATE ${HIVE_WARNINGS})

hive_target_objects(entry RESULT objects COMPILER hive-cc SOURCES entry.c)
hive_example_program(entry OBJECTS ${objects} EXCLUDE_FROM_ALL)

file(GENERATE OUTPUT llvm-dir CONTENT "${LLVM_TOOLS_BINARY_DIR}\n")

add_custom_target(hive-bench)
add_dependencies(hive-bench hive-trace-plugin hive-entry
  hive-speedtest1-plain hive-speedtest1-default hive-speedtest1-bfxil)
