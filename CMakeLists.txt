cmake_minimum_required(VERSION 3.25)
project(Hive VERSION 0.1.0 LANGUAGES C CXX)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(HiveTools)
include(HiveFetch)
include(HiveTarget)

foreach(part passes llvm-plugin binscan driver linker-scripts sysroot runtime examples bench test)
  add_subdirectory(${part})
endforeach()

# Everything that hive-cc needs to build a program whose host is not masked.
add_custom_target(hive-toolchain)
add_dependencies(hive-toolchain hive-cc hive-run hive-scan hive-clang hive-sysroot
                 hive-trusted hive-host hive-domain-tuned hive-domain-bfxil)
if("x86_64" IN_LIST HIVE_ARCHITECTURES)
  add_dependencies(hive-toolchain hive-trusted-x86_64 hive-host-x86_64 hive-host-static-x86_64
                   hive-domain-x86_64)
endif()
