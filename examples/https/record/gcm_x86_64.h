/* AES-GCM by libcrypto's assembly, for record.c. It calls the routines that
 * libcrypto chooses on a processor with VAES, or else with AVX. */
#ifndef HTTPS_GCM_X86_64_H
#define HTTPS_GCM_X86_64_H

#include <openssl/opensslv.h>
#include <string.h>

#include "record.h"

#include "../openssl/leaves.h"

#define LIBRARY_HAS_VAES OPENSSL_VERSION_PREREQ(3, 1)

void OPENSSL_cpuid_setup(void);

struct gcm_key {
  struct gcm gcm;
  AES_KEY aes;
  bool vaes;
};

static void gcm_start(void) { OPENSSL_cpuid_setup(); }

static void gcm_set_key(struct gcm_key *key, const struct open_key *open) {
  aesni_set_encrypt_key(open->bytes, 8 * open->size, &key->aes);
  key->vaes = LIBRARY_HAS_VAES && ossl_vaes_vpclmulqdq_capable();
  if (LIBRARY_HAS_VAES && key->vaes) {
    ossl_aes_gcm_init_avx512(&key->aes, &key->gcm);
    return;
  }
  struct ghash *ghash = &key->gcm.ghash;
  uint64_t h[2] = {0};
  aesni_encrypt(h, h, &key->aes);
  ghash->key[0] = __builtin_bswap64(h[0]);
  ghash->key[1] = __builtin_bswap64(h[1]);
  gcm_init_avx(ghash->table, ghash->key);
}

static struct tag crypt_with_vaes(struct gcm_key *key,
                                  const struct record_header *header,
                                  bool encrypt, const uint8_t *in, uint8_t *out,
                                  size_t size) {
  struct gcm *gcm = &key->gcm;
  gcm->data_size = header->data_size;
  gcm->text_size = size;
  ossl_aes_gcm_setiv_avx512(&key->aes, gcm, header->nonce,
                            sizeof header->nonce);
  ossl_aes_gcm_update_aad_avx512(gcm, header->data, sizeof header->data);
  uint64_t partial = 0;
  if (encrypt)
    ossl_aes_gcm_encrypt_avx512(&key->aes, gcm, &partial, in, size, out);
  else
    ossl_aes_gcm_decrypt_avx512(&key->aes, gcm, &partial, in, size, out);
  ossl_aes_gcm_finalize_avx512(gcm, partial);
  struct tag tag;
  memcpy(tag.bytes, gcm->ghash.sum, sizeof tag.bytes);
  return tag;
}

static void absorb(struct gcm_key *key, const void *blocks, size_t size) {
  gcm_ghash_avx(key->gcm.ghash.sum, key->gcm.ghash.table, blocks, size);
}

/* The stitched routines leave up to 287 bytes. They are done in a private copy,
 * which is padded for GHASH and followed by its last block. */
static void finish(struct gcm_key *key, const struct counter *counter,
                   bool encrypt, const uint8_t *in, uint8_t *out, size_t size,
                   const uint64_t lengths[2]) {
  uint8_t text[288 + 16];
  size_t padded = (size + 15) & -16;
  memcpy(text, in, size);
  memset(text + size, 0, padded - size);
  memcpy(text + padded, lengths, 16);
  if (!encrypt)
    absorb(key, text, padded + 16);
  if (size)
    aesni_ctr32_encrypt_blocks(text, text, padded / 16, &key->aes, counter);
  memcpy(out, text, size);
  if (encrypt) {
    memset(text + size, 0, padded - size);
    absorb(key, text, padded + 16);
  }
}

static struct tag crypt_with_avx(struct gcm_key *key,
                                 const struct record_header *header,
                                 bool encrypt, const uint8_t *in, uint8_t *out,
                                 size_t size) {
  struct counter counter = {.big_endian = __builtin_bswap32(1)};
  memcpy(counter.nonce, header->nonce, sizeof counter.nonce);
  struct tag tag;
  aesni_encrypt(&counter, tag.bytes, &key->aes);
  counter.big_endian = __builtin_bswap32(2);

  struct ghash *ghash = &key->gcm.ghash;
  absorb(key, header->data, sizeof header->data);
  size_t done =
      encrypt ? aesni_gcm_encrypt(in, out, size, &key->aes, &counter, ghash)
              : aesni_gcm_decrypt(in, out, size, &key->aes, &counter, ghash);
  const uint64_t lengths[] = {__builtin_bswap64(8 * header->data_size),
                              __builtin_bswap64(8 * size)};
  finish(key, &counter, encrypt, in + done, out + done, size - done, lengths);

  for (size_t i = 0; i < sizeof tag.bytes; i++)
    tag.bytes[i] ^= ghash->sum[i];
  return tag;
}

static struct tag gcm_crypt(struct gcm_key *key,
                            const struct record_header *header, bool encrypt,
                            const uint8_t *in, uint8_t *out, size_t size) {
  memset(key->gcm.ghash.sum, 0, sizeof key->gcm.ghash.sum);
  if (LIBRARY_HAS_VAES && key->vaes)
    return crypt_with_vaes(key, header, encrypt, in, out, size);
  return crypt_with_avx(key, header, encrypt, in, out, size);
}

#endif
