/* The leaves whose types come from OpenSSL's crypto/modes.h. That header can be
 * included only once, so leaves.h cannot have them. */
#include_next <crypto/modes.h>

#ifdef OPENSSL_LEAF
#define GCM_INIT(name)                                                         \
  OPENSSL_LEAF void name(HIVE_OUT(16) u128 *table, HIVE_IN(2) const u64 *h)
#define GCM_GMULT(name)                                                        \
  OPENSSL_LEAF void name(HIVE_INOUT(2) u64 *x, HIVE_IN(16) const u128 *table)
#define GCM_GHASH(name)                                                        \
  OPENSSL_LEAF void name(HIVE_INOUT(2) u64 *x, HIVE_IN(16) const u128 *table,  \
                         HIVE_IN(size) const u8 *in, size_t size)
/* `x` is the Xi of a GCM128_CONTEXT, which H and Htable follow. */
#define GCM_CRYPT(name)                                                        \
  OPENSSL_LEAF size_t name(HIVE_IN(size) const u8 *in, HIVE_OUT(size) u8 *out, \
                           size_t size,                                        \
                           HIVE_IN(sizeof(AES_KEY)) const void *key,           \
                           HIVE_INOUT(16) u8 *counter, HIVE_INOUT(36) u64 *x)

GCM_INIT(gcm_init_clmul);
GCM_INIT(gcm_init_avx);
GCM_GMULT(gcm_gmult_4bit);
GCM_GMULT(gcm_gmult_clmul);
GCM_GMULT(gcm_gmult_avx);
GCM_GHASH(gcm_ghash_4bit);
GCM_GHASH(gcm_ghash_clmul);
GCM_GHASH(gcm_ghash_avx);
GCM_CRYPT(aesni_gcm_encrypt);
GCM_CRYPT(aesni_gcm_decrypt);
#endif
