# hive_fetch(<name>...) sets HIVE_<NAME>_SOURCE_DIR for packages listed in
# HivePackages.cmake. A folder that the user gave in that variable is used as it
# is. Otherwise the tarball comes from the machine's Debian mirror, through an
# apt state of our own that needs no root and changes nothing on the machine.
#
# The folders are shared between builds, so nothing may write to them.

include_guard(GLOBAL)

if(IS_ABSOLUTE "$ENV{XDG_CACHE_HOME}")
  set(default_cache "$ENV{XDG_CACHE_HOME}/hive")
elseif(IS_ABSOLUTE "$ENV{HOME}")
  set(default_cache "$ENV{HOME}/.cache/hive")
else()
  set(default_cache "${PROJECT_BINARY_DIR}/cache")
endif()
set(HIVE_CACHE_DIR "${default_cache}" CACHE PATH "Where third-party sources are kept")
set(HIVE_DEBIAN_MIRROR "" CACHE STRING "Mirror to fetch sources from (default: apt's)")
set(HIVE_DEBIAN_SUITE trixie CACHE STRING "Debian suite to fetch sources from")

function(hive_package name)
  set_property(GLOBAL PROPERTY "hive_package_${name}" ${ARGN})
endfunction()

# Gives a package's name in Debian, its tarball and its hash, as a JSON array.
function(hive_package_pin name result)
  get_property(description GLOBAL PROPERTY "hive_package_${name}")
  cmake_parse_arguments(pkg "" "PACKAGE;FILE;SHA256" "" ${description})
  set(${result} "[\"${pkg_PACKAGE}\", \"${pkg_FILE}\", \"${pkg_SHA256}\"]" PARENT_SCOPE)
endfunction()

# Runs a command in `dir`, and leaves its output in `step_output`, or shows it if
# the command fails. `fetch_advice` comes from hive_fetch_one.
function(hive_fetch_step what dir)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${dir}"
                  RESULT_VARIABLE status OUTPUT_VARIABLE log ERROR_VARIABLE log)
  if(NOT status EQUAL 0)
    message(NOTICE "${log}")
    message(FATAL_ERROR "Could not ${what} (${status}). ${fetch_advice}")
  endif()
  set(step_output "${log}" PARENT_SCOPE)
endfunction()

function(hive_debian_mirror result)
  set(mirror "${HIVE_DEBIAN_MIRROR}")
  if(NOT mirror)
    execute_process(
      COMMAND apt-get indextargets --format "$(REPO_URI)" "Origin: Debian" "Label: Debian"
      OUTPUT_VARIABLE mirrors ERROR_QUIET)
    string(REGEX MATCH "^[^\n]+" mirror "${mirrors}")
  endif()
  if(NOT mirror)
    message(FATAL_ERROR "apt knows no Debian mirror: run `apt-get update` or set "
                        "HIVE_DEBIAN_MIRROR. ${fetch_advice}")
  endif()
  set(${result} "${mirror}" PARENT_SCOPE)
endfunction()

# Downloads `file` of a source package into `dir`.
function(hive_download package file dir)
  hive_debian_mirror(mirror)
  set(state "${HIVE_CACHE_DIR}/apt")
  file(MAKE_DIRECTORY "${state}/lists/partial" "${state}/cache")
  # The pinned hash vouches for the tarball, so the machine need not have the
  # suite's signing key.
  file(WRITE "${state}/sources.list"
       "deb-src [trusted=yes] ${mirror} ${HIVE_DEBIAN_SUITE} main\n")
  set(options -q -oAcquire::Retries=3
      "-oDir::Etc::SourceList=${state}/sources.list" -oDir::Etc::SourceParts=-
      "-oDir::State::Lists=${state}/lists" "-oDir::Cache=${state}/cache")

  get_property(updated GLOBAL PROPERTY hive_apt_updated)
  if(NOT updated)
    hive_fetch_step("read the index of ${mirror}" "${state}" apt-get ${options} update)
    set_property(GLOBAL PROPERTY hive_apt_updated TRUE)
  endif()

  # Around a point release a suite lists two versions, and apt would choose the later.
  hive_fetch_step("find ${package} in Debian ${HIVE_DEBIAN_SUITE}" "${dir}"
                  apt-cache ${options} showsrc --only-source "${package}")
  string(FIND "${step_output}" " ${file}\n" end)
  string(SUBSTRING "${step_output}" 0 ${end} index)
  set(version "")
  if(index MATCHES ".*\nVersion: ([^\n]+)")
    set(version "=${CMAKE_MATCH_1}")
  endif()

  # Left to itself apt also wants Debian's own files, which leave a mirror as
  # soon as there is a newer revision.
  hive_fetch_step("find ${package} in Debian ${HIVE_DEBIAN_SUITE}" "${dir}"
                  apt-get ${options} source --print-uris --only-source "${package}${version}")
  string(REGEX REPLACE "[.+]" "[\\0]" pattern "${file}")
  if(NOT step_output MATCHES "'([^'\n]+)' ${pattern} ")
    message(FATAL_ERROR "Debian ${HIVE_DEBIAN_SUITE} does not have ${file}: put a copy in "
                        "${HIVE_CACHE_DIR}/downloads. ${fetch_advice}")
  endif()
  hive_fetch_step("download ${file}" "${dir}" /usr/lib/apt/apt-helper -oAcquire::Retries=3
                  download-file "${CMAKE_MATCH_1}" "${dir}/${file}")
