# Compiles the code that goes into users' programs. CMake allows one C compiler in a
# build, and hive-cc is itself being built, so these functions write the commands.

include_guard(GLOBAL)

option(HIVE_TRACK_COMPILER "Rebuild what hive-cc compiled when it or its plugin changes" ON)

set(HIVE_TARGET_DIR "${HIVE_LIB_DIR}/aarch64")
set(HIVE_SYSROOT_DIR "${HIVE_TARGET_DIR}/sysroot")

find_program(HIVE_CLANG clang HINTS "${LLVM_TOOLS_BINARY_DIR}" NO_DEFAULT_PATH REQUIRED)
find_program(HIVE_AR llvm-ar HINTS "${LLVM_TOOLS_BINARY_DIR}" NO_DEFAULT_PATH REQUIRED)

# What stock Clang needs to compile against the sysroot.
set(HIVE_CLANG_TARGET_FLAGS
    --target=aarch64-linux-musl -nostdlibinc "-isystem${HIVE_SYSROOT_DIR}/include"
    -ffixed-x18 -mno-outline-atomics)

# x86-64 programs use the system's glibc, so only such a machine builds for them.
set(HIVE_ARCHITECTURES aarch64)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  list(APPEND HIVE_ARCHITECTURES x86_64)
endif()

# Records how `sources` are compiled, for clang-tidy.
function(hive_record_for_lint name sources flags)
  list(JOIN sources "\n" sources)
  list(JOIN flags "\n" flags)
  file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/lint/${name}.sources" CONTENT "${sources}\n")
  file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/lint/${name}.flags" CONTENT "${flags}\n")
endfunction()

# hive_target_objects(<name> RESULT <variable> COMPILER clang|hive-cc [ARCH <arch>]
#                     SOURCES <file>... [FLAGS <flag>...] [DEPENDS <file or target>...])
#
# Adds a command for each source, and lists the objects in <variable>. <arch> is
# aarch64 by default. FLAGS come after -O2. Hive's own sources are compiled with
# warnings and are linted; fetched and generated ones are not. The target that uses
# the objects must be passed to hive_target_needs_compiler.
function(hive_target_objects name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "RESULT;COMPILER;ARCH" "SOURCES;FLAGS;DEPENDS")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "${name}: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(arg_ARCH STREQUAL "x86_64")
    set(target_flags --target=x86_64-linux-gnu)
  else()
    set(arg_ARCH aarch64)
    set(target_flags ${HIVE_CLANG_TARGET_FLAGS})
  endif()
  set(lint_flags ${target_flags} ${HIVE_WARNINGS} ${arg_FLAGS})
  if(arg_COMPILER STREQUAL "clang")
    set(compiler "${HIVE_CLANG}" ${target_flags})
  elseif(arg_COMPILER STREQUAL "hive-cc")
    set(compiler "${HIVE_BIN_DIR}/hive-cc" --target=${arg_ARCH})
    if(HIVE_TRACK_COMPILER)
      list(APPEND arg_DEPENDS hive-cc hive-clang)
    endif()
    # clang-tidy has no plugin, so it sees the unprotected build.
    list(FILTER lint_flags EXCLUDE REGEX "^-f(no-)?hive")
    list(APPEND lint_flags -DHIVE_DISABLE "-I${PROJECT_SOURCE_DIR}/runtime/include")
  else()
    message(FATAL_ERROR "${name}: COMPILER must be clang or hive-cc")
  endif()

  hive_path_flags(path_flags)
  if(path_flags)
    # Otherwise a report would put the build folder before each source's new path.
    list(APPEND path_flags -fdebug-compilation-dir=.)
  endif()
  set(dir "${CMAKE_CURRENT_BINARY_DIR}/${name}.dir")
  file(MAKE_DIRECTORY "${dir}")
  set(objects "")
  set(own_sources "")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(IS_PREFIX PROJECT_SOURCE_DIR "${source}" in_checkout)
    cmake_path(IS_PREFIX PROJECT_BINARY_DIR "${source}" in_build)
    cmake_path(IS_PREFIX HIVE_CACHE_DIR "${source}" in_cache)
    set(warnings -w)
    if(in_checkout AND NOT in_build AND NOT in_cache)
      set(warnings ${HIVE_WARNINGS})
      list(APPEND own_sources "${source}")
    endif()

    cmake_path(GET source STEM LAST_ONLY stem)
    set(object "${dir}/${stem}.o")
    while(object IN_LIST objects)
      string(APPEND stem _)
      set(object "${dir}/${stem}.o")
    endwhile()
    list(APPEND objects "${object}")

    # The assembler writes no dependency file for a source that is not preprocessed.
    set(depfile_flags "")
    set(depfile "")
    if(NOT source MATCHES "\\.s$")
      set(depfile_flags -MD -MF "${object}.d")
      set(depfile DEPFILE "${object}.d")
    endif()
    add_custom_command(OUTPUT "${object}"
      COMMAND ${compiler} -O2 ${warnings} ${path_flags} ${arg_FLAGS} ${depfile_flags}
              -c "${source}" -o "${object}"
      DEPENDS "${source}" ${arg_DEPENDS} ${depfile}
      COMMENT "Compiling ${name}: ${stem}" VERBATIM)
  endforeach()

  if(own_sources)
    hive_record_for_lint(${name} "${own_sources}" "${lint_flags}")
  endif()
  set(${arg_RESULT} "${objects}" PARENT_SCOPE)
