/* Loads and manages private keys. The decoder is the only one for PEM in its
 * context, so it meets each key file before a byte has been read, and passes
 * the descriptor to the domain. */
#include <openssl/core_object.h>
#include <openssl/x509.h>
#include <stdio.h>

#include "provider.h"

static void key_free(void *object) {
  struct key *key = object;
  if (!key)
    return;
  private_key_free(key->private);
  EVP_PKEY_free(key->public);
  OPENSSL_free(key);
}

static struct key *key_read(const struct provider *provider, int fd) {
  struct key *key = OPENSSL_zalloc(sizeof *key);
  struct public_key public;
  const uint8_t *der = public.der;
  if (key && (key->private = private_key_read(fd, &public)) &&
      (key->public =
           d2i_PUBKEY_ex(NULL, &der, public.size, provider->library, NULL)))
    return key;
  key_free(key);
  return NULL;
}

static void *decoder_new(void *provider) { return provider; }
static void decoder_free(void *provider) {}

static int decodes(void *provider, int selection) {
  return (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) != 0;
}

static bool pass_on(const struct provider *provider, int fd,
                    OSSL_CALLBACK *found, void *argument) {
  struct key *key = key_read(provider, fd);
  if (!key)
    return REFUSE("the file has no RSA or EC key in unencrypted PEM");

  int kind = OSSL_OBJECT_PKEY;
  char *type = EVP_PKEY_is_a(key->public, "RSA") ? "RSA" : "EC";
  const OSSL_PARAM object[] = {
      OSSL_PARAM_int(OSSL_OBJECT_PARAM_TYPE, &kind),
      OSSL_PARAM_utf8_string(OSSL_OBJECT_PARAM_DATA_TYPE, type, strlen(type)),
      OSSL_PARAM_octet_string(OSSL_OBJECT_PARAM_REFERENCE, &key,
                              sizeof(struct key *)),
      OSSL_PARAM_END};
  bool taken = found(object, argument) && !key; /* key_take clears it. */
  key_free(key);
  return taken;
}

static int decode(void *context, OSSL_CORE_BIO *input, int selection,
                  OSSL_CALLBACK *found, void *argument,
                  OSSL_PASSPHRASE_CALLBACK *ask, void *ask_argument) {
  const struct provider *provider = context;
  FILE *file = NULL;
  if (provider->bio_ctrl(input, BIO_C_GET_FILE_PTR, 0, &file) <= 0 || !file)
    return REFUSE("a private key must come from a file");
  if (pass_on(provider, fileno(file), found, argument))
    return 1;
  /* Or else libcrypto's older parser would go on to read it, in the host. */
  provider->bio_ctrl(input, BIO_C_SET_FILENAME, BIO_CLOSE | BIO_FP_READ,
                     "/dev/null");
  return 0;
}

static const OSSL_DISPATCH decoder[] = {
    ROW(DECODER_NEWCTX, decoder_newctx, decoder_new),
    ROW(DECODER_FREECTX, decoder_freectx, decoder_free),
    ROW(DECODER_DOES_SELECTION, decoder_does_selection, decodes),
    ROW(DECODER_DECODE, decoder_decode, decode),
    {0}};

const OSSL_ALGORITHM hive_tls_decoders[] = {
    {"RSA", "provider=hive,input=pem", decoder, NULL},
    {"EC", "provider=hive,input=pem", decoder, NULL},
    {0}};

static void *key_take(const void *reference, size_t size) {
  struct key **place = (struct key **)reference, *key = *place;
  *place = NULL;
  return key;
}

static int has(const void *key, int selection) { return key != NULL; }

static int get(void *object, OSSL_PARAM values[]) {
  const struct key *key = object;
  return EVP_PKEY_get_params(key->public, values);
}

/* Refusing the private part is what makes libcrypto sign with this provider. */
static int export(void *object, int selection, OSSL_CALLBACK *take,
                  void *argument) {
  const struct key *key = object;
  return !(selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) &&
         EVP_PKEY_export(key->public, selection, take, argument);
}

/* These lists are only advice, and the public key has its own. */
static const OSSL_PARAM unlisted[] = {OSSL_PARAM_END};
static const OSSL_PARAM *gettable(void *provider) { return unlisted; }
static const OSSL_PARAM *exportable(int selection) { return unlisted; }

static const char *ec_operation(int operation) { return "ECDSA"; }

#define KEY_FUNCTIONS                                                          \
  ROW(KEYMGMT_LOAD, keymgmt_load, key_take),                                   \
      ROW(KEYMGMT_FREE, keymgmt_free, key_free),                               \
      ROW(KEYMGMT_HAS, keymgmt_has, has),                                      \
      ROW(KEYMGMT_GET_PARAMS, keymgmt_get_params, get),                        \
      ROW(KEYMGMT_GETTABLE_PARAMS, keymgmt_gettable_params, gettable),         \
      ROW(KEYMGMT_EXPORT, keymgmt_export, export),                             \
      ROW(KEYMGMT_EXPORT_TYPES, keymgmt_export_types, exportable)

const OSSL_DISPATCH hive_tls_rsa_keys[] = {KEY_FUNCTIONS, {0}};
const OSSL_DISPATCH hive_tls_ec_keys[] = {KEY_FUNCTIONS,
                                          ROW(KEYMGMT_QUERY_OPERATION_NAME,
                                              keymgmt_query_operation_name,
                                              ec_operation),
                                          {0}};
