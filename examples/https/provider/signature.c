/* Signs a whole message at once, as libssl does. */
#include <openssl/evp.h>
#include <openssl/rsa.h>

#include "provider.h"

struct signer {
  const struct key *key;
  bool pss;
  char digest[32];
};

static void *signer_new(void *provider, const char *properties) {
  return OPENSSL_zalloc(sizeof(struct signer));
}

static void signer_free(void *signer) { OPENSSL_free(signer); }

static const OSSL_PARAM *settable(void *signer, void *provider) {
  static const OSSL_PARAM list[] = {
      OSSL_PARAM_int(OSSL_SIGNATURE_PARAM_PAD_MODE, NULL),
      OSSL_PARAM_utf8_string(OSSL_SIGNATURE_PARAM_PSS_SALTLEN, NULL, 0),
      OSSL_PARAM_END};
  return list;
}

static int set(void *context, const OSSL_PARAM *setting) {
  struct signer *signer = context;
  for (; setting && setting->key; setting++) {
    int padding;
    const char *salt;
    if (!strcmp(setting->key, OSSL_SIGNATURE_PARAM_PAD_MODE) &&
        OSSL_PARAM_get_int(setting, &padding) &&
        (padding == RSA_PKCS1_PADDING || padding == RSA_PKCS1_PSS_PADDING))
      signer->pss = padding == RSA_PKCS1_PSS_PADDING;
    else if (strcmp(setting->key, OSSL_SIGNATURE_PARAM_PSS_SALTLEN) ||
             !OSSL_PARAM_get_utf8_string_ptr(setting, &salt) ||
             strcmp(salt, OSSL_PKEY_RSA_PSS_SALT_LEN_DIGEST))
      return REFUSE("a signature can have only the settings that TLS uses");
  }
  return 1;
}

static int start(void *context, const char *digest, void *key,
                 const OSSL_PARAM settings[]) {
  struct signer *signer = context;
  if (!digest || strlen(digest) >= sizeof signer->digest)
    return REFUSE("a signature needs a known digest");
  *signer = (struct signer){.key = key ? key : signer->key};
  strcpy(signer->digest, digest);
  return set(signer, settings);
}

static int sign(void *context, uint8_t *signature, size_t *signature_size,
                size_t room, const uint8_t *message, size_t size) {
  const struct signer *signer = context;
  *signature_size = EVP_PKEY_get_size(signer->key->public);
  if (!signature)
    return 1;
  if (room < *signature_size)
    return REFUSE("the signature does not fit");
  *signature_size =
      private_key_sign(signer->key->private, signer->digest, signer->pss,
                       message, size, signature, *signature_size);
  return *signature_size || REFUSE("the key cannot make this signature");
}

static const OSSL_DISPATCH functions[] = {
    ROW(SIGNATURE_NEWCTX, signature_newctx, signer_new),
    ROW(SIGNATURE_FREECTX, signature_freectx, signer_free),
    ROW(SIGNATURE_SETTABLE_CTX_PARAMS, signature_settable_ctx_params, settable),
    ROW(SIGNATURE_SET_CTX_PARAMS, signature_set_ctx_params, set),
    ROW(SIGNATURE_DIGEST_SIGN_INIT, signature_digest_sign_init, start),
    ROW(SIGNATURE_DIGEST_SIGN, signature_digest_sign, sign),
    {0}};

const OSSL_ALGORITHM hive_tls_signatures[] = {
    {"RSA", "provider=hive", functions, NULL},
    {"ECDSA", "provider=hive", functions, NULL},
    {0}};
