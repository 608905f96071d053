# The target hive-sysroot-headers, which musl's own makefile installs.

find_program(HIVE_MAKE NAMES gmake make REQUIRED)

set(musl_build_dir "${CMAKE_CURRENT_BINARY_DIR}/musl")
set(headers_stamp "${musl_build_dir}/headers.stamp")

# Timestamps do not show that musl now comes from another folder.
if(IS_SYMLINK "${musl_build_dir}/source")
  file(READ_SYMLINK "${musl_build_dir}/source" previous_source)
  if(NOT previous_source STREQUAL HIVE_MUSL_SOURCE_DIR)
    file(REMOVE_RECURSE "${musl_build_dir}" "${HIVE_SYSROOT_DIR}/include")
  endif()
endif()

# make cannot quote paths, so it sees the two folders through links.
file(MAKE_DIRECTORY "${musl_build_dir}" "${HIVE_SYSROOT_DIR}/include")
file(CREATE_LINK "${HIVE_MUSL_SOURCE_DIR}" "${musl_build_dir}/source" SYMBOLIC)
file(CREATE_LINK "${HIVE_SYSROOT_DIR}/include" "${musl_build_dir}/installed" SYMBOLIC)

add_custom_command(OUTPUT "${headers_stamp}"
  COMMAND "${HIVE_MAKE}" --silent -f source/Makefile ARCH=aarch64 srcdir=source
          includedir=installed DESTDIR= install-headers obj/src/internal/version.h
  COMMAND "${CMAKE_COMMAND}" -E touch "${headers_stamp}"
  DEPENDS "${HIVE_MUSL_SOURCE_DIR}/VERSION"
  WORKING_DIRECTORY "${musl_build_dir}"
  COMMENT "Installing musl's headers" VERBATIM)
add_custom_target(hive-sysroot-headers DEPENDS "${headers_stamp}")

# x86-64 programs use glibc. Only the musl sources in the private libc need these
# two headers, which the makefile generates for each architecture.
set(x86_dir "${musl_build_dir}/x86_64")
set(x86_headers obj/include/bits/alltypes.h obj/include/bits/syscall.h)
file(MAKE_DIRECTORY "${x86_dir}")
add_custom_command(OUTPUT "${x86_dir}/headers.stamp"
  COMMAND "${HIVE_MAKE}" --silent -f ../source/Makefile ARCH=x86_64 srcdir=../source
          ${x86_headers}
  COMMAND "${CMAKE_COMMAND}" -E touch headers.stamp
  DEPENDS "${HIVE_MUSL_SOURCE_DIR}/VERSION"
  WORKING_DIRECTORY "${x86_dir}"
  COMMENT "Generating musl's headers for x86-64" VERBATIM)
add_custom_target(hive-musl-headers-x86_64 DEPENDS "${x86_dir}/headers.stamp")
