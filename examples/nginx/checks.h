/* What nginx takes for granted of its parser's results. It subtracts the
 * pointers to get lengths, and finds its message for an error by the code. The
 * host checks all this before it accepts a result, so that a parser gone wrong
 * cannot make nginx do the damage for it. */
#ifndef CHECKS_H
#define CHECKS_H

#include <ngx_config.h>
#include <ngx_core.h>
#include <ngx_http.h>
#include <stdbool.h>

#include "ahead.h"

static inline bool in_order(const u_char *first, const u_char *second,
                            const u_char *third) {
  return (uintptr_t)first <= (uintptr_t)second &&
         (uintptr_t)second <= (uintptr_t)third;
}

/* For a part of the request line that is absent if it has no end. */
static inline bool part_is_sound(const ngx_http_request_t *r,
                                 const u_char *start, const u_char *end) {
  return !end || (in_order(r->request_start, start, end) &&
                  in_order(start, end, r->request_end));
}

static inline bool target_is_sound(const ngx_http_request_t *r) {
  if (!r->uri_end || !part_is_sound(r, r->uri_start, r->uri_end))
    return false;
  if (r->args_start && !in_order(r->uri_start + 1, r->args_start, r->uri_end))
    return false;
  const u_char *path_end = r->args_start ? r->args_start - 1 : r->uri_end;
  return !r->uri_ext || in_order(r->uri_start, r->uri_ext, path_end);
}

static inline bool request_line_is_sound(const ngx_http_request_t *r,
                                         const ngx_buf_t *b, ngx_int_t result) {
  if (!in_order(b->start, r->request_start, b->last))
    return false;
  if (result == NGX_AGAIN)
    return b->pos == b->last;
  if (result != NGX_OK)
    return result >= NGX_HTTP_PARSE_INVALID_METHOD &&
           result <= NGX_HTTP_PARSE_INVALID_09_METHOD;

  return in_order(r->request_start, r->method_end, r->request_end) &&
         r->request_end < b->pos && target_is_sound(r) &&
         part_is_sound(r, r->schema_start, r->schema_end) &&
         part_is_sound(r, r->host_start, r->host_end) &&
         (!r->http_protocol.data ||
          in_order(r->request_start, r->http_protocol.data, r->request_end));
}

static inline bool header_line_is_sound(const ngx_http_request_t *r,
                                        const ngx_buf_t *b, ngx_int_t result) {
  const u_char *name = r->header_name_start;
  switch (result) {
  case NGX_OK:
    /* nginx ends the name and the value with a zero each. */
    return in_order(b->start, name, r->header_name_end) &&
           in_order(r->header_name_end, r->header_start, r->header_end) &&
           r->header_end < b->pos;
  case NGX_AGAIN:
    return in_order(b->start, name, b->pos) && b->pos == b->last;
  case NGX_HTTP_PARSE_HEADER_DONE:
    return in_order(b->start, name, b->pos);
  default:
    return in_order(b->start, name, r->header_end) && r->header_end < b->last;
  }
}

static inline bool lines_are_sound(const struct lines_ahead *ahead,
                                   const ngx_buf_t *b) {
  if (ahead->count > MAX_LINES_AHEAD)
    return false;
  ptrdiff_t length = ahead->closing;
  for (unsigned i = 0; i < ahead->count; i++) {
    const struct header_line *line = &ahead->lines[i];
    if (line->name_end > line->value_start ||
        line->value_start > line->value_end || line->value_end >= line->length)
      return false;
    length += line->length;
  }
  return length <= b->last - b->pos;
}

static inline bool text_is_within(ngx_str_t text, const u_char *start,
                                  const u_char *end) {
  return !text.len || (in_order(start, text.data, end) &&
                       text.len <= (size_t)(end - text.data));
}

static inline bool uri_is_sound(const ngx_http_request_t *r) {
  return text_is_within(r->exten, r->uri.data, r->uri.data + r->uri.len) &&
         text_is_within(r->args, r->uri_start, r->uri_end);
}

#endif
