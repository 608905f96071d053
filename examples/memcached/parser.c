#include "memcached.h"

#include <endian.h>
#include <err.h>
#include <hive.h>
#include <stdbool.h>
#include <string.h>

#include "parser.h"

/* Each worker has its own, so a fault disturbs no other. */
HIVE_DOMAIN(parser, HIVE_SANDBOX | HIVE_TRANSIENT);

/* A condition of HIVE_ENSURES, which HIVE_DISABLE leaves without a caller. */
#define CONDITION __attribute__((unused)) static bool

/* The host writes a zero after each word. */
CONDITION words_fit(const struct word *words, int count, size_t length) {
  if (count < 0 || count > MAX_WORDS)
    return false;
  size_t next = 0;
  for (int i = 0; i < count; i++) {
    size_t end = (size_t)words[i].start + words[i].length;
    if (words[i].start < next || !words[i].length || end > length)
      return false;
    next = end + 1;
  }
  return true;
}

PRI_ENTRY(parser)
HIVE_ON_FAULT(-1)
HIVE_ENSURES(words_fit(words, result, length))
int parser_split(const char *line, size_t length,
                 HIVE_OUT(MAX_WORDS) struct word *words) {
  int count = 0;
  for (size_t at = 0; at < length; at++) {
    size_t start = at;
    while (at < length && line[at] != ' ')
      at++;
    if (at == start)
      continue;
    words[count++] = (struct word){start, at - start};
#ifndef PLANT_OVERFLOW
    if (count == MAX_WORDS)
      break;
#endif
  }
  return count;
}

static size_t size_before_value(const protocol_binary_request_header *header) {
  return sizeof *header + header->request.extlen + header->request.keylen;
}

/* The host finds the key by going back from the end of that part. */
CONDITION packet_fits(const struct packet *packet, int taken, size_t size) {
  return taken <= 0 || ((size_t)taken <= size &&
                        (size_t)taken == size_before_value(&packet->header));
}

PRI_ENTRY(parser)
HIVE_ON_FAULT(-1)
HIVE_ENSURES(packet_fits(packet, result, size))
int parser_decode(const char *input, size_t size,
                  HIVE_OUT(1) struct packet *packet) {
  protocol_binary_request_header *header = &packet->header;
  if (size < sizeof *header)
    return 0;
  memcpy(header, input, sizeof *header);
  header->request.keylen = be16toh(header->request.keylen);
  header->request.bodylen = be32toh(header->request.bodylen);
  header->request.cas = be64toh(header->request.cas);
  if (header->request.magic != PROTOCOL_BINARY_REQ)
    return -1;
  if (size < size_before_value(header))
    return 0;

  size_t extras = header->request.extlen;
  if (extras > sizeof packet->extras)
    extras = sizeof packet->extras;
#ifdef PLANT_OVERFLOW
  /* Like CVE-2011-4971: a body length that is negative as an int passes for a
   * short one, and is then the size of a copy. */
  if ((int32_t)header->request.bodylen < (int32_t)extras)
    extras = header->request.bodylen;
#endif
  memcpy(packet->extras, input + sizeof *header, extras);
  return (int)size_before_value(header);
}

static void log_rewind(const struct hive_fault_info *fault) {
  char text[256];
  hive_describe_fault(fault, text, sizeof text);
  warnx("the parser was rewound: %s", text);
}

__attribute__((constructor)) static void log_rewinds(void) {
  hive_on_rewind(log_rewind);
}
