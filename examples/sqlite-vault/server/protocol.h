/* Turns a client's requests into replies. ../README.md has the protocol. */
#ifndef VAULT_PROTOCOL_H
#define VAULT_PROTOCOL_H

#include "table.h"

/* No request or reply is longer than a line and a value. */
enum { MAX_LINE = 256, MAX_MESSAGE = MAX_LINE + MAX_VALUE_SIZE };

struct buffer {
  size_t size;
  char bytes[2 * MAX_MESSAGE];
};

struct client {
  struct session *session;
  struct owner owner;
};

enum progress {
  NEEDS_INPUT, /* Every whole request has been answered. */
  NEEDS_ROOM,  /* The next reply might not fit in the output. */
  MALFORMED,   /* The connection cannot go on. */
};

/* Takes requests from the front of `input`, and appends replies to `output`.
 * The client's instance must be selected. */
enum progress answer(const struct client *client, struct buffer *input,
                     struct buffer *output);

/* `output` must have room for MAX_MESSAGE bytes. */
void reply_ok(struct buffer *output, const char *data, size_t size);
void reply_error(struct buffer *output, const char *message);

void drop_front(struct buffer *buffer, size_t size);

#endif