endfunction()

# Fills `dir` for the package described by the caller's pkg_* variables. It
# appears by a rename, so an interrupted run leaves nothing that looks finished.
function(hive_populate dir)
  set(scratch "${HIVE_CACHE_DIR}/scratch")
  file(REMOVE_RECURSE "${scratch}")
  file(MAKE_DIRECTORY "${scratch}/source" "${HIVE_CACHE_DIR}/downloads"
                      "${HIVE_CACHE_DIR}/sources")

  set(tarball "${HIVE_CACHE_DIR}/downloads/${pkg_FILE}")
  if(NOT EXISTS "${tarball}")
    message(STATUS "Downloading ${pkg_FILE}")
    hive_download("${pkg_PACKAGE}" "${pkg_FILE}" "${scratch}")
    file(RENAME "${scratch}/${pkg_FILE}" "${tarball}")
  endif()
  file(SHA256 "${tarball}" hash)
  if(NOT hash STREQUAL pkg_SHA256)
    message(FATAL_ERROR "${tarball} has the SHA-256 ${hash}, not ${pkg_SHA256}. "
                        "Delete it to download it again.")
  endif()

  message(STATUS "Unpacking ${pkg_FILE}")
  set(members ${pkg_SUBDIR} ${pkg_NOTICE})
  list(TRANSFORM members PREPEND "*/")
  hive_fetch_step("unpack ${tarball}" "${scratch}/source"
                  tar --extract --no-same-owner "--file=${tarball}" --strip-components=1
                      --wildcards --no-wildcards-match-slash ${members})
  if(pkg_SUBDIR)
    file(RENAME "${scratch}/source" "${scratch}/tree")
    file(RENAME "${scratch}/tree/${pkg_SUBDIR}" "${scratch}/source")
    if(pkg_NOTICE)
      file(COPY "${scratch}/tree/${pkg_NOTICE}" DESTINATION "${scratch}/source")
    endif()
  endif()
  foreach(patch IN LISTS pkg_PATCHES)
    hive_fetch_step("apply ${patch}" "${scratch}/source" patch -p1 --batch "--input=${patch}")
  endforeach()
  if(pkg_PREPARE)
    cmake_language(CALL ${pkg_PREPARE} "${scratch}/source")
  endif()
  file(RENAME "${scratch}/source" "${dir}")
  file(REMOVE_RECURSE "${scratch}")
endfunction()

function(hive_fetch_one name variable)
  get_property(description GLOBAL PROPERTY "hive_package_${name}")
  if(NOT description)
    message(FATAL_ERROR "cmake/HivePackages.cmake has no package named '${name}'.")
  endif()
  cmake_parse_arguments(pkg "" "PACKAGE;FILE;SHA256;EXPECT;SUBDIR;NOTICE;PREPARE" PATCHES
                        ${description})
  list(TRANSFORM pkg_PATCHES PREPEND "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/patches/")
  set(fetch_advice "To use your own copy, set ${variable} to the folder with ${pkg_EXPECT}.")

  set(${variable} "" CACHE PATH "Folder that holds ${pkg_EXPECT} (default: fetch it)")
  set(dir "$CACHE{${variable}}")
  if(NOT dir)
    foreach(patch IN LISTS pkg_PATCHES)
      file(SHA256 "${patch}" hash)
      list(APPEND description ${hash})
    endforeach()
    string(SHA256 key "${description}")
    string(SUBSTRING "${key}" 0 12 key)
    set(dir "${HIVE_CACHE_DIR}/sources/${name}-${key}")
    if(NOT EXISTS "${dir}")
      file(LOCK "${HIVE_CACHE_DIR}" DIRECTORY GUARD FUNCTION)
      # Another build may have fetched it while we waited for the lock.
      if(NOT EXISTS "${dir}")
        hive_populate("${dir}")
      endif()
    endif()
  endif()
  if(NOT EXISTS "${dir}/${pkg_EXPECT}")
    message(FATAL_ERROR "${variable} is ${dir}, which has no ${pkg_EXPECT}.")
  endif()
  # Configure again if the cache is emptied or a patch changes.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
               "${dir}/${pkg_EXPECT}" ${pkg_PATCHES})
  set(${variable} "${dir}" PARENT_SCOPE)
endfunction()

function(hive_fetch)
  foreach(name IN LISTS ARGN)
    string(TOUPPER "HIVE_${name}_SOURCE_DIR" variable)
    hive_fetch_one(${name} ${variable})
    set(${variable} "${${variable}}" PARENT_SCOPE)
  endforeach()
endfunction()

include(HivePackages)
