/* The two entries that do more than nginx's function of the same job. */
#include "parser.h"

/* `r` is the sandbox's copy, and its fields for headers are not written back.
 */
PRI_FUN(parser)
static void read_ahead(ngx_http_request_t *r, ngx_buf_t rest,
                       struct lines_ahead *ahead) {
  if (rest.last - rest.pos > UINT16_MAX)
    rest.last = rest.pos + UINT16_MAX;
  while (ahead->count < MAX_LINES_AHEAD) {
    const u_char *start = rest.pos;
    /* Whether a name may have underscores depends on the Host header. */
    ngx_int_t result = parser_header_line(r, &rest, 0);
    if (result == NGX_HTTP_PARSE_HEADER_DONE)
      ahead->closing = rest.pos - start;
    if (result != NGX_OK || r->invalid_header)
      break;
    ahead->lines[ahead->count++] =
        (struct header_line){.hash = r->header_hash,
                             .name_end = r->header_name_end - start,
                             .value_start = r->header_start - start,
                             .value_end = r->header_end - start,
                             .length = rest.pos - start};
  }
}

ngx_int_t parser_request_line(ngx_http_request_t *r, ngx_buf_t *b,
                              struct lines_ahead *ahead) {
  ahead->count = ahead->closing = 0;
  ngx_int_t result = read_request_line(r, b);
  if (result == NGX_OK && r->http_version >= NGX_HTTP_VERSION_10) {
    read_ahead(r, *b, ahead);
    r->state = 0;
  }
  return result;
}

/* nginx's parser finds the place for a normalised URI in the request. That
 * place is the host's, so in the sandbox it is given another. */
ngx_int_t parser_complex_uri(ngx_http_request_t *r, u_char *path, size_t size,
                             ngx_uint_t merge_slashes) {
  u_char *original = r->uri.data;
  r->uri = (ngx_str_t){.len = size, .data = path};
  ngx_int_t result = normalise_uri(r, merge_slashes);
  r->uri.data = original;
  if (r->exten.data)
    r->exten.data = original + (r->exten.data - path);
  return result;
}
