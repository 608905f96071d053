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
set(libraries_aarch64 hive-sysroot hive-trusted hive-host hive-domain-tuned hive-domain-bfxil
                      hive-domain-instances hive-domain-sandbox hive-survey-trusted hive-survey-host
                      hive-integrity)
set(libraries_x86_64 hive-trusted-x86_64 hive-host-x86_64 hive-host-static-x86_64
                     hive-domain-x86_64 hive-domain-instances-x86_64 hive-domain-sandbox-x86_64
                     hive-survey-trusted-x86_64 hive-survey-host-x86_64 hive-integrity-x86_64)
add_custom_target(hive-toolchain)
foreach(arch IN LISTS HIVE_ARCHITECTURES)
  add_custom_target(hive-toolchain-${arch})
  add_dependencies(hive-toolchain-${arch} hive-cc hive-run hive-scan hive-clang
                   ${libraries_${arch}})
  add_dependencies(hive-toolchain hive-toolchain-${arch})
endforeach()

include(cmake/install/Install.cmake)
include(cmake/install/Debian.cmake)
