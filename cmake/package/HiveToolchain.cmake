# A toolchain file that builds a project with hive-cc:
#
#   cmake -B build --toolchain PREFIX/lib/cmake/Hive/HiveToolchain.cmake [-DHIVE_ARCH=aarch64]
#
# HIVE_ARCH is aarch64 or x86_64, and this machine's by default.

get_filename_component(_hive_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." REALPATH)

set(HIVE_ARCH "${CMAKE_HOST_SYSTEM_PROCESSOR}" CACHE STRING "The architecture to build for")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES HIVE_ARCH)
if(NOT HIVE_ARCH MATCHES "^(aarch64|x86_64)$")
  message(FATAL_ERROR "HIVE_ARCH is '${HIVE_ARCH}'; expected aarch64 or x86_64.")
elseif(NOT EXISTS "${_hive_prefix}/lib/hive/${HIVE_ARCH}")
  message(FATAL_ERROR "The Hive in ${_hive_prefix} was built without ${HIVE_ARCH}.")
endif()

set(CMAKE_C_COMPILER "${_hive_prefix}/bin/hive-cc")
set(CMAKE_CXX_COMPILER "${_hive_prefix}/bin/hive-c++")
set(CMAKE_ASM_COMPILER "${_hive_prefix}/bin/hive-cc")
set(Hive_DIR "${CMAKE_CURRENT_LIST_DIR}" CACHE PATH "The folder with HiveConfig.cmake")

# Even on an AArch64 machine this is a cross build: the system's libraries are for glibc.
if(HIVE_ARCH STREQUAL "aarch64")
  set(CMAKE_SYSTEM_NAME Linux)
  set(CMAKE_SYSTEM_PROCESSOR aarch64)
  set(CMAKE_C_COMPILER_TARGET aarch64-linux-musl)
  set(CMAKE_CXX_COMPILER_TARGET aarch64-linux-musl)
  set(CMAKE_ASM_COMPILER_TARGET aarch64-linux-musl)
  set(CMAKE_CROSSCOMPILING_EMULATOR "${_hive_prefix}/bin/hive-run")
  list(APPEND CMAKE_FIND_ROOT_PATH "${_hive_prefix}/lib/hive/aarch64/sysroot")
  set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
  set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
  set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
  set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
endif()
unset(_hive_prefix)
