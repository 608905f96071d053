/* The two key schedules. libssl gives every parameter with the request, so a
 * context has nothing to keep. */
#include <openssl/kdf.h>

#include "provider.h"

static void *kdf_new(void *provider) { return provider; }
static void kdf_free(void *provider) {}

/* One that is absent is empty. */
static const OSSL_PARAM *find(const OSSL_PARAM *parameters, const char *key) {
  static const OSSL_PARAM absent = OSSL_PARAM_octet_string("", "", 0);
  const OSSL_PARAM *found = OSSL_PARAM_locate_const(parameters, key);
  return found && found->data ? found : &absent;
}

static bool equals(const OSSL_PARAM *parameter, const char *text) {
  return parameter->data_size == strlen(text) &&
         !memcmp(parameter->data, text, parameter->data_size);
}

static bool get_hash(const OSSL_PARAM *parameters, enum hash *hash) {
  const OSSL_PARAM *name = find(parameters, OSSL_KDF_PARAM_DIGEST);
  if (equals(name, "SHA2-256") || equals(name, "SHA256"))
    *hash = HASH_SHA256;
  else if (equals(name, "SHA2-384") || equals(name, "SHA384"))
    *hash = HASH_SHA384;
  else
    return REFUSE("only key schedules with SHA-256 or SHA-384 are protected");
  return true;
}

static bool get_sealed(const OSSL_PARAM *parameters, const char *key,
                       struct sealed *sealed) {
  const OSSL_PARAM *secret = find(parameters, key);
  return copy_sealed(sealed, secret->data, secret->data_size) ||
         REFUSE("a secret from outside the domain cannot be used");
}

static int outcome(refusal why) { return !why || REFUSE(why); }

static int derive_tls12(void *provider, uint8_t *out, size_t size,
                        const OSSL_PARAM parameters[]) {
  enum hash hash;
  struct sealed secret = {0};
  if (!get_hash(parameters, &hash) ||
      !get_sealed(parameters, OSSL_KDF_PARAM_SECRET, &secret))
    return 0;

  uint8_t seed[1024];
  size_t seed_size = 0;
  for (const OSSL_PARAM *part = parameters; part->key; part++) {
    if (strcmp(part->key, OSSL_KDF_PARAM_SEED) || !part->data)
      continue;
    if (part->data_size > sizeof seed - seed_size)
      return REFUSE("the seed is too long");
    memcpy(seed + seed_size, part->data, part->data_size);
    seed_size += part->data_size;
  }
  return outcome(tls12_prf(hash, secret, seed, seed_size, out, size));
}

static int derive_tls13(void *provider, uint8_t *out, size_t size,
                        const OSSL_PARAM parameters[]) {
  enum hash hash;
  struct sealed key = {0}, salt = {0};
  int mode;
  if (!get_hash(parameters, &hash) ||
      !get_sealed(parameters, OSSL_KDF_PARAM_KEY, &key) ||
      !get_sealed(parameters, OSSL_KDF_PARAM_SALT, &salt))
    return 0;
  const OSSL_PARAM *label = find(parameters, OSSL_KDF_PARAM_LABEL);
  const OSSL_PARAM *data = find(parameters, OSSL_KDF_PARAM_DATA);
  if (!OSSL_PARAM_get_int(find(parameters, OSSL_KDF_PARAM_MODE), &mode) ||
      !equals(find(parameters, OSSL_KDF_PARAM_PREFIX), "tls13 ") ||
      label->data_size > UINT8_MAX || data->data_size > UINT8_MAX ||
      size > UINT16_MAX)
    return REFUSE("this is no step of TLS 1.3's key schedule");

  if (mode == EVP_KDF_HKDF_MODE_EXTRACT_ONLY)
    return outcome(tls13_extract(hash, salt, key, out, size));
  return outcome(tls13_expand(hash, key, label->data, label->data_size,
                              data->data, data->data_size, out, size));
}

#define KDF_FUNCTIONS(derive)                                                  \
  ROW(KDF_NEWCTX, kdf_newctx, kdf_new),                                        \
      ROW(KDF_FREECTX, kdf_freectx, kdf_free),                                 \
      ROW(KDF_DERIVE, kdf_derive, derive)

static const OSSL_DISPATCH tls12[] = {KDF_FUNCTIONS(derive_tls12), {0}};
static const OSSL_DISPATCH tls13[] = {KDF_FUNCTIONS(derive_tls13), {0}};

const OSSL_ALGORITHM hive_tls_kdfs[] = {
    {OSSL_KDF_NAME_TLS1_PRF, "provider=hive", tls12, NULL},
    {OSSL_KDF_NAME_TLS1_3_KDF, "provider=hive", tls13, NULL},
    {0}};
