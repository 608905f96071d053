/* HMAC (RFC 2104), directly on libcrypto's hashes. A handshake derives some
 * twenty secrets, and libssl has already been through EVP for each. */
#include <string.h>

#include "inside.h"

HIVE_PRAGMA(domain(keys))

static void hash_start(enum hash hash, union sha *state) {
  if (hash == HASH_SHA256)
    SHA256_Init(&state->sha256);
  else
    SHA384_Init(&state->sha384);
}

static void hash_add(enum hash hash, union sha *state, const void *data,
                     size_t size) {
  if (hash == HASH_SHA256)
    SHA256_Update(&state->sha256, data, size);
  else
    SHA384_Update(&state->sha384, data, size);
}

static void hash_finish(enum hash hash, union sha *state, uint8_t *out) {
  if (hash == HASH_SHA256)
    SHA256_Final(out, &state->sha256);
  else
    SHA384_Final(out, &state->sha384);
}

void hash_nothing(enum hash hash, uint8_t *out) {
  union sha state;
  hash_start(hash, &state);
  hash_finish(hash, &state, out);
}

/* No secret is longer than a hash's block. */
static void hash_key(enum hash hash, union sha *state, const struct secret *key,
                     uint8_t pad) {
  uint8_t block[SHA512_CBLOCK];
  memset(block, pad, sizeof block);
  for (size_t i = 0; i < key->size; i++)
    block[i] ^= key->bytes[i];
  hash_start(hash, state);
  hash_add(hash, state, block,
           hash == HASH_SHA256 ? SHA256_CBLOCK : SHA512_CBLOCK);
}

void hmac_start(struct hmac *mac, enum hash hash, const struct secret *key) {
  mac->hash = hash;
  hash_key(hash, &mac->inner, key, 0x36);
  hash_key(hash, &mac->outer, key, 0x5c);
}

void hmac_add(struct hmac *mac, const void *data, size_t size) {
  hash_add(mac->hash, &mac->inner, data, size);
}

void hmac_finish(struct hmac *mac, uint8_t *out) {
  uint8_t inner[MAX_SECRET_SIZE];
  hash_finish(mac->hash, &mac->inner, inner);
  hash_add(mac->hash, &mac->outer, inner, mac->hash);
  hash_finish(mac->hash, &mac->outer, out);
}
