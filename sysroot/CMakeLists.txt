# The C library of AArch64 programs: musl and compiler-rt's builtins, rebuilt so
# that they leave x18 alone. lib/ is compiled by stock Clang, and lib-masked/ by
# hive-cc for -fhive-mask-host.

hive_fetch(musl builtins profile)
include(Headers.cmake)
include(Musl.cmake)
include(Builtins.cmake)
include(Profile.cmake)

# Reports unwind through libc.
set(common_flags -fasynchronous-unwind-tables -ffunction-sections -fdata-sections
                 -fno-pic -fno-stack-protector)

# Adds the target `name`, which fills the folder `dir` of the sysroot.
function(add_sysroot_variant name dir)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" COMPILER "FLAGS;MUSL_SOURCES")
  set(dir "${HIVE_SYSROOT_DIR}/${dir}")
  set(flags ${common_flags} ${arg_FLAGS})

  hive_target_library(${name}-libc OUTPUT "${dir}/libc.a" COMPILER ${arg_COMPILER}
                      SOURCES ${arg_MUSL_SOURCES} FLAGS ${musl_flags} ${flags})
  hive_target_library(${name}-builtins OUTPUT "${dir}/libclang_rt.builtins.a"
                      COMPILER ${arg_COMPILER}
                      SOURCES ${builtins_sources} FLAGS ${builtins_flags} ${flags})
  hive_target_library(${name}-profile OUTPUT "${dir}/libclang_rt.profile.a"
                      COMPILER ${arg_COMPILER}
                      SOURCES ${profile_sources} FLAGS ${profile_flags} ${flags})
  foreach(library IN LISTS musl_empty_libraries)
    file(GENERATE OUTPUT "${dir}/lib${library}.a" CONTENT "!<arch>\n")
  endforeach()

  hive_target_objects(${name}-crt RESULT musl_crt COMPILER ${arg_COMPILER}
                      SOURCES ${musl_crt_sources} FLAGS ${musl_flags} -DCRT ${flags})
  hive_target_objects(${name}-crt RESULT builtins_crt COMPILER ${arg_COMPILER}
                      SOURCES ${builtins_crt_sources} FLAGS ${builtins_crt_flags} ${flags})
  set(start_files "")
  foreach(object IN LISTS musl_crt builtins_crt)
    cmake_path(GET object FILENAME file)
    add_custom_command(OUTPUT "${dir}/${file}"
      COMMAND "${CMAKE_COMMAND}" -E copy "${object}" "${dir}/${file}"
      DEPENDS "${object}" COMMENT "Copying ${name}: ${file}" VERBATIM)
    list(APPEND start_files "${dir}/${file}")
  endforeach()

  add_custom_target(${name} ALL DEPENDS ${start_files})
  add_dependencies(${name} ${name}-libc ${name}-builtins ${name}-profile)
  hive_target_needs_compiler(${name} ${arg_COMPILER})
endfunction()

add_sysroot_variant(hive-sysroot lib COMPILER clang MUSL_SOURCES ${musl_sources})
add_sysroot_variant(hive-sysroot-masked lib-masked COMPILER hive-cc FLAGS -fhive-mask-host
                    MUSL_SOURCES ${musl_masked_sources})
