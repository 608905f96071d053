/* Ephemeral Diffie-Hellman, whose result leaves the domain sealed. */
#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <string.h>

#include "inside.h"

struct share *share_new(const char *group, struct point *own) {
  EVP_PKEY *key = strcmp(group, "X25519")
                      ? EVP_PKEY_Q_keygen(keys_library, NULL, "EC", group)
                      : EVP_PKEY_Q_keygen(keys_library, NULL, group);
  size_t size;
  if (!key ||
      !EVP_PKEY_get_octet_string_param(key, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY,
                                       own->bytes, sizeof own->bytes, &size)) {
    EVP_PKEY_free(key);
    return NULL;
  }
  own->size = size;
  return (struct share *)key;
}

/* libcrypto checks the peer's point. Returns the secret's size, or 0. */
PRI_FUN(keys)
static size_t derive(EVP_PKEY *own, const struct point *point, uint8_t *out) {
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
  size_t size = derive((EVP_PKEY *)share, &peer, result.bytes);
  if (!size || size % BLOCK_SIZE)
    return (struct sealed){0};
  seal(result.bytes, size);
  result.size = size + 1;
  return result;
}

void share_free(struct share *share) { EVP_PKEY_free((EVP_PKEY *)share); }
