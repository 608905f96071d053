/* OpenSSL's x86-64 assembly for AES-GCM, as trusted leaves of `record`. */
#ifndef HTTPS_LEAVES_H
#define HTTPS_LEAVES_H

#include <hive.h>
#include <openssl/aes.h>
#include <stdint.h>

#define LEAF HIVE_TRUSTED_LEAF PRI_FUN(record)

/* The assembly knows these layouts, which are parts of a GCM128_CONTEXT. */
struct counter {
  uint8_t nonce[12];
  uint32_t big_endian;
};

struct ghash {
  uint8_t sum[16];
  uint64_t key[2], table[32];
};

struct gcm {
  uint8_t counter[16], partial_block[16], tag_mask[16];
  uint64_t data_size, text_size;
  struct ghash ghash;
};

/* Every other leaf trusts the number of rounds that this one stores. */
LEAF int aesni_set_encrypt_key(HIVE_IN(bits / 8) const uint8_t *bytes, int bits,
                               HIVE_OUT(1) AES_KEY *);

/* With AVX. */
LEAF void aesni_encrypt(HIVE_IN(16) const void *in, HIVE_OUT(16) void *out,
                        HIVE_IN(1) const AES_KEY *);
LEAF void aesni_ctr32_encrypt_blocks(HIVE_IN(16 * blocks) const uint8_t *in,
                                     HIVE_OUT(16 * blocks) uint8_t *out,
                                     size_t blocks, HIVE_IN(1) const AES_KEY *,
                                     HIVE_IN(1) const struct counter *);
LEAF void gcm_init_avx(HIVE_OUT(32) uint64_t *table,
                       HIVE_IN(2) const uint64_t *key);
LEAF void gcm_ghash_avx(HIVE_INOUT(16) uint8_t *sum,
                        HIVE_IN(32) const uint64_t *table,
                        HIVE_IN(size) const void *in, size_t size);
/* These advance the counter, and return how much they did. */
LEAF size_t aesni_gcm_encrypt(HIVE_IN(size) const uint8_t *in,
                              HIVE_OUT(size) uint8_t *out, size_t size,
                              HIVE_IN(1) const AES_KEY *,
                              HIVE_INOUT(1) struct counter *,
                              HIVE_INOUT(1) struct ghash *);
LEAF size_t aesni_gcm_decrypt(HIVE_IN(size) const uint8_t *in,
                              HIVE_OUT(size) uint8_t *out, size_t size,
                              HIVE_IN(1) const AES_KEY *,
                              HIVE_INOUT(1) struct counter *,
                              HIVE_INOUT(1) struct ghash *);

/* With VAES and AVX-512, since OpenSSL 3.1. `partial` is how many bytes of a
 * block an earlier call left over. OpenSSL declares it `unsigned`, but the
 * assembly reads and writes 8 bytes. */
LEAF int ossl_vaes_vpclmulqdq_capable(void);
LEAF void ossl_aes_gcm_init_avx512(HIVE_IN(1) const AES_KEY *,
                                   HIVE_INOUT(1) struct gcm *);
LEAF void ossl_aes_gcm_setiv_avx512(HIVE_IN(1) const AES_KEY *,
                                    HIVE_INOUT(1) struct gcm *,
                                    HIVE_IN(size) const uint8_t *nonce,
                                    size_t size);
LEAF void ossl_aes_gcm_update_aad_avx512(HIVE_INOUT(1) struct gcm *,
                                         HIVE_IN(size) const uint8_t *data,
                                         size_t size);
LEAF void ossl_aes_gcm_encrypt_avx512(HIVE_IN(1) const AES_KEY *,
                                      HIVE_INOUT(1) struct gcm *,
                                      HIVE_INOUT(1) uint64_t *partial,
                                      HIVE_IN(size) const uint8_t *in,
                                      size_t size, HIVE_OUT(size) uint8_t *out);
LEAF void ossl_aes_gcm_decrypt_avx512(HIVE_IN(1) const AES_KEY *,
                                      HIVE_INOUT(1) struct gcm *,
                                      HIVE_INOUT(1) uint64_t *partial,
                                      HIVE_IN(size) const uint8_t *in,
                                      size_t size, HIVE_OUT(size) uint8_t *out);
LEAF void ossl_aes_gcm_finalize_avx512(HIVE_INOUT(1) struct gcm *,
                                       unsigned partial);

#endif
