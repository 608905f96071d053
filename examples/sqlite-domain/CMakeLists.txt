# SQLite and its benchmark, speedtest1, unchanged and together in one domain.
# main is the only entry. The tests and bench/ compare it with the plain build.

set(speedtest1 "${HIVE_SQLITE_SOURCE_DIR}/speedtest1.c")
set(sources "${speedtest1}" "${HIVE_SQLITE_SOURCE_DIR}/sqlite3.c")

foreach(arch IN LISTS HIVE_ARCHITECTURES)
  set(suffix ${hive_suffix_${arch}})

  hive_target_objects(speedtest1-plain${suffix} RESULT objects ARCH ${arch} COMPILER clang
    SOURCES "${speedtest1}" FLAGS ${sqlite_flags} ${plain_flags_${arch}})
  hive_example_program(speedtest1-plain ARCH ${arch}
    OBJECTS ${objects} "${host_sqlite_${arch}}" DEPENDS hive-host-sqlite${suffix})

  hive_target_objects(speedtest1-default${suffix} RESULT objects ARCH ${arch} COMPILER hive-cc
    SOURCES ${sources} FLAGS ${sqlite_flags} -fhive-domain=db)
  hive_example_program(speedtest1-default ARCH ${arch} OBJECTS ${objects})
endforeach()

hive_target_objects(speedtest1-bfxil RESULT objects COMPILER hive-cc
  SOURCES ${sources} FLAGS ${sqlite_flags} -fhive-domain=db -fhive-masks=bfxil)
hive_example_program(speedtest1-bfxil OBJECTS ${objects} EXCLUDE_FROM_ALL)
