cmake_minimum_required(VERSION 3.21)
project(User C)

set(WANTED 0.1 CACHE STRING "")
set(PLACED vault.c CACHE STRING "")
find_package(Hive ${WANTED} REQUIRED)

add_library(vault STATIC vault.c)
hive_domain(vault vault ENTRIES vault_address BOUNDARY boundary.h)
add_executable(whole-target main.c)
target_link_libraries(whole-target vault)

add_executable(one-source main.c vault.c)
hive_domain(one-source vault ENTRIES vault_len* vault_address SOURCES ${PLACED})

# The same file, which another target places.
add_executable(unplaced main.c vault.c)

enable_testing()
add_test(NAME runs COMMAND unplaced)
if(NOT HIVE_DISABLE)
  add_test(NAME scans COMMAND Hive::scan $<TARGET_FILE:whole-target>)
endif()
