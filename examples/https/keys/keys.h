/* The doors of the domain `keys`, which has a libcrypto of its own. It holds
 * the private keys, and computes each connection's secrets.
 *
 * libssl keeps those secrets between one step and the next, and stores them in
 * sessions. It gets them *sealed*: as long as they were, but encrypted under a
 * key that never leaves the domain. So the domain remembers nothing of a
 * connection, and any process of a fork can resume another's session. */
#ifndef HTTPS_KEYS_H
#define HTTPS_KEYS_H

#include <hive.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MAX_SECRET_SIZE 48

/* Null, or a constant that says why an entry refused. */
typedef const char *refusal;

/* The result of a key exchange has a spare byte at its end. A premaster secret
 * from anywhere else, which would not be sealed, never has such a size. */
struct sealed {
  uint8_t size, bytes[MAX_SECRET_SIZE + 1];
};

/* Comes before any other entry, and before a fork. It may be repeated. */
PRI_ENTRY(keys) bool keys_start(void);

/* The key that goes with a certificate. */
struct HIVE_HANDLE private_key;

/* A SubjectPublicKeyInfo. */
struct public_key {
  uint16_t size;
  uint8_t der[2100];
};

/* Reads an RSA or EC key in PEM from the start of a file, or returns null. */
PRI_ENTRY(keys)
struct private_key *private_key_read(int fd, HIVE_OUT(1) struct public_key *);
/* Returns the signature's size, or 0. PSS has a salt as long as the digest. */
PRI_ENTRY(keys)
size_t private_key_sign(struct private_key *,
                        HIVE_IN(HIVE_STRING) const char *digest, bool pss,
                        HIVE_IN(size) const uint8_t *message, size_t size,
                        HIVE_OUT(room) uint8_t *signature, size_t room);
PRI_ENTRY(keys) void private_key_free(HIVE_CLOSES struct private_key *);

/* One side's ephemeral key in a key exchange. */
struct HIVE_HANDLE share;

struct point {
  uint8_t size, bytes[1 + 2 * MAX_SECRET_SIZE];
};

/* `group` is "X25519" or the name of a curve. Returns null on failure. */
PRI_ENTRY(keys)
struct share *share_new(HIVE_IN(HIVE_STRING) const char *group,
                        HIVE_OUT(1) struct point *own);
/* The result is empty if the peer's point is bad. */
PRI_ENTRY(keys) struct sealed share_combine(struct share *, struct point peer);
PRI_ENTRY(keys) void share_free(HIVE_CLOSES struct share *);

/* The key schedules. A label decides whether the output is sealed. */
enum hash { HASH_SHA256 = 32, HASH_SHA384 = 48 };

PRI_ENTRY(keys)
refusal tls12_prf(enum hash, struct sealed secret,
                  HIVE_IN(seed_size) const uint8_t *seed, size_t seed_size,
                  HIVE_OUT(size) uint8_t *out, size_t size);
/* Goes from one stage's secret to the next. Either input may be empty. */
PRI_ENTRY(keys)
refusal tls13_extract(enum hash, struct sealed previous, struct sealed input,
                      HIVE_OUT(size) uint8_t *out, size_t size);
PRI_ENTRY(keys)
refusal tls13_expand(enum hash, struct sealed secret,
                     HIVE_IN(label_size) const char *label, uint8_t label_size,
                     HIVE_IN(context_size) const uint8_t *context,
                     uint8_t context_size, HIVE_OUT(size) uint8_t *out,
                     uint16_t size);

/* Opens a record key for the selected instance of `record`. No entry gives an
 * opened secret to its caller. Returns null on failure. */
PRI_ENTRY(keys) struct record_key *deliver_record_key(struct sealed);

#endif
