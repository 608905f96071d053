/* What the files of the domain `keys` share. */
#ifndef HTTPS_INSIDE_H
#define HTTPS_INSIDE_H

#include <openssl/sha.h>
#include <openssl/types.h>

#include "keys.h"

#define BLOCK_SIZE 16

/* Under HIVE_DISABLE there is one libcrypto, whose default context may lead
 * back to the provider. */
PRI_VAR(keys) extern OSSL_LIB_CTX *keys_library;

struct secret {
  size_t size;
  uint8_t bytes[MAX_SECRET_SIZE];
};

/* `size` is a whole number of blocks. */
PRI_FUN(keys) void seal(uint8_t *bytes, size_t size);
/* Fails unless `sealed` is whole blocks and then `spare` bytes. */
PRI_FUN(keys)
bool unseal(const struct sealed *sealed, size_t spare, struct secret *);

union sha {
  SHA256_CTX sha256;
  SHA512_CTX sha384;
};

/* A copy of one that has just its key serves for another message. */
struct hmac {
  enum hash hash;
  union sha inner, outer;
};

PRI_FUN(keys) void hash_nothing(enum hash, uint8_t *out);
PRI_FUN(keys) void hmac_start(struct hmac *, enum hash, const struct secret *);
PRI_FUN(keys) void hmac_add(struct hmac *, const void *data, size_t size);
PRI_FUN(keys) void hmac_finish(struct hmac *, uint8_t *out);

#endif
