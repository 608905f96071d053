# Memcached and libevent are host code, so stock Clang compiles them, once for all the
# programs that can share them.

hive_fetch(libevent memcached memcached_no_sandbox memcached_patched)
set(libevent "${HIVE_LIBEVENT_SOURCE_DIR}")
set(upstream "${HIVE_MEMCACHED_SOURCE_DIR}")
set(no_sandbox "${HIVE_MEMCACHED_NO_SANDBOX_SOURCE_DIR}")
set(patched "${HIVE_MEMCACHED_PATCHED_SOURCE_DIR}")

set(libevent_sources epoll.c event.c evmap.c evutil.c evutil_rand.c evutil_time.c log.c signal.c
                     strlcpy.c)
list(TRANSFORM libevent_sources PREPEND "${libevent}/")

# The planted over-read changes proto_text.c, so that is listed apart.
set(common assoc.c authfile.c base64.c bipbuffer.c cache.c crawler.c daemon.c hash.c items.c
           itoa_ljust.c jenkins_hash.c logger.c memcached.c murmur3_hash.c proto_bin.c restart.c
           slab_automove.c slabs.c slabs_mover.c stats_prefix.c thread.c util.c)
list(TRANSFORM common PREPEND "${upstream}/" OUTPUT_VARIABLE upstream_sources)
list(TRANSFORM common PREPEND "${patched}/" OUTPUT_VARIABLE patched_sources)
set(own_sources client.c seal.c value.c)
list(TRANSFORM own_sources PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")

set(configured -DHAVE_CONFIG_H "-I${CMAKE_CURRENT_SOURCE_DIR}/config" "-isystem${libevent}/include")
set(with_clients "-I${CMAKE_CURRENT_SOURCE_DIR}" "-isystem${patched}")
set(own_flags -g -DNDEBUG ${configured} ${with_clients})

# Links the patched Memcached for the caller's `arch`, with LIBRARIES of those below.
function(hive_memcached_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "OBJECTS;LIBRARIES")
  list(APPEND arg_LIBRARIES memcached event)
  list(TRANSFORM arg_LIBRARIES REPLACE .+ "${dir}/lib\\0.a" OUTPUT_VARIABLE archives)
  list(TRANSFORM arg_LIBRARIES REPLACE .+ "hive-lib\\0${suffix}" OUTPUT_VARIABLE targets)
  hive_example_program(${name} ${arg_UNPARSED_ARGUMENTS} ARCH ${arch}
    OBJECTS ${arg_OBJECTS} ${archives} DEPENDS ${targets})
endfunction()

foreach(arch IN LISTS HIVE_ARCHITECTURES)
  set(suffix ${hive_suffix_${arch}})
  set(dir "${CMAKE_CURRENT_BINARY_DIR}/${arch}")
  set(host ARCH ${arch} COMPILER clang FLAGS -DNDEBUG ${configured} ${plain_flags_${arch}})
  set(protected ARCH ${arch} COMPILER hive-cc FLAGS ${own_flags})
  set(disabled ${host} ${with_clients} -DHIVE_DISABLE "-I${PROJECT_SOURCE_DIR}/runtime/include")

  hive_target_library(hive-libevent${suffix} OUTPUT "${dir}/libevent.a"
    SOURCES ${libevent_sources} ${host} "-I${libevent}/compat")
  hive_target_library(hive-libmemcached${suffix} OUTPUT "${dir}/libmemcached.a"
    SOURCES ${patched_sources} ${host} ${with_clients})
  hive_target_library(hive-libclients${suffix} OUTPUT "${dir}/libclients.a"
    SOURCES ${own_sources} ${protected})
  hive_target_library(hive-libclients-plain${suffix} OUTPUT "${dir}/libclients-plain.a"
    SOURCES ${own_sources} ${disabled})
  hive_target_library(hive-libparser${suffix} OUTPUT "${dir}/libparser.a"
    SOURCES parser.c ${protected})
  hive_target_library(hive-libtext${suffix} OUTPUT "${dir}/libtext.a"
    SOURCES "${patched}/proto_text.c" ${host} ${with_clients})
  hive_target_library(hive-libpeek${suffix} OUTPUT "${dir}/libpeek.a"
    SOURCES "${patched}/proto_text.c" ${host} ${with_clients} -DPLANT_OVERREAD)

  hive_memcached_program(memcached LIBRARIES text parser clients)

  hive_target_objects(memcached-overread${suffix} RESULT objects SOURCES overread.c ${protected})
  hive_memcached_program(memcached-overread OBJECTS ${objects} LIBRARIES peek parser clients)
  hive_target_objects(memcached-overread-plain${suffix} RESULT objects
    SOURCES overread.c parser.c ${disabled})
  hive_memcached_program(memcached-overread-plain OBJECTS ${objects} LIBRARIES peek clients-plain)

  hive_target_objects(memcached-overflow${suffix} RESULT objects
    SOURCES parser.c ${protected} -DPLANT_OVERFLOW)
  hive_memcached_program(memcached-overflow OBJECTS ${objects} LIBRARIES text clients)
  hive_target_objects(memcached-overflow-plain${suffix} RESULT objects
    SOURCES parser.c ${disabled} -DPLANT_OVERFLOW)
  hive_memcached_program(memcached-overflow-plain OBJECTS ${objects} LIBRARIES text clients-plain)

  # For bench/: with instances, and Memcached's own parsing.
  hive_target_objects(memcached-no-sandbox${suffix} RESULT objects
    SOURCES "${no_sandbox}/proto_bin.c" "${no_sandbox}/proto_text.c" ${host} ${with_clients})
  hive_memcached_program(memcached-no-sandbox EXCLUDE_FROM_ALL OBJECTS ${objects} LIBRARIES clients)

  # For bench/: Memcached as it comes.
  hive_target_objects(memcached-plain${suffix} RESULT objects
    SOURCES ${upstream_sources} "${upstream}/proto_text.c" ${host})
  hive_example_program(memcached-plain ARCH ${arch} OBJECTS ${objects} "${dir}/libevent.a"
    DEPENDS hive-libevent${suffix} EXCLUDE_FROM_ALL)

  # For Memcached's own tests, which need its assertions and debugging commands.
  hive_write_arguments(${arch}/debug.rsp -DMEMCACHED_DEBUG ${configured} ${with_clients}
    ${patched_sources} "${patched}/proto_text.c" ${own_sources}
    "${CMAKE_CURRENT_SOURCE_DIR}/parser.c" "${dir}/libevent.a")
endforeach()

# The rest of what those tests need.
set(testapp testapp.c cache.c crc32c.c jenkins_hash.c murmur3_hash.c stats_prefix.c util.c)
list(TRANSFORM testapp PREPEND "${upstream}/")
hive_write_arguments(testapp.rsp ${configured} ${testapp})
hive_write_arguments(timedrun.rsp "${upstream}/timedrun.c")
file(CREATE_LINK "${upstream}" "${CMAKE_CURRENT_BINARY_DIR}/upstream" SYMBOLIC)
