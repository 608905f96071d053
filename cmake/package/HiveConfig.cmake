# find_package(Hive) provides:
#
#   Hive::Hive                      link it to use <hive.h>
#   Hive::cc, Hive::run, Hive::scan the tools
#   hive_domain()                   places a target's sources in a domain
#
# The C compiler has to be hive-cc, unless HIVE_DISABLE asks for a build without protection.

if(CMAKE_VERSION VERSION_LESS 3.21)
  set(Hive_FOUND FALSE)
  set(Hive_NOT_FOUND_MESSAGE "Hive needs CMake 3.21.")
  return()
endif()
cmake_policy(VERSION 3.21...3.25)

option(HIVE_DISABLE "Ignore Hive's annotations: no protection, and any C compiler" OFF)

# With a merged /usr, this file may have been found through the link /lib.
file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}" _hive_package)
cmake_path(SET Hive_PREFIX NORMALIZE "${_hive_package}/../../..")
string(REGEX REPLACE "/$" "" Hive_PREFIX "${Hive_PREFIX}")
set(Hive_INCLUDE_DIR "${Hive_PREFIX}/lib/hive/include")
set(Hive_TOOLCHAIN_FILE "${_hive_package}/HiveToolchain.cmake")
unset(_hive_package)

# The compiler is asked, since it may be a wrapper with another name.
if(CMAKE_C_COMPILER_LOADED AND NOT HIVE_DISABLE)
  include(CheckCSourceCompiles)
  check_c_source_compiles("
    #if !__has_attribute(hive_entry)
    #error not hive-cc
    #endif
    int main(void) { return 0; }" HIVE_COMPILER_PROTECTS)
  if(NOT HIVE_COMPILER_PROTECTS)
    unset(HIVE_COMPILER_PROTECTS CACHE)
    set(Hive_FOUND FALSE)
    string(CONCAT Hive_NOT_FOUND_MESSAGE
           "${CMAKE_C_COMPILER} is not hive-cc. Configure a new build folder with --toolchain "
           "\"${Hive_TOOLCHAIN_FILE}\", or set HIVE_DISABLE=ON to build without protection.")
    return()
  endif()
endif()

if(NOT TARGET Hive::Hive)
  foreach(_hive_tool cc run scan)
    add_executable(Hive::${_hive_tool} IMPORTED)
    set_target_properties(Hive::${_hive_tool} PROPERTIES
                          IMPORTED_LOCATION "${Hive_PREFIX}/bin/hive-${_hive_tool}")
  endforeach()

  # hive-cc needs no include path, but editors and other compilers do.
  add_library(Hive::Hive INTERFACE IMPORTED)
  target_include_directories(Hive::Hive INTERFACE "${Hive_INCLUDE_DIR}")
  if(HIVE_DISABLE)
    target_compile_definitions(Hive::Hive INTERFACE HIVE_DISABLE)
  endif()
endif()

# hive_domain(<target> <domain> [ENTRIES <glob>...] [BOUNDARY <header>] [SOURCES <file>...])
#
# Places the C sources of <target>, or only SOURCES, in <domain>. The functions that match
# ENTRIES become its entries. BOUNDARY is a header of annotations, which is read before
# each of those sources.
function(hive_domain target domain)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" BOUNDARY "ENTRIES;SOURCES")
  if(NOT TARGET "${target}")
    message(FATAL_ERROR "hive_domain: '${target}' is not a target.")
  elseif(NOT domain MATCHES "^[A-Za-z0-9_]+$" OR domain MATCHES "^(ENTRIES|BOUNDARY|SOURCES)$")
    message(FATAL_ERROR "hive_domain: '${domain}' is not the name of a domain.")
  elseif(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "hive_domain: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  elseif(DEFINED arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "hive_domain: no value after ${arg_KEYWORDS_MISSING_VALUES}")
  endif()

  set(options "")
  if(NOT HIVE_DISABLE)
    list(TRANSFORM arg_ENTRIES PREPEND -fhive-entry=)
    set(options -fhive-domain=${domain} ${arg_ENTRIES})
  endif()
  if(DEFINED arg_BOUNDARY)
    cmake_path(ABSOLUTE_PATH arg_BOUNDARY NORMALIZE)
    list(APPEND options "--include=${arg_BOUNDARY}")
  endif()
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES Hive::Hive)

  if(NOT DEFINED arg_SOURCES)
    # hive-cc places assembly too and refuses C++, so nothing is left out silently.
    target_compile_options(${target} PRIVATE ${options})
    return()
  endif()

  # A misspelt name would leave the file that was meant in the host.
  get_target_property(target_dir ${target} SOURCE_DIR)
  get_target_property(listed ${target} SOURCES)
  set(sources "")
  foreach(source IN LISTS listed)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${target_dir}" NORMALIZE)
    list(APPEND sources "${source}")
  endforeach()
  # A source's properties hold for every target in the folder, hence the condition.
  list(TRANSFORM options REPLACE ">" "$<ANGLE-R>")
  list(TRANSFORM options PREPEND "$<$<STREQUAL:$<TARGET_PROPERTY:NAME>,${target}>:")
  list(TRANSFORM options APPEND ">")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    if(NOT source IN_LIST sources)
      message(FATAL_ERROR "hive_domain: ${source} is not a source of '${target}'.")
    endif()
    set_property(SOURCE "${source}" TARGET_DIRECTORY ${target}
                 APPEND PROPERTY COMPILE_OPTIONS ${options})
  endforeach()
endfunction()
