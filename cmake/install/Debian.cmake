# The settings with which CPack builds a .deb.

set(HIVE_PACKAGE_CONTACT "Unspecified <unspecified@example.invalid>"
    CACHE STRING "The Maintainer field of the .deb")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME ${HIVE_PACKAGE_NAME})
set(CPACK_PACKAGE_CONTACT "${HIVE_PACKAGE_CONTACT}")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "compiler that splits a C program into isolated domains")
set(CPACK_PACKAGE_DESCRIPTION
"Hive keeps one memory bug from costing every secret of a process. It is a
plugin for Clang, a scanner that checks the linked program, and a small
runtime. Protection keys enforce the isolation on x86-64, and memory tags on
AArch64.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/DebianPolicy.cmake")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)

set(llvm ${LLVM_VERSION_MAJOR})
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-${llvm} (>= 1:${LLVM_VERSION}~), lld-${llvm}")
# The x86-64 runtime is a static library, so dpkg-shlibdeps misses what it needs.
execute_process(COMMAND getconf GNU_LIBC_VERSION OUTPUT_VARIABLE glibc ERROR_QUIET)
if(x86_64 IN_LIST HIVE_ARCHITECTURES AND glibc MATCHES "[0-9]+\\.[0-9]+")
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libc6-dev (>= ${CMAKE_MATCH_0})")
endif()
# For source lines in reports, for --coverage on x86-64, and for hive-run.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "llvm-${llvm}, libclang-rt-${llvm}-dev, qemu-user, python3")
# All but CMake are for hive-vm.
set(suggested cmake gcc gcc-aarch64-linux-gnu libc6-dev-arm64-cross libssl-dev make
              qemu-system-x86 xz-utils)
list(JOIN suggested ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)

include(CPack)
