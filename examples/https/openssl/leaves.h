/* OpenSSL's x86-64 assembly, as trusted leaves of a domain with instances.
 *
 * The library is compiled with this header first. A domain that calls one of
 * these itself includes it too, with OPENSSL_DOMAIN defined as its own name.
 */
#ifndef OPENSSL_LEAVES_H
#define OPENSSL_LEAVES_H
#if defined(__x86_64__) && !defined(__ASSEMBLER__)

#include <hive.h>
#include <openssl/aes.h>
#include <openssl/sha.h>

#ifndef OPENSSL_DOMAIN
#define OPENSSL_DOMAIN __library
#endif
#define OPENSSL_LEAF HIVE_TRUSTED_LEAF PRI_FUN(OPENSSL_DOMAIN)

/* Assembly cannot find an instance's variables, so all of them share the
 * processor's features. Until OPENSSL_cpuid_setup has run, it has none. */
HIVE_HOST extern unsigned OPENSSL_ia32cap_P[];
OPENSSL_LEAF uint64_t OPENSSL_ia32_cpuid(HIVE_INOUT(10) unsigned *features);

OPENSSL_LEAF void OPENSSL_cleanse(HIVE_OUT(size) void *p, size_t size);
OPENSSL_LEAF int CRYPTO_memcmp(HIVE_IN(size) const void *a,
                               HIVE_IN(size) const void *b, size_t size);

OPENSSL_LEAF void sha256_block_data_order(HIVE_INOUT(1) SHA256_CTX *state,
                                          HIVE_IN(SHA256_CBLOCK *blocks)
                                              const void *in,
                                          size_t blocks);
OPENSSL_LEAF void sha512_block_data_order(HIVE_INOUT(1) SHA512_CTX *state,
                                          HIVE_IN(SHA512_CBLOCK *blocks)
                                              const void *in,
                                          size_t blocks);

OPENSSL_LEAF int aesni_set_encrypt_key(HIVE_IN(bits / 8) const uint8_t *bytes,
                                       int bits, HIVE_OUT(1) AES_KEY *key);
OPENSSL_LEAF void aesni_encrypt(HIVE_IN(16) const uint8_t *in,
                                HIVE_OUT(16) uint8_t *out,
                                HIVE_IN(1) const AES_KEY *key);
OPENSSL_LEAF void
aesni_ctr32_encrypt_blocks(HIVE_IN(16 * blocks) const uint8_t *in,
                           HIVE_OUT(16 * blocks) uint8_t *out, size_t blocks,
                           HIVE_IN(sizeof(AES_KEY)) const void *key,
                           HIVE_IN(16) const uint8_t *counter);

#endif
#endif
