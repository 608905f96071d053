/* The domain. Each client has an instance of it, whose heap holds its values.
 * The host keeps their addresses, but cannot follow them, and nor can another
 * instance. Memcached's item locks and reference counts order all access. */
#ifndef VALUE_H
#define VALUE_H

#include <hive.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/socket.h>

HIVE_DOMAIN(client, HIVE_INSTANCES);

/* Returns a value of `size` bytes that starts with `data`, and frees
 * `replaced`. Returns null, and frees nothing, if memory is short. */
PRI_ENTRY(client)
void *value_create(size_t size, const char *data, size_t length,
                   char *replaced);

PRI_ENTRY(client) void value_free(char *value);

PRI_ENTRY(client) void value_write(char *part, const char *data, size_t length);

/* Parses a counter by the rules of Memcached's safe_strtoull. */
PRI_ENTRY(client)
bool value_get_number(const char *value, size_t size, uint64_t *number);

/* Overwrites a counter, padding it with spaces up to its closing CRLF. */
PRI_ENTRY(client)
void value_set_number(char *value, size_t size, const char *digits,
                      size_t length);

/* sendmsg, for a message that has values among its parts. */
PRI_ENTRY(client)
ssize_t value_send(int fd, const struct msghdr *message, int flags);

#endif
