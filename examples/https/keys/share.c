/* Ephemeral Diffie-Hellman, whose result leaves the domain sealed. */
#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "inside.h"

#define X25519_SIZE 32

/* Nearly every client chooses X25519, so it is spared a second trip through
 * EVP. ossl_x25519 fails if the peer's point has a small order. */
void ossl_x25519_public_from_private(uint8_t *point, const uint8_t *scalar);
int ossl_x25519(uint8_t *out, const uint8_t *scalar, const uint8_t *point);

struct share {
  EVP_PKEY *key; /* Null for X25519. */
  uint8_t scalar[X25519_SIZE];
};

/* Returns the point's size, or 0. */
PRI_FUN(keys)
static size_t generate(struct share *share, const char *group,
                       struct point *own) {
  if (!strcmp(group, "X25519")) {
    if (getentropy(share->scalar, sizeof share->scalar))
      return 0;
    ossl_x25519_public_from_private(own->bytes, share->scalar);
    return X25519_SIZE;
  }
  size_t size;
  share->key = EVP_PKEY_Q_keygen(keys_library, NULL, "EC", group);
  bool ok = share->key && EVP_PKEY_get_octet_string_param(
                              share->key, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY,
                              own->bytes, sizeof own->bytes, &size);
  return ok ? size : 0;
}

struct share *share_new(const char *group, struct point *own) {
  struct share *share = calloc(1, sizeof *share);
  if (share && (own->size = generate(share, group, own)))
    return share;
  share_free(share);
  return NULL;
}

/* libcrypto checks the peer's point. Returns the secret's size, or 0. */
PRI_FUN(keys)
static size_t derive(const struct share *share, const struct point *point,
                     uint8_t *out) {
  EVP_PKEY *own = share->key;
  if (!own)
    return point->size == X25519_SIZE &&
                   ossl_x25519(out, share->scalar, point->bytes)
               ? X25519_SIZE
               : 0;

  size_t size = MAX_SECRET_SIZE;
  EVP_PKEY *peer = EVP_PKEY_new();
  EVP_PKEY_CTX *exchange = EVP_PKEY_CTX_new_from_pkey(keys_library, own, NULL);
  bool ok =
      peer && exchange && point->size <= sizeof point->bytes &&
      EVP_PKEY_copy_parameters(peer, own) > 0 &&
      EVP_PKEY_set1_encoded_public_key(peer, point->bytes, point->size) > 0 &&
      EVP_PKEY_derive_init(exchange) > 0 &&
      EVP_PKEY_derive_set_peer(exchange, peer) > 0 &&
      EVP_PKEY_derive(exchange, out, &size) > 0;
  EVP_PKEY_CTX_free(exchange);
  EVP_PKEY_free(peer);
  return ok ? size : 0;
}

struct sealed share_combine(struct share *share, struct point peer) {
  struct sealed result = {0};
  size_t size = share ? derive(share, &peer, result.bytes) : 0;
  if (!size || size % BLOCK_SIZE)
    return (struct sealed){0};
  seal(result.bytes, size);
  result.size = size + 1;
  return result;
}

void share_free(struct share *share) {
  if (!share)
    return;
  EVP_PKEY_free(share->key);
  explicit_bzero(share, sizeof *share);
  free(share);
}
