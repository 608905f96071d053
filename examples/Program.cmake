# hive_example_program(<name> OBJECTS <file>... [DEPENDS <target>...] [EXCLUDE_FROM_ALL])
#
# Adds the target hive-<name>, which links <name> in the current build folder.
# <name>.objects lists what went into it, for the benchmark and the tests.
function(hive_example_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg EXCLUDE_FROM_ALL "" "OBJECTS;DEPENDS")
  set(program "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  list(JOIN arg_OBJECTS "\n" objects)
  file(GENERATE OUTPUT "${program}.objects" CONTENT "${objects}\n")

  set(libraries sysroot/lib/libc.a)
  if(NOT name MATCHES "-plain$")
    list(APPEND libraries libhive-trusted.a libhive-host.a
                          libhive-domain-tuned.a libhive-domain-bfxil.a)
    list(APPEND arg_DEPENDS hive-toolchain)
  endif()
  list(TRANSFORM libraries PREPEND "${HIVE_TARGET_DIR}/")

  add_custom_command(OUTPUT "${program}"
    COMMAND "${HIVE_BIN_DIR}/hive-cc" --target=aarch64 ${arg_OBJECTS} -o "${program}"
    DEPENDS ${arg_OBJECTS} ${libraries} hive-cc hive-ld
    COMMENT "Linking ${name}" VERBATIM)
  add_custom_target(hive-${name} ALL DEPENDS "${program}")
  set_target_properties(hive-${name} PROPERTIES EXCLUDE_FROM_ALL ${arg_EXCLUDE_FROM_ALL})
  add_dependencies(hive-${name} hive-sysroot ${arg_DEPENDS})
endfunction()
