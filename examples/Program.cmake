# hive_example_program(<name> [ARCH <arch>] OBJECTS <file>... [LINK_FLAGS <flag>...]
#                      [DEPENDS <target>...] [EXCLUDE_FROM_ALL])
#
# Links <arch>/<name> in the current build folder. <arch> is aarch64 by default. The
# target is hive-<name>, followed by hive_suffix_<arch>. <name>.objects lists what went
# into the program, for the benchmark and the tests.

set(hive_suffix_aarch64 "" CACHE INTERNAL "")
set(hive_suffix_x86_64 -x86_64 CACHE INTERNAL "")

function(hive_example_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg EXCLUDE_FROM_ALL ARCH "OBJECTS;LINK_FLAGS;DEPENDS")
  if(NOT arg_ARCH)
    set(arg_ARCH aarch64)
  endif()
  set(target hive-${name}${hive_suffix_${arg_ARCH}})
  set(program "${CMAKE_CURRENT_BINARY_DIR}/${arg_ARCH}/${name}")
  list(JOIN arg_OBJECTS "\n" objects)
  file(GENERATE OUTPUT "${program}.objects" CONTENT "${objects}\n")

  set(libraries "")
  if(arg_ARCH STREQUAL "aarch64")
    list(APPEND libraries sysroot/lib/libc.a)
    list(APPEND arg_DEPENDS hive-sysroot)
    set(domain_libraries libhive-domain-tuned.a libhive-domain-bfxil.a)
  else()
    set(domain_libraries libhive-domain.a)
  endif()
  if(NOT name MATCHES "-plain$")
    list(APPEND libraries libhive-trusted.a libhive-host.a libhive-domain-instances.a libhive-domain-sandbox.a
         ${domain_libraries})
    list(APPEND arg_DEPENDS hive-toolchain-${arg_ARCH})
  endif()
  list(TRANSFORM libraries PREPEND "${HIVE_LIB_DIR}/${arg_ARCH}/")

  add_custom_command(OUTPUT "${program}"
    COMMAND "${HIVE_BIN_DIR}/hive-cc" --target=${arg_ARCH} ${arg_OBJECTS} ${arg_LINK_FLAGS}
            -o "${program}"
    DEPENDS ${arg_OBJECTS} ${libraries} hive-cc hive-ld
            "${HIVE_LIB_DIR}/linker-scripts/${arg_ARCH}.ld.mustache"
    COMMENT "Linking ${arg_ARCH}/${name}" VERBATIM)
  add_custom_target(${target} ALL DEPENDS "${program}")
  set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ${arg_EXCLUDE_FROM_ALL})
  add_dependencies(${target} hive-cc ${arg_DEPENDS})
endfunction()

# Writes a response file, for a test that runs the compiler itself.
function(hive_write_arguments file)
  list(JOIN ARGN "\"\n\"" arguments)
  file(GENERATE OUTPUT ${file} CONTENT "\"${arguments}\"\n")
endfunction()
