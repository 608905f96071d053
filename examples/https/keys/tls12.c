/* The key schedule of TLS 1.2 (RFC 5246, section 5). */
#include <openssl/evp.h>
#include <string.h>
#include <sys/param.h>

#include "inside.h"

HIVE_PRAGMA(domain(keys))

static void prf(enum hash hash, const struct secret *secret,
                const uint8_t *seed, size_t seed_size, uint8_t *out,
                size_t size) {
  struct hmac keyed;
  hmac_start(&keyed, hash, secret);
  uint8_t a[MAX_SECRET_SIZE], block[MAX_SECRET_SIZE];
  for (size_t done = 0; done < size; done += hash) {
    struct hmac mac = keyed;
    hmac_add(&mac, done ? a : seed, done ? hash : seed_size);
    hmac_finish(&mac, a);

    mac = keyed;
    hmac_add(&mac, a, hash);
    hmac_add(&mac, seed, seed_size);
    hmac_finish(&mac, block);
    memcpy(out + done, block, MIN(size - done, hash));
  }
}

static bool has_label(const uint8_t *seed, size_t size, const char *label) {
  return size >= strlen(label) && !memcmp(seed, label, strlen(label));
}

refusal tls12_prf(enum hash hash, struct sealed sealed, const uint8_t *seed,
                  size_t seed_size, uint8_t *out, size_t size) {
  if (hash != HASH_SHA256 && hash != HASH_SHA384)
    return "the hash is unknown";

  /* What remains is a Finished message, or is exported on purpose. */
  size_t sealed_size = 0;
  bool makes_master = has_label(seed, seed_size, "master secret") ||
                      has_label(seed, seed_size, "extended master secret");
  if (makes_master) {
    if (size != MAX_SECRET_SIZE)
      return "a master secret has 48 bytes";
    sealed_size = size;
  } else if (has_label(seed, seed_size, "key expansion")) {
    /* Two keys come first, and then two IVs. The hash fixes their size, or a
     * request for short keys would get a part of the long ones as its IVs. */
    sealed_size = hash == HASH_SHA256 ? 2 * 16 : 2 * 32;
    if (size != sealed_size + 2 * EVP_GCM_TLS_FIXED_IV_LEN)
      return "only cipher suites with AES-GCM are protected";
  }

  struct secret secret;
  if (!unseal(&sealed, makes_master, &secret))
    return "only cipher suites with ECDHE are protected";
  prf(hash, &secret, seed, seed_size, out, size);
  seal(out, sealed_size);
  return NULL;
}