endfunction()

# Builds `compiler` and the sysroot's headers before `target`.
function(hive_target_needs_compiler target compiler)
  add_dependencies(${target} hive-sysroot-headers)
  if(compiler STREQUAL "hive-cc")
    add_dependencies(${target} hive-cc hive-clang)
  endif()
endfunction()

# hive_target_library(<name> OUTPUT <archive> COMPILER clang|hive-cc SOURCES <file>...
#                     [FLAGS <flag>...] [DEPENDS <file or target>...] [OBJECTS <file>...]
#                     [ARCH <arch>] [EXCLUDE_FROM_ALL])
#
# Adds the target <name>, which builds a static library of SOURCES and OBJECTS.
# A relative <archive> is in lib/hive/<arch>.
function(hive_target_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg EXCLUDE_FROM_ALL "OUTPUT;COMPILER;ARCH"
                        "SOURCES;FLAGS;DEPENDS;OBJECTS")
  if(NOT arg_ARCH)
    set(arg_ARCH aarch64)
  endif()
  hive_target_objects(${name} ${arg_UNPARSED_ARGUMENTS} RESULT objects COMPILER ${arg_COMPILER}
                      ARCH ${arg_ARCH} SOURCES ${arg_SOURCES} FLAGS ${arg_FLAGS} DEPENDS ${arg_DEPENDS})
  list(APPEND objects ${arg_OBJECTS})

  cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY "${HIVE_LIB_DIR}/${arg_ARCH}")
  cmake_path(GET arg_OUTPUT PARENT_PATH dir)
  file(MAKE_DIRECTORY "${dir}")

  # libc's objects do not fit on a command line.
  set(members "${CMAKE_CURRENT_BINARY_DIR}/${name}.dir/members.rsp")
  list(JOIN objects "\"\n\"" quoted)
  file(GENERATE OUTPUT "${members}" CONTENT "\"${quoted}\"\n")
  add_custom_command(OUTPUT "${arg_OUTPUT}"
    COMMAND "${CMAKE_COMMAND}" -E rm -f "${arg_OUTPUT}"
    COMMAND "${HIVE_AR}" qcsD "${arg_OUTPUT}" "@${members}"
    DEPENDS ${objects} "${members}"
    COMMENT "Archiving ${name}" VERBATIM)

  add_custom_target(${name} ALL DEPENDS "${arg_OUTPUT}")
  set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ${arg_EXCLUDE_FROM_ALL})
  hive_target_needs_compiler(${name} ${arg_COMPILER})
endfunction()
