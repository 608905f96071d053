# The programs differ only in ngx_http_parse.c. Stock Clang compiles the rest of nginx, once.

include(Sources.cmake)
hive_fetch(nginx_underflow)
set(parser_nginx "${nginx_parser}")
set(parser_nginx-underflow "${HIVE_NGINX_UNDERFLOW_SOURCE_DIR}/src/http/ngx_http_parse.c")

set(boundary -include "${CMAKE_CURRENT_SOURCE_DIR}/boundary.h")
set(own_sources "${CMAKE_CURRENT_SOURCE_DIR}/host.c" "${CMAKE_CURRENT_SOURCE_DIR}/entries.c")

foreach(arch IN LISTS HIVE_ARCHITECTURES)
  set(suffix ${hive_suffix_${arch}})
  set(dir "${CMAKE_CURRENT_BINARY_DIR}/${arch}")
  set(plain ARCH ${arch} COMPILER clang FLAGS ${nginx_includes} ${plain_flags_${arch}})
  set(protected ARCH ${arch} COMPILER hive-cc FLAGS ${nginx_includes} -g)
  # nginx takes half a minute to compile, so the default build has it only once.
  set(when "")
  if(arch STREQUAL "aarch64")
    set(when EXCLUDE_FROM_ALL)
  endif()

  hive_target_library(hive-libnginx${suffix} ${when} OUTPUT "${dir}/libnginx.a"
    SOURCES ${nginx_sources} ${plain})
  hive_target_library(hive-libnginx-boundary${suffix} ${when} OUTPUT "${dir}/libboundary.a"
    SOURCES ${own_sources} ${protected})

  foreach(name nginx nginx-underflow)
    hive_target_objects(${name}${suffix} RESULT objects
      SOURCES "${parser_${name}}" ${protected} ${boundary})
    hive_example_program(${name} ARCH ${arch} ${when}
      OBJECTS ${objects} "${dir}/libboundary.a" "${dir}/libnginx.a"
      DEPENDS hive-libnginx-boundary${suffix} hive-libnginx${suffix})

    hive_target_objects(${name}-plain${suffix} RESULT objects SOURCES "${parser_${name}}" ${plain})
    hive_example_program(${name}-plain ARCH ${arch} ${when}
      OBJECTS ${objects} "${dir}/libnginx.a" DEPENDS hive-libnginx${suffix})
  endforeach()
endforeach()

# For the tests, which build the AArch64 programs and parsers that misbehave.
hive_write_arguments(includes.rsp ${nginx_includes} "-I${CMAKE_CURRENT_SOURCE_DIR}")
hive_write_arguments(host.rsp ${nginx_sources})
hive_write_arguments(own.rsp ${own_sources})
foreach(name nginx nginx-underflow)
  hive_write_arguments(${name}.rsp "${parser_${name}}")
endforeach()
