# Stands in for nginx's configure. nginx_sources is a server of static files, less
# nginx_parser, and nginx_includes has the flags that find its headers.

hive_fetch(nginx)
set(nginx "${HIVE_NGINX_SOURCE_DIR}/src")
set(nginx_parser "${nginx}/http/ngx_http_parse.c")

set(nginx_sources "${nginx}/core/nginx.c" "${CMAKE_CURRENT_LIST_DIR}/config/modules.c")
function(hive_nginx_sources prefix)
  list(TRANSFORM ARGN REPLACE .+ "${nginx}/${prefix}\\0.c")
  set(nginx_sources ${nginx_sources} ${ARGN} PARENT_SCOPE)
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

set(nginx_includes core event os/unix http http/modules)
list(TRANSFORM nginx_includes PREPEND "-isystem${nginx}/")
list(APPEND nginx_includes "-I${CMAKE_CURRENT_LIST_DIR}/config")
