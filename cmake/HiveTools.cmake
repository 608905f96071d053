# Finds LLVM 22, and sets up the code that runs on the build machine.

find_program(HIVE_LLVM_CONFIG NAMES llvm-config-22 llvm-config)
if(HIVE_LLVM_CONFIG)
  execute_process(COMMAND "${HIVE_LLVM_CONFIG}" --cmakedir
                  OUTPUT_VARIABLE llvm_hint OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
find_package(LLVM 22.1 REQUIRED CONFIG HINTS "${llvm_hint}")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# The tools spend their time inside libLLVM, so more would only slow the build.
set(CMAKE_CXX_FLAGS_RELEASE -O1)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
option(HIVE_WERROR "Treat warnings in Hive's own code as errors" OFF)

# The tools find everything else relative to themselves.
set(HIVE_BIN_DIR "${PROJECT_BINARY_DIR}/bin")
set(HIVE_LIB_DIR "${PROJECT_BINARY_DIR}/lib/hive")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${HIVE_BIN_DIR}")

# A build's programs are the ones that get installed, so they need no new run path.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
file(REAL_PATH "${LLVM_LIBRARY_DIR}/libLLVM.so" llvm_library)
cmake_path(GET llvm_library PARENT_PATH llvm_library_dir)
if(NOT llvm_library_dir IN_LIST CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES)
  list(APPEND CMAKE_INSTALL_RPATH "${llvm_library_dir}")
endif()

option(HIVE_KEEP_PATHS "Leave this build's paths in assertions and debug information" OFF)
# Lists the flags that take the paths of this build out of what is compiled.
function(hive_path_flags result)
  set(flags "")
  if(NOT HIVE_KEEP_PATHS)
    # Of the maps that apply to a path, the last one wins.
    set(flags "-ffile-prefix-map=${PROJECT_SOURCE_DIR}=hive"
              "-ffile-prefix-map=${PROJECT_BINARY_DIR}=build")
    foreach(name musl builtins profile)
      string(TOUPPER "HIVE_${name}_SOURCE_DIR" dir)
      if(${dir})
        list(APPEND flags "-ffile-prefix-map=${${dir}}=${name}")
      endif()
    endforeach()
  endif()
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()
hive_path_flags(path_flags)
add_compile_options(${path_flags})

set(HIVE_WARNINGS -Wall -Wextra -Wno-unused-parameter)
if(HIVE_WERROR)
  list(APPEND HIVE_WARNINGS -Werror)
endif()

# Compiles against LLVM. Executables also link the LLVM target.
add_library(hive-llvm-headers INTERFACE)
separate_arguments(llvm_definitions NATIVE_COMMAND "${LLVM_DEFINITIONS}")
target_include_directories(hive-llvm-headers SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_include_directories(hive-llvm-headers INTERFACE "${PROJECT_SOURCE_DIR}")
target_compile_options(hive-llvm-headers INTERFACE
  ${llvm_definitions} ${HIVE_WARNINGS} -fno-exceptions
  $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>)
