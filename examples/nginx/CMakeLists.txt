# The programs differ only in ngx_http_parse.c. Stock Clang compiles the rest of nginx, once.

hive_fetch(nginx nginx_underflow)
set(nginx "${HIVE_NGINX_SOURCE_DIR}/src")
set(parser_nginx "${nginx}/http/ngx_http_parse.c")
set(parser_nginx-underflow "${HIVE_NGINX_UNDERFLOW_SOURCE_DIR}/src/http/ngx_http_parse.c")

set(host_sources "${nginx}/core/nginx.c" "${CMAKE_CURRENT_SOURCE_DIR}/config/modules.c")
function(hive_nginx_sources prefix)
  list(TRANSFORM ARGN REPLACE .+ "${nginx}/${prefix}\\0.c")
  set(host_sources ${host_sources} ${ARGN} PARENT_SCOPE)
endfunction()
hive_nginx_sources(core/ngx_
  array buf conf_file connection cpuinfo crc32 cycle file hash inet list log md5 module
  open_file_cache output_chain palloc parse parse_time proxy_protocol queue rbtree resolver shmtx
  slab string syslog times)
hive_nginx_sources(event/ngx_ event event_accept event_connect event_pipe event_posted event_timer
  event_udp)
hive_nginx_sources(event/modules/ngx_ epoll_module)
hive_nginx_sources(os/unix/ngx_
  alloc channel daemon errno files linux_init linux_sendfile_chain posix_init process
  process_cycle readv_chain recv send setaffinity setproctitle shmem socket time udp_recv udp_send
  udp_sendmsg_chain writev_chain)
hive_nginx_sources(http/ngx_ http)
hive_nginx_sources(http/ngx_http_
  copy_filter_module core_module header_filter_module postpone_filter_module request request_body
  script special_response upstream upstream_round_robin variables write_filter_module)
hive_nginx_sources(http/modules/ngx_http_
  chunked_filter_module headers_filter_module index_module log_module not_modified_filter_module
  range_filter_module static_module try_files_module)

set(includes core event os/unix http http/modules)
list(TRANSFORM includes PREPEND "-isystem${nginx}/")
list(APPEND includes "-I${CMAKE_CURRENT_SOURCE_DIR}/config")
set(boundary -include "${CMAKE_CURRENT_SOURCE_DIR}/boundary.h")
set(own_sources "${CMAKE_CURRENT_SOURCE_DIR}/host.c" "${CMAKE_CURRENT_SOURCE_DIR}/entries.c")

foreach(arch IN LISTS HIVE_ARCHITECTURES)
  set(suffix ${hive_suffix_${arch}})
  set(dir "${CMAKE_CURRENT_BINARY_DIR}/${arch}")
  set(plain ARCH ${arch} COMPILER clang FLAGS ${includes} ${plain_flags_${arch}})
  set(protected ARCH ${arch} COMPILER hive-cc FLAGS ${includes} -g)
  # nginx takes half a minute to compile, so the default build has it only once.
  set(when "")
  if(arch STREQUAL "aarch64")
    set(when EXCLUDE_FROM_ALL)
  endif()

  hive_target_library(hive-libnginx${suffix} ${when} OUTPUT "${dir}/libnginx.a"
    SOURCES ${host_sources} ${plain})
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
hive_write_arguments(includes.rsp ${includes} "-I${CMAKE_CURRENT_SOURCE_DIR}")
hive_write_arguments(host.rsp ${host_sources})
hive_write_arguments(own.rsp ${own_sources})
foreach(name nginx nginx-underflow)
  hive_write_arguments(${name}.rsp "${parser_${name}}")
endforeach()
