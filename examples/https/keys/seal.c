/* Starts the domain, and seals secrets. Their blocks are pseudorandom and do
 * not repeat, so encrypting each by itself gives nothing away. */
#include <openssl/aes.h>
#include <openssl/crypto.h>
#include <openssl/rand.h>
#include <stdlib.h>
#include <string.h>

#include "../record/record.h"
#include "inside.h"

#ifdef __x86_64__
/* These take constant time, unlike the public functions. */
extern __typeof__(AES_set_encrypt_key) aesni_set_encrypt_key,
    aesni_set_decrypt_key;
extern __typeof__(AES_encrypt) aesni_encrypt, aesni_decrypt;
#define AES(function) aesni_##function
#else
#define AES(function) AES_##function
#endif

OSSL_LIB_CTX *keys_library;
PRI_VAR(keys) static AES_KEY sealing, opening;
PRI_VAR(keys) static CRYPTO_ONCE once = CRYPTO_ONCE_STATIC_INIT;

PRI_FUN(keys) static void start(void) {
  if (!OPENSSL_init_crypto(OPENSSL_INIT_ADD_ALL_DIGESTS, NULL))
    return;
  OSSL_LIB_CTX *library = OSSL_LIB_CTX_new();
  uint8_t key[32];
  if (!library || RAND_priv_bytes_ex(library, key, sizeof key, 0) != 1) {
    OSSL_LIB_CTX_free(library);
    return;
  }
  AES(set_encrypt_key)(key, 8 * sizeof key, &sealing);
  AES(set_decrypt_key)(key, 8 * sizeof key, &opening);
  keys_library = library;
}

bool keys_start(void) {
  return CRYPTO_THREAD_run_once(&once, start) && keys_library;
}

void seal(uint8_t *bytes, size_t size) {
  if (!keys_library)
    abort();
  for (size_t i = 0; i < size; i += BLOCK_SIZE)
    AES(encrypt)(bytes + i, bytes + i, &sealing);
}

bool unseal(const struct sealed *sealed, size_t spare, struct secret *secret) {
  if (!keys_library || sealed->size < BLOCK_SIZE ||
      sealed->size > sizeof sealed->bytes || sealed->size % BLOCK_SIZE != spare)
    return false;
  secret->size = sealed->size - spare;
  for (size_t i = 0; i < secret->size; i += BLOCK_SIZE)
    AES(decrypt)(sealed->bytes + i, secret->bytes + i, &opening);
  return true;
}

struct record_key *deliver_record_key(struct sealed sealed) {
  struct secret secret;
  if (!unseal(&sealed, 0, &secret) || secret.size > MAX_RECORD_KEY_SIZE)
    return NULL;
  struct open_key key = {.size = secret.size};
  memcpy(key.bytes, secret.bytes, secret.size);
  return record_key_new(key);
}
