/* Puts nginx's HTTP parser in a sandbox:
 *   hive-cc -include boundary.h -c ngx_http_parse.c */
// clang-format off
#include "parser.h"

/* The rest of nginx finds these names in host.c. */
#define ngx_http_parse_request_line read_request_line
#define ngx_http_parse_header_line parser_header_line
#define ngx_http_parse_complex_uri normalise_uri
#define ngx_http_parse_chunked parser_chunked

/* These search or check what has been parsed already. */
#define STAYS(name) HIVE_HOST __typeof__(name) name;
STAYS(ngx_http_arg) STAYS(ngx_http_split_args) STAYS(ngx_http_parse_unsafe_uri)
STAYS(ngx_http_parse_multi_header_lines) STAYS(ngx_http_parse_set_cookie_lines)
/* Both sides read this table. */
HIVE_HOST static uint32_t usual[8];

#pragma hive domain(parser)
