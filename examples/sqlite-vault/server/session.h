/* The doors of the domain `client`, which has an instance for each connection.
 * The caller selects the instance first.
 *
 * The key goes from the socket straight into the instance. It lies in a heap
 * block, and not in a PRI_VAR, because the plain build has only one copy of
 * each variable and must still serve many clients.
 */
#ifndef VAULT_SESSION_H
#define VAULT_SESSION_H

#include <hive.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

HIVE_DOMAIN(client, HIVE_INSTANCES);

struct HIVE_HANDLE session;

/* Stands for a key in the database, and does not reveal it. */
struct owner {
  uint8_t bytes[16];
};

/* What is stored beside an encrypted value. */
struct seal {
  uint8_t nonce[12], tag[16];
};

/* Returns NULL if there is no memory. */
PRI_ENTRY(client) struct session *session_new(void);
PRI_ENTRY(client) void session_free(HIVE_CLOSES struct session *session);

/* Reads what has arrived of the key. Returns false and sets errno unless that
 * completes it: EAGAIN means that more is to come. */
PRI_ENTRY(client)
bool session_read_key(struct session *session, int fd,
                      HIVE_SHARED(1) struct owner *owner);

/* Encrypts `value` in place. The seal covers the name too. */
PRI_ENTRY(client)
bool session_seal(struct session *session, HIVE_SHARED(length) const char *name,
                  size_t length, HIVE_SHARED(size) void *value, size_t size,
                  HIVE_SHARED(1) struct seal *seal);

/* Undoes session_seal, or zeroes `value` and fails if it is not authentic. */
PRI_ENTRY(client)
bool session_open(struct session *session, HIVE_SHARED(length) const char *name,
                  size_t length, HIVE_SHARED(size) void *value, size_t size,
                  HIVE_SHARED(1) const struct seal *seal);

/* Echoes `text`. DELIBERATELY WRONG: it believes the claimed length. */
PRI_ENTRY(client)
void session_heartbeat(struct session *session,
                       HIVE_SHARED(length) const char *text, size_t length,
                       HIVE_SHARED(claimed) char *reply, size_t claimed);

#endif
