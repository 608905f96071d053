/* What the rest of nginx calls in place of its parser. To nginx a fault looks
 * like a bad request: it answers 400 and closes the connection. */
#include "parser.h"

/* A worker has one thread, and takes all these lines, or gives their request
 * up, before it turns to another. */
static struct lines_ahead ahead;
static const ngx_http_request_t *ahead_request;
static unsigned lines_taken;

static bool faulted(ngx_http_request_t *r) {
  const struct hive_fault_info *fault = hive_last_fault();
  if (!fault)
    return false;
  char text[256];
  hive_describe_fault(fault, text, sizeof text);
  ngx_log_error(NGX_LOG_ALERT, r->connection->log, 0,
                "the parser was rewound: %s", text);
  return true;
}

ngx_int_t ngx_http_parse_request_line(ngx_http_request_t *r, ngx_buf_t *b) {
  ngx_int_t result = parser_request_line(r, b, &ahead);
  ahead_request = result == NGX_OK ? r : NULL;
  lines_taken = 0;
  if (result == NGX_HTTP_PARSE_INVALID_REQUEST)
    faulted(r);
  return result;
}

static void take_line(ngx_http_request_t *r, ngx_buf_t *b,
                      const struct header_line *line) {
  r->header_name_start = b->pos;
  r->header_name_end = b->pos + line->name_end;
  r->header_start = b->pos + line->value_start;
  r->header_end = b->pos + line->value_end;
  r->header_hash = line->hash;
  r->invalid_header = 0;
  /* nginx then puts the name in lower case itself. */
  r->lowcase_index = 0;
  b->pos += line->length;
}

ngx_int_t ngx_http_parse_header_line(ngx_http_request_t *r, ngx_buf_t *b,
                                     ngx_uint_t allow_underscores) {
  if (r == ahead_request) {
    if (lines_taken < ahead.count) {
      take_line(r, b, &ahead.lines[lines_taken++]);
      return NGX_OK;
    }
    ahead_request = NULL;
    if (ahead.closing) {
      take_line(r, b, &(struct header_line){.length = ahead.closing});
      return NGX_HTTP_PARSE_HEADER_DONE;
    }
  }

  ngx_int_t result = parser_header_line(r, b, allow_underscores);
  /* nginx logs an invalid line up to where the parser says that it stopped. */
  if (result == NGX_HTTP_PARSE_INVALID_HEADER && faulted(r))
    r->header_name_start = r->header_end = b->pos;
  return result;
}

ngx_int_t ngx_http_parse_complex_uri(ngx_http_request_t *r,
                                     ngx_uint_t merge_slashes) {
  ngx_int_t result =
      parser_complex_uri(r, r->uri.data, r->uri.len, merge_slashes);
  if (result != NGX_OK)
    faulted(r);
  /* The parser has turned this into r->exten. */
  r->uri_ext = NULL;
  return result;
}

ngx_int_t ngx_http_parse_chunked(ngx_http_request_t *r, ngx_buf_t *b,
                                 ngx_http_chunked_t *ctx) {
  ngx_int_t result = parser_chunked(r, b, ctx);
  if (result == NGX_ERROR)
    faulted(r);
  return result;
}
