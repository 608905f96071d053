# SQLite and its benchmark, speedtest1, unchanged and together in one domain.
# main is the only entry. The tests and bench/ compare it with the plain build.

set(speedtest1 "${HIVE_SQLITE_SOURCE_DIR}/speedtest1.c")
set(sources "${speedtest1}" "${HIVE_SQLITE_SOURCE_DIR}/sqlite3.c")

hive_target_objects(speedtest1-plain RESULT objects COMPILER clang
  SOURCES "${speedtest1}" FLAGS ${plain_sqlite_flags})
hive_example_program(speedtest1-plain
  OBJECTS ${objects} "${host_sqlite}" DEPENDS hive-host-sqlite)

hive_target_objects(speedtest1-default RESULT objects COMPILER hive-cc
  SOURCES ${sources} FLAGS ${sqlite_flags} -fhive-domain=db)
hive_example_program(speedtest1-default OBJECTS ${objects})

hive_target_objects(speedtest1-bfxil RESULT objects COMPILER hive-cc
  SOURCES ${sources} FLAGS ${sqlite_flags} -fhive-domain=db -fhive-masks=bfxil)
hive_example_program(speedtest1-bfxil OBJECTS ${objects} EXCLUDE_FROM_ALL)
