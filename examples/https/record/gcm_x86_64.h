/* AES-GCM by libcrypto's assembly, for record.c. It calls the routines that
 * libcrypto chooses on a processor with AVX, in the same way. */
#ifndef HTTPS_GCM_X86_64_H
#define HTTPS_GCM_X86_64_H

#include <string.h>

#include "record.h"

#define OPENSSL_DOMAIN record
#include "../openssl/leaves.h"

/* aesni_gcm_encrypt finds the table from the address of the sum. */
struct ghash {
  uint8_t sum[16];
  uint64_t key[2], table[32];
};

struct record_key {
  struct ghash ghash;
  AES_KEY aes;
};

struct counter {
  uint8_t nonce[12];
  uint32_t big_endian;
};

OPENSSL_LEAF void gcm_init_avx(HIVE_OUT(32) uint64_t *table,
                       HIVE_IN(2) const uint64_t *key);
OPENSSL_LEAF void gcm_ghash_avx(HIVE_INOUT(16) uint8_t *sum,
                        HIVE_IN(32) const uint64_t *table,
                        HIVE_IN(size) const void *in, size_t size);
/* These advance the counter, and return how much they did. */
OPENSSL_LEAF size_t aesni_gcm_encrypt(HIVE_IN(size) const uint8_t *in,
                              HIVE_OUT(size) uint8_t *out, size_t size,
                              HIVE_IN(1) const AES_KEY *,
                              HIVE_INOUT(1) struct counter *,
                              HIVE_INOUT(1) struct ghash *);
OPENSSL_LEAF size_t aesni_gcm_decrypt(HIVE_IN(size) const uint8_t *in,
                              HIVE_OUT(size) uint8_t *out, size_t size,
                              HIVE_IN(1) const AES_KEY *,
                              HIVE_INOUT(1) struct counter *,
                              HIVE_INOUT(1) struct ghash *);

static void gcm_set_key(struct record_key *key, const struct open_key *open) {
  aesni_set_encrypt_key(open->bytes, 8 * open->size, &key->aes);
  uint64_t h[2] = {0};
  aesni_encrypt((uint8_t *)h, (uint8_t *)h, &key->aes);
  key->ghash.key[0] = __builtin_bswap64(h[0]);
  key->ghash.key[1] = __builtin_bswap64(h[1]);
  gcm_init_avx(key->ghash.table, key->ghash.key);
}

static void absorb(struct record_key *key, const void *blocks, size_t size) {
  gcm_ghash_avx(key->ghash.sum, key->ghash.table, blocks, size);
}

/* The stitched routines leave up to 287 bytes. They are done in a private copy,
 * which is padded for GHASH and followed by its last block. */
static void finish(struct record_key *key, const struct counter *counter,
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
    aesni_ctr32_encrypt_blocks(text, text, padded / 16, &key->aes, (const uint8_t *)counter);
  memcpy(out, text, size);
  if (encrypt) {
    memset(text + size, 0, padded - size);
    absorb(key, text, padded + 16);
  }
}

static struct tag gcm_crypt(struct record_key *key,
                            const struct record_header *header, bool encrypt,
                            const uint8_t *in, uint8_t *out, size_t size) {
  struct counter counter = {.big_endian = __builtin_bswap32(1)};
  memcpy(counter.nonce, header->nonce, sizeof counter.nonce);
  struct tag tag;
  aesni_encrypt((uint8_t *)&counter, tag.bytes, &key->aes);
  counter.big_endian = __builtin_bswap32(2);

  memset(key->ghash.sum, 0, sizeof key->ghash.sum);
  absorb(key, header->data, sizeof header->data);
  size_t done =
      encrypt
          ? aesni_gcm_encrypt(in, out, size, &key->aes, &counter, &key->ghash)
          : aesni_gcm_decrypt(in, out, size, &key->aes, &counter, &key->ghash);
  const uint64_t lengths[] = {__builtin_bswap64(8 * header->data_size),
                              __builtin_bswap64(8 * size)};
  finish(key, &counter, encrypt, in + done, out + done, size - done, lengths);

  for (size_t i = 0; i < sizeof tag.bytes; i++)
    tag.bytes[i] ^= key->ghash.sum[i];
  return tag;
}

#endif
