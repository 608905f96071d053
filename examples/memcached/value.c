#include "value.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

void *value_create(size_t size, const char *data, size_t length,
                   char *replaced) {
  char *value = malloc(size);
  if (value) {
    memcpy(value, data, length);
    free(replaced);
  }
  return value;
}

void value_free(char *value) { free(value); }

void value_write(char *part, const char *data, size_t length) {
  memcpy(part, data, length);
}

bool value_get_number(const char *value, size_t size, uint64_t *number) {
  /* A value ends in CRLF, which stops strtoull unless all else is blank too. */
  const char *limit = value + size;
  while (value < limit && isspace((unsigned char)*value))
    value++;
  if (value == limit)
    return false;

  char *end;
  errno = 0;
  uint64_t parsed = strtoull(value, &end, 10);
  if (errno || end == value || (*end && !isspace((unsigned char)*end)) ||
      (*value == '-' && parsed > INT64_MAX))
    return false;
  *number = parsed;
  return true;
}

void value_set_number(char *value, size_t size, const char *digits,
                      size_t length) {
  memcpy(value, digits, length);
  memset(value + length, ' ', size - length - 2);
}

ssize_t value_send(int fd, const struct msghdr *message, int flags) {
  return sendmsg(fd, message, flags);
}
