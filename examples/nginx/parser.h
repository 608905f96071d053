/* The sandbox, and all that it may change in the host. A request also holds
 * function pointers and the way to every other structure, so only the fields
 * named here are written back. */
// clang-format off
#ifndef PARSER_H
#define PARSER_H

#include <hive.h>

#include "checks.h"

HIVE_DOMAIN(parser, HIVE_SANDBOX | HIVE_TRANSIENT);

#define POSITION HIVE_INOUT(1) HIVE_FIELD_WITHIN(pos, b->pos, b->last)
#define IN_BUFFER(name) HIVE_FIELD_WITHIN_OR_NULL(name, b->start, b->last)
#define IN_URI(name) HIVE_FIELD_WITHIN_OR_NULL(name, r->uri_start, r->uri_end)

PRI_ENTRY(parser) HIVE_ON_FAULT(NGX_HTTP_PARSE_INVALID_REQUEST)
HIVE_ENSURES(request_line_is_sound(r, b, result) && lines_are_sound(ahead, b))
ngx_int_t parser_request_line(
    HIVE_INOUT(1)
    HIVE_FIELD(state) HIVE_FIELD(method)
    HIVE_FIELD(http_version) HIVE_FIELD(http_major) HIVE_FIELD(http_minor)
    HIVE_FIELD(complex_uri) HIVE_FIELD(quoted_uri)
    HIVE_FIELD(plus_in_uri) HIVE_FIELD(empty_path_in_uri)
    IN_BUFFER(request_start) IN_BUFFER(request_end) IN_BUFFER(method_end)
    IN_BUFFER(schema_start) IN_BUFFER(schema_end) IN_BUFFER(host_start) IN_BUFFER(host_end)
    IN_BUFFER(uri_start) IN_BUFFER(uri_end) IN_BUFFER(uri_ext) IN_BUFFER(args_start)
    IN_BUFFER(http_protocol.data)
    ngx_http_request_t *r,
    POSITION ngx_buf_t *b, HIVE_OUT(1) struct lines_ahead *ahead);

PRI_ENTRY(parser) HIVE_ON_FAULT(NGX_HTTP_PARSE_INVALID_HEADER)
HIVE_ENSURES(header_line_is_sound(r, b, result))
ngx_int_t parser_header_line(
    HIVE_INOUT(1)
    HIVE_FIELD(state) HIVE_FIELD(invalid_header) HIVE_FIELD(header_hash)
    HIVE_FIELD(lowcase_header) HIVE_FIELD_WITHIN(lowcase_index, 0, NGX_HTTP_LC_HEADER_LEN - 1)
    IN_BUFFER(header_name_start) IN_BUFFER(header_name_end)
    IN_BUFFER(header_start) IN_BUFFER(header_end)
    ngx_http_request_t *r,
    POSITION ngx_buf_t *b, ngx_uint_t allow_underscores);

/* ngx_http_parse_complex_uri, with its output as a parameter: `path` must be
 * r->uri.data, and `size` r->uri.len. */
PRI_ENTRY(parser) HIVE_ON_FAULT(NGX_HTTP_PARSE_INVALID_REQUEST)
HIVE_ENSURES(uri_is_sound(r))
ngx_int_t parser_complex_uri(
    HIVE_INOUT(1)
    HIVE_FIELD(quoted_uri) HIVE_FIELD(plus_in_uri) HIVE_FIELD_WITHIN(uri.len, 0, size)
    HIVE_FIELD(exten.len) HIVE_FIELD_WITHIN(exten.data, r->uri.data, r->uri.data + size)
    HIVE_FIELD(args.len) IN_URI(args.data) IN_URI(args_start)
    ngx_http_request_t *r,
    HIVE_OUT(size) u_char *path, size_t size, ngx_uint_t merge_slashes);

PRI_ENTRY(parser) HIVE_ON_FAULT(NGX_ERROR)
ngx_int_t parser_chunked(
    ngx_http_request_t *r, POSITION ngx_buf_t *b,
    HIVE_INOUT(1)
    HIVE_FIELD(state)
    HIVE_FIELD_WITHIN(size, 0, NGX_MAX_OFF_T_VALUE)
    HIVE_FIELD_WITHIN(length, 0, NGX_MAX_OFF_T_VALUE)
    ngx_http_chunked_t *ctx);

/* nginx's own, which entries.c calls. */
PRI_FUN(parser) ngx_int_t read_request_line(ngx_http_request_t *r, ngx_buf_t *b);
PRI_FUN(parser) ngx_int_t normalise_uri(ngx_http_request_t *r, ngx_uint_t merge_slashes);

#endif
