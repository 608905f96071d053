# sqlite3.c in a domain. Each host is compiled once, by stock Clang, and linked both with
# that and with the plain library.

set(sqlite "${HIVE_SQLITE_SOURCE_DIR}")
set(boundary -include "${CMAKE_CURRENT_SOURCE_DIR}/boundary.h" "-I${sqlite}")

foreach(arch IN LISTS HIVE_ARCHITECTURES)
  set(suffix ${hive_suffix_${arch}})
  set(library_${arch} "${CMAKE_CURRENT_BINARY_DIR}/${arch}/libsqlite3.a")
  hive_target_library(hive-domain-sqlite${suffix} OUTPUT "${library_${arch}}" ARCH ${arch}
    COMPILER hive-cc SOURCES "${sqlite}/sqlite3.c" FLAGS ${sqlite_flags} ${boundary})

  foreach(host speedtest1 shell)
    set(host_library "${CMAKE_CURRENT_BINARY_DIR}/${arch}/lib${host}.a")
    hive_target_library(hive-lib${host}${suffix} OUTPUT "${host_library}" ARCH ${arch}
      COMPILER clang SOURCES "${sqlite}/${host}.c" FLAGS ${sqlite_flags} ${plain_flags_${arch}})
    hive_example_program(${host} ARCH ${arch} OBJECTS "${host_library}" "${library_${arch}}"
      DEPENDS hive-lib${host}${suffix} hive-domain-sqlite${suffix})
    hive_example_program(${host}-plain ARCH ${arch}
      OBJECTS "${host_library}" "${host_sqlite_${arch}}"
      DEPENDS hive-lib${host}${suffix} hive-host-sqlite${suffix})
  endforeach()
endforeach()

# For test/examples, whose own hosts need sqlite3.h.
file(GENERATE OUTPUT include.rsp CONTENT "\"-isystem${sqlite}\"\n")

# For bench/, which measures what protecting code pointers costs.
function(add_speedtest name option)
  set(options COMPILER hive-cc ARCH x86_64 FLAGS ${sqlite_flags} ${option})
  hive_target_objects(${name}-library RESULT library SOURCES "${sqlite}/sqlite3.c" ${options} ${boundary})
  hive_target_objects(${name} RESULT host SOURCES "${sqlite}/speedtest1.c" ${options})
  hive_example_program(${name} ARCH x86_64 OBJECTS ${host} ${library} EXCLUDE_FROM_ALL)
endfunction()

if("x86_64" IN_LIST HIVE_ARCHITECTURES)
  add_speedtest(speedtest1-untyped -fno-hive-typed-calls)
  add_speedtest(speedtest1-host-integrity -fhive-host-integrity)
endif()

# For bench/, which measures the masks: speedtest1 is in the domain too, so that no call
# crosses the boundary.
set(inside "${sqlite}/speedtest1.c" FLAGS ${sqlite_flags} -fhive-domain=sqlite)
hive_target_objects(speedtest1-default RESULT objects COMPILER hive-cc SOURCES ${inside})
hive_example_program(speedtest1-default OBJECTS ${objects} "${library_aarch64}"
  DEPENDS hive-domain-sqlite)

hive_target_objects(speedtest1-bfxil RESULT objects COMPILER hive-cc
  SOURCES "${sqlite}/sqlite3.c" ${inside} -fhive-masks=bfxil)
hive_example_program(speedtest1-bfxil OBJECTS ${objects} EXCLUDE_FROM_ALL)
