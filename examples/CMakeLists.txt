include(Program.cmake)
hive_fetch(bearssl sqlite)

# Every build of SQLite gets the same options, so that they can be compared.
# A static program cannot load extensions; all else is SQLite's default.
set(sqlite_flags -DSQLITE_OMIT_LOAD_EXTENSION)
# The one option of hive-cc's that would otherwise change the plain code.
set(plain_flags_aarch64 -fno-pie)

# SQLite is slow to compile, so all that need it in the host share this copy.
foreach(arch IN LISTS HIVE_ARCHITECTURES)
  set(host_sqlite_${arch} "${CMAKE_CURRENT_BINARY_DIR}/${arch}/libsqlite3.a")
  hive_target_library(hive-host-sqlite${hive_suffix_${arch}} OUTPUT "${host_sqlite_${arch}}"
    ARCH ${arch} COMPILER clang SOURCES "${HIVE_SQLITE_SOURCE_DIR}/sqlite3.c"
    FLAGS ${sqlite_flags} ${plain_flags_${arch}})
endforeach()

add_subdirectory(sqlite-vault)
add_subdirectory(sqlite)
add_subdirectory(memcached)
add_subdirectory(nginx)
add_subdirectory(https)
