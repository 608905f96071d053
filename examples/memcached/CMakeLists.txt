# Memcached and libevent are host code, so stock Clang compiles them, once for all the
# programs that can share them.

hive_fetch(libevent memcached memcached_patched)
set(libevent "${HIVE_LIBEVENT_SOURCE_DIR}")
set(upstream "${HIVE_MEMCACHED_SOURCE_DIR}")
set(patched "${HIVE_MEMCACHED_PATCHED_SOURCE_DIR}")

set(libevent_sources epoll.c event.c evmap.c evutil.c evutil_rand.c evutil_time.c log.c signal.c
                     strlcpy.c)
list(TRANSFORM libevent_sources PREPEND "${libevent}/")

# The planted bug changes proto_text.c, so that is listed apart.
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

# Writes a response file for the compiler.
function(hive_write_arguments file)
  list(JOIN ARGN "\"\n\"" arguments)
  file(GENERATE OUTPUT ${file} CONTENT "\"${arguments}\"\n")
endfunction()

foreach(arch IN LISTS HIVE_ARCHITECTURES)
  set(suffix ${hive_suffix_${arch}})
  set(dir "${CMAKE_CURRENT_BINARY_DIR}/${arch}")
  set(host ARCH ${arch} COMPILER clang FLAGS -DNDEBUG ${configured} ${plain_flags_${arch}})
  set(protected ARCH ${arch} COMPILER hive-cc FLAGS ${own_flags})

  hive_target_library(hive-libevent${suffix} OUTPUT "${dir}/libevent.a"
    SOURCES ${libevent_sources} ${host} "-I${libevent}/compat")
  hive_target_library(hive-libmemcached${suffix} OUTPUT "${dir}/libmemcached.a"
    SOURCES ${patched_sources} ${host} ${with_clients})
  hive_target_library(hive-libclients${suffix} OUTPUT "${dir}/libclients.a"
    SOURCES ${own_sources} ${protected})
  hive_target_library(hive-libpeek${suffix} OUTPUT "${dir}/libpeek.a"
    SOURCES "${patched}/proto_text.c" ${host} ${with_clients} -DPLANT_OVERREAD)
  set(libraries "${dir}/libmemcached.a" "${dir}/libevent.a"
                DEPENDS hive-libmemcached${suffix} hive-libevent${suffix})

  hive_target_objects(memcached${suffix} RESULT objects
    SOURCES "${patched}/proto_text.c" ${host} ${with_clients})
  hive_example_program(memcached ARCH ${arch}
    OBJECTS ${objects} "${dir}/libclients.a" ${libraries} hive-libclients${suffix})

  hive_target_objects(memcached-overread${suffix} RESULT objects SOURCES overread.c ${protected})
  hive_example_program(memcached-overread ARCH ${arch}
    OBJECTS ${objects} "${dir}/libpeek.a" "${dir}/libclients.a" ${libraries}
            hive-libpeek${suffix} hive-libclients${suffix})

  hive_target_objects(memcached-overread-plain${suffix} RESULT objects
    SOURCES overread.c ${own_sources} ${host} ${with_clients}
    -DHIVE_DISABLE "-I${PROJECT_SOURCE_DIR}/runtime/include")
  hive_example_program(memcached-overread-plain ARCH ${arch}
    OBJECTS ${objects} "${dir}/libpeek.a" ${libraries} hive-libpeek${suffix})

  # For bench/: Memcached as it comes.
  hive_target_objects(memcached-plain${suffix} RESULT objects
    SOURCES ${upstream_sources} "${upstream}/proto_text.c" ${host})
  hive_example_program(memcached-plain ARCH ${arch} OBJECTS ${objects} "${dir}/libevent.a"
    DEPENDS hive-libevent${suffix} EXCLUDE_FROM_ALL)

  # For Memcached's own tests, which need its assertions and debugging commands.
  hive_write_arguments(${arch}/debug.rsp -DMEMCACHED_DEBUG ${configured} ${with_clients}
    ${patched_sources} "${patched}/proto_text.c" ${own_sources} "${dir}/libevent.a")
endforeach()

# The rest of what those tests need.
set(testapp testapp.c cache.c crc32c.c jenkins_hash.c murmur3_hash.c stats_prefix.c util.c)
list(TRANSFORM testapp PREPEND "${upstream}/")
hive_write_arguments(testapp.rsp ${configured} ${testapp})
hive_write_arguments(timedrun.rsp "${upstream}/timedrun.c")
file(CREATE_LINK "${upstream}" "${CMAKE_CURRENT_BINARY_DIR}/upstream" SYMBOLIC)
