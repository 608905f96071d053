/* AES-GCM by libcrypto's C code, for record.c. */
#ifndef HTTPS_GCM_PORTABLE_H
#define HTTPS_GCM_PORTABLE_H

#include <crypto/modes.h>
#include <openssl/aes.h>
#include <sys/param.h>

#include "record.h"

struct gcm_key {
  AES_KEY aes;
  GCM128_CONTEXT gcm;
};

static void encrypt_block(const uint8_t in[16], uint8_t out[16],
                          const void *aes) {
  AES_encrypt(in, out, aes);
}

static void gcm_start(void) {}

static void gcm_set_key(struct gcm_key *key, const struct open_key *open) {
  AES_set_encrypt_key(open->bytes, 8 * open->size, &key->aes);
  CRYPTO_gcm128_init(&key->gcm, &key->aes, encrypt_block);
}

static struct tag gcm_crypt(struct gcm_key *key,
                            const struct record_header *header, bool encrypt,
                            const uint8_t *in, uint8_t *out, size_t size) {
  CRYPTO_gcm128_setiv(&key->gcm, header->nonce, sizeof header->nonce);
  CRYPTO_gcm128_aad(&key->gcm, header->data,
                    MIN(header->data_size, sizeof header->data));
  if (encrypt)
    CRYPTO_gcm128_encrypt(&key->gcm, in, out, size);
  else
    CRYPTO_gcm128_decrypt(&key->gcm, in, out, size);
  struct tag tag;
  CRYPTO_gcm128_tag(&key->gcm, tag.bytes, sizeof tag.bytes);
  return tag;
}

#endif
