# Of all this, the default build has only what test/bench runs: count.so, instances,
# realm and walks.

add_library(hive-trace-plugin MODULE EXCLUDE_FROM_ALL aarch64/trace.c)
set_target_properties(hive-trace-plugin PROPERTIES OUTPUT_NAME trace PREFIX "")
target_compile_options(hive-trace-plugin PRIVATE ${HIVE_WARNINGS})

add_library(hive-count-plugin MODULE aarch64/count.c)
set_target_properties(hive-count-plugin PROPERTIES OUTPUT_NAME count PREFIX "")
target_compile_options(hive-count-plugin PRIVATE ${HIVE_WARNINGS})

hive_target_objects(entry RESULT objects COMPILER hive-cc SOURCES aarch64/entry.c)
hive_example_program(entry OBJECTS ${objects} EXCLUDE_FROM_ALL)

file(GENERATE OUTPUT llvm-dir CONTENT "${LLVM_TOOLS_BINARY_DIR}\n")
hive_fetch(bearssl sqlite)
file(GENERATE OUTPUT bearssl-dir CONTENT "${HIVE_BEARSSL_SOURCE_DIR}\n")
file(GENERATE OUTPUT sqlite-dir CONTENT "${HIVE_SQLITE_SOURCE_DIR}\n")

add_custom_target(hive-bench)
add_dependencies(hive-bench hive-scan hive-trace-plugin hive-entry
  hive-speedtest1-plain hive-speedtest1-default hive-speedtest1-bfxil hive-count-plugin)

hive_target_objects(bench-realm RESULT objects COMPILER hive-cc SOURCES cca/realm.c
  FLAGS -std=gnu11 -D_GNU_SOURCE "-I${PROJECT_SOURCE_DIR}")
hive_example_program(realm OBJECTS ${objects})

file(GLOB monitor_core CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/monitor/core/*.c")
add_executable(hive-walks cca/tables.c cca/walks.c ${monitor_core}
  ../utils/fake-machine/machine.c ../utils/fake-machine/mmu.c)
set_target_properties(hive-walks PROPERTIES
  OUTPUT_NAME walks RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_include_directories(hive-walks PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_options(hive-walks PRIVATE ${HIVE_WARNINGS} -fno-strict-aliasing)
add_dependencies(hive-bench hive-realm hive-vm hive-walks)

set(meter_aarch64 instances/count_meter.c)
set(meter_x86_64 instances/clock_meter.c instances/system_calls.c
                 x86_64/peer.c x86_64/rival.c x86_64/timer.c x86_64/turn.c)
foreach(arch IN LISTS HIVE_ARCHITECTURES)
  set(suffix ${hive_suffix_${arch}})
  set(options COMPILER hive-cc ARCH ${arch} FLAGS -std=gnu11 -D_GNU_SOURCE -falign-functions=64)
  hive_target_objects(bench-instances${suffix} RESULT objects
    SOURCES instances/calls.c instances/collections.c instances/main.c instances/memory.c
            instances/queries.c instances/small.c ${meter_${arch}} ${options})
  hive_target_objects(bench-collections${suffix} RESULT collections SOURCES instances/collections.c
    ${options} -DIN_DOMAIN -fhive-domain=client,instances -fhive-entry=private_*)
  hive_example_program(instances ARCH ${arch} OBJECTS ${objects} ${collections})
  add_dependencies(hive-bench hive-instances${suffix} hive-memcached-no-sandbox${suffix}
    hive-memcached-plain${suffix} hive-vault-server${suffix} hive-vault-server-plain${suffix})
endforeach()

if(NOT "x86_64" IN_LIST HIVE_ARCHITECTURES)
  return()
endif()

# Without builtins, each call in a kernel reaches a libc.
set(flags -std=gnu11 -D_GNU_SOURCE -fno-builtin -falign-functions=64)
set(shared x86_64/host_kernels.c x86_64/turn.c)

hive_target_objects(bench-timer RESULT objects COMPILER hive-cc ARCH x86_64 FLAGS ${flags}
  SOURCES ${shared} x86_64/gates.c x86_64/heap.c x86_64/kernels.c x86_64/main.c x86_64/peer.c
          x86_64/rival.c x86_64/strings.c x86_64/timer.c)
hive_target_objects(bench-domain RESULT kernels COMPILER hive-cc ARCH x86_64
  SOURCES x86_64/kernels.c FLAGS ${flags} -DIN_DOMAIN -fhive-domain=kernels -fhive-entry=private_*)
hive_example_program(timer ARCH x86_64 OBJECTS ${objects} ${kernels} EXCLUDE_FROM_ALL)

hive_target_objects(bench-rewinds RESULT objects COMPILER hive-cc ARCH x86_64 FLAGS ${flags}
  SOURCES recovery/rewinds.c x86_64/peer.c x86_64/rival.c x86_64/timer.c x86_64/turn.c)
hive_example_program(rewinds ARCH x86_64 OBJECTS ${objects} EXCLUDE_FROM_ALL)

hive_target_objects(bench-peer RESULT objects COMPILER clang ARCH x86_64 FLAGS ${flags}
  SOURCES ${shared} x86_64/peer_main.c)
add_custom_command(OUTPUT x86_64/peer
  COMMAND "${HIVE_CLANG}" -fuse-ld=lld ${objects} -o x86_64/peer
  DEPENDS ${objects} COMMENT "Linking x86_64/peer" VERBATIM)

set(rival "${CMAKE_CURRENT_SOURCE_DIR}/x86_64/wasm2c")
add_custom_command(OUTPUT x86_64/speedtest1-wasm2c
  COMMAND "${rival}/build.sh" "${HIVE_CLANG}" "${HIVE_SQLITE_SOURCE_DIR}" x86_64/speedtest1-wasm2c
  DEPENDS "${rival}/build.sh" "${rival}/wasi.c" "${HIVE_SQLITE_SOURCE_DIR}/sqlite3.c"
  COMMENT "Building speedtest1 through wasm2c" VERBATIM)

add_custom_target(hive-bench-x86_64 DEPENDS x86_64/peer x86_64/speedtest1-wasm2c)
add_dependencies(hive-bench-x86_64 hive-timer-x86_64 hive-rewinds-x86_64
  hive-speedtest1-x86_64 hive-speedtest1-plain-x86_64
  hive-speedtest1-untyped-x86_64 hive-speedtest1-host-integrity-x86_64
  hive-memcached-x86_64 hive-nginx-x86_64 hive-nginx-plain-x86_64
  hive-https-nginx-x86_64 hive-https-nginx-plain-x86_64 hive-https-nginx-provider-plain-x86_64)
add_dependencies(hive-bench hive-bench-x86_64)
