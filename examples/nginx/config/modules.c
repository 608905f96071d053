/* The modules that nginx's configure cannot leave out, in its order. */
#include <ngx_config.h>
#include <ngx_core.h>

#if NGX_HTTP_SSL
#define WITH_TLS(module) module
#else
#define WITH_TLS(module)
#endif

#define MODULES(X)                                                             \
  X(core)                                                                      \
  X(errlog)                                                                    \
  X(conf)                                                                      \
  WITH_TLS(X(openssl))                                                         \
  X(events)                                                                    \
  X(event_core)                                                                \
  X(epoll)                                                                     \
  X(http)                                                                      \
  X(http_core)                                                                 \
  X(http_log)                                                                  \
  X(http_upstream)                                                             \
  X(http_static)                                                               \
  X(http_index)                                                                \
  X(http_try_files)                                                            \
  WITH_TLS(X(http_ssl))                                                        \
  X(http_write_filter)                                                         \
  X(http_header_filter)                                                        \
  X(http_chunked_filter)                                                       \
  X(http_range_header_filter)                                                  \
  X(http_postpone_filter)                                                      \
  X(http_headers_filter)                                                       \
  X(http_copy_filter)                                                          \
  X(http_range_body_filter)                                                    \
  X(http_not_modified_filter)

#define DECLARE(name) extern ngx_module_t ngx_##name##_module;
#define ADDRESS(name) &ngx_##name##_module,
#define NAME(name) "ngx_" #name "_module",

MODULES(DECLARE)
ngx_module_t *ngx_modules[] = {MODULES(ADDRESS) NULL};
char *ngx_module_names[] = {MODULES(NAME) NULL};
