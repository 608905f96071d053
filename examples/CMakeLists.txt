include(Program.cmake)
hive_fetch(bearssl sqlite)

# Every build of SQLite gets the same options, so that they can be compared.
set(sqlite_flags -DSQLITE_THREADSAFE=0 -DSQLITE_OMIT_LOAD_EXTENSION)
# The one option of hive-cc's that would otherwise change the plain code.
set(plain_sqlite_flags ${sqlite_flags} -fno-pie)

# SQLite is slow to compile, so all that need it in the host share this copy.
set(host_sqlite "${CMAKE_CURRENT_BINARY_DIR}/libsqlite3.a")
hive_target_library(hive-host-sqlite OUTPUT "${host_sqlite}" COMPILER clang
  SOURCES "${HIVE_SQLITE_SOURCE_DIR}/sqlite3.c" FLAGS ${plain_sqlite_flags})

add_subdirectory(sqlite-vault)
add_subdirectory(sqlite-domain)
