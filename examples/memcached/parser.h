/* The sandbox that takes requests apart. It reads them where they lie, in the
 * connection's buffer, and changes nothing there. Memcached runs the commands
 * itself, since that takes locks and cannot be undone. */
#ifndef PARSER_H
#define PARSER_H

/* Of Memcached's 24 tokens, the last marks the end. */
#define MAX_WORDS 23

struct word {
  uint32_t start, length;
};

/* Finds the first MAX_WORDS words of a text or meta command. Returns their
 * number, or -1 after a fault. */
int parser_split(const char *line, size_t length, struct word *words);

struct packet {
  protocol_binary_request_header header; /* In the machine's byte order. */
  char extras[BIN_MAX_EXTLEN];
};

/* Decodes a binary request up to its value, and returns the size of that part.
 * Returns 0 if `input` does not hold it all yet, and -1 if it is no request or
 * after a fault. */
int parser_decode(const char *input, size_t size, struct packet *packet);

#endif
