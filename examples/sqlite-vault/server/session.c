/* One client's key, and ChaCha20-Poly1305 on top of BearSSL, whose unchanged
 * files the build places in the same domain. */
#include "session.h"

#include <bearssl_block.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

/* Of a key's stream. session_seal and session_open stop short of it. */
#define LAST_BLOCK UINT32_MAX
#define MAX_DATA_SIZE (UINT64_C(64) * (LAST_BLOCK - 1))

struct session {
  uint8_t key[32];
  size_t key_size; /* How much has arrived. */
  char heartbeat[24];
};

static bool has_key(const struct session *session) {
  return session && session->key_size == sizeof session->key;
}

static bool tags_match(const struct seal *a, const struct seal *b) {
  uint8_t difference = 0;
  for (size_t i = 0; i < sizeof a->tag; i++)
    difference |= a->tag[i] ^ b->tag[i];
  return difference == 0;
}

struct session *session_new(void) { return calloc(1, sizeof(struct session)); }

void session_free(struct session *session) { free(session); }

bool session_read_key(struct session *session, int fd, struct owner *owner) {
  while (!has_key(session)) {
    ssize_t count = read(fd, session->key + session->key_size,
                         sizeof session->key - session->key_size);
    if (count == 0)
      errno = ECONNRESET;
    if (count <= 0)
      return false;
    session->key_size += (size_t)count;
  }
  const struct seal zeros = {0};
  struct owner stream = {0};
  br_chacha20_ct_run(session->key, zeros.nonce, LAST_BLOCK, &stream,
                     sizeof stream);
  *owner = stream;
  return true;
}

bool session_seal(struct session *session, const char *name, size_t length,
                  void *value, size_t size, struct seal *seal) {
  struct seal own; /* A caller who could change the nonce could reuse one. */
  if (!has_key(session) || size > MAX_DATA_SIZE ||
      getrandom(own.nonce, sizeof own.nonce, 0) != sizeof own.nonce)
    return false;
  br_poly1305_ctmul_run(session->key, own.nonce, value, size, name, length,
                        own.tag, br_chacha20_ct_run, true);
  *seal = own;
  return true;
}

bool session_open(struct session *session, const char *name, size_t length,
                  void *value, size_t size, const struct seal *seal) {
  if (!has_key(session) || size > MAX_DATA_SIZE)
    return false;
  struct seal own = *seal;
  br_poly1305_ctmul_run(session->key, own.nonce, value, size, name, length,
                        own.tag, br_chacha20_ct_run, false);
  if (tags_match(&own, seal))
    return true;
  memset(value, 0, size);
  return false;
}

void session_heartbeat(struct session *session, const char *text, size_t length,
                       char *reply, size_t claimed) {
  if (length > sizeof session->heartbeat)
    length = sizeof session->heartbeat;
  memcpy(session->heartbeat, text, length);
  memcpy(reply, session->heartbeat, claimed); /* The bug. */
  memset(session->heartbeat, 0, length);
}
