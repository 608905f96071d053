cmake_minimum_required(VERSION 3.25)
project(Hive VERSION 0.1.0 LANGUAGES C CXX)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(HiveTools)
include(HiveFetch)
include(HiveTarget)

foreach(part passes llvm-plugin binscan driver linker-scripts sysroot runtime examples bench test)
  if(EXISTS "${PROJECT_SOURCE_DIR}/${part}/CMakeLists.txt")
    add_subdirectory(${part})
  endif()
endforeach()
