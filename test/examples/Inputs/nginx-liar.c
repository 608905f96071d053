// nginx's parser as an attacker who had taken it over might leave it: it parses
// a request, and then spoils the result in the way that the request names.
#include "boundary.h"

#undef ngx_http_parse_request_line
#undef ngx_http_parse_header_line
#undef ngx_http_parse_chunked
#define ngx_http_parse_request_line honest_request_line
#define ngx_http_parse_header_line honest_header_line
#define ngx_http_parse_chunked honest_chunked
#include <ngx_http_parse.c>

#define FAR ((size_t)1 << 40)

static bool asks_for(const ngx_http_request_t *r, const char *lie) {
  return !ngx_strncmp(r->uri_start + strlen("/?"), lie, strlen(lie));
}

ngx_int_t read_request_line(ngx_http_request_t *r, ngx_buf_t *b) {
  ngx_int_t result = honest_request_line(r, b);
  if (result != NGX_OK)
    return result;
  if (asks_for(r, "code"))
    return FAR;
  if (asks_for(r, "store"))
    r->connection->log = (ngx_log_t *)FAR;
  if (asks_for(r, "unlisted"))
    r->pool = (ngx_pool_t *)FAR;
  if (asks_for(r, "range"))
    r->host_end = (r->host_start = r->uri_start + FAR) + 1;
  return result;
}

ngx_int_t parser_header_line(ngx_http_request_t *r, ngx_buf_t *b,
                             ngx_uint_t allow_underscores) {
  ngx_int_t result = honest_header_line(r, b, allow_underscores);
  if (result != NGX_OK)
    return result;
  if (*r->header_name_start == 'X' && asks_for(r, "ahead"))
    r->header_end += strlen("\r\nA_B");
  if (*r->header_name_start != 'T')
    return result;
  if (asks_for(r, "order"))
    r->header_name_end = r->header_name_start - 1;
  if (asks_for(r, "bounds"))
    b->last = b->pos = (r->header_end += FAR) + 1;
  return result;
}

ngx_int_t parser_chunked(ngx_http_request_t *r, ngx_buf_t *b,
                         ngx_http_chunked_t *ctx) {
  ngx_int_t result = honest_chunked(r, b, ctx);
  if (result == NGX_OK && asks_for(r, "chunk"))
    ctx->size = -(off_t)b->pos;
  return result;
}
