/* Registers the provider. It is built into the program, since a shared library
 * can have no domains. */
#include "provider.h"

#include <openssl/evp.h>

#include "../record/record.h"
#include "hive_tls.h"

static const OSSL_ALGORITHM key_managers[] = {
    {"RSA:rsaEncryption", "provider=hive", hive_tls_rsa_keys, NULL},
    {"EC:id-ecPublicKey", "provider=hive", hive_tls_ec_keys, NULL},
    {SHARE_ALGORITHM, "provider=hive", hive_tls_shares, NULL},
    {0}};

static const OSSL_ALGORITHM *query(void *provider, int operation,
                                   int *no_cache) {
  *no_cache = 0;
  switch (operation) {
  case OSSL_OP_CIPHER:
    return hive_tls_ciphers;
  case OSSL_OP_DECODER:
    return hive_tls_decoders;
  case OSSL_OP_KDF:
    return hive_tls_kdfs;
  case OSSL_OP_KEYEXCH:
    return hive_tls_exchanges;
  case OSSL_OP_KEYMGMT:
    return key_managers;
  case OSSL_OP_SIGNATURE:
    return hive_tls_signatures;
  default:
    return NULL;
  }
}

static int belongs(OSSL_PROVIDER *provider, void *unused) {
  const char *name = OSSL_PROVIDER_get0_name(provider);
  if (!strcmp(name, "hive") || !strcmp(name, PUBLIC_PROVIDER))
    return 1;
  ERR_raise_data(ERR_LIB_PROV, ERR_R_OPERATION_FAIL,
                 "hive: the provider '%s' could keep secrets in the host",
                 name);
  return 0;
}

/* libssl asks for the groups in each SSL_CTX_new, which is the last chance to
 * notice a provider that a configuration file has added. */
static int get_capabilities(void *context, const char *capability,
                            OSSL_CALLBACK *each, void *argument) {
  const struct provider *provider = context;
  if (strcmp(capability, "TLS-GROUP"))
    return 0;
  return OSSL_PROVIDER_do_all(provider->library, belongs, NULL) &&
         hive_tls_list_groups(each, argument);
}

static void teardown(void *provider) { OPENSSL_free(provider); }

static const OSSL_DISPATCH functions[] = {
    ROW(PROVIDER_QUERY_OPERATION, provider_query_operation, query),
    ROW(PROVIDER_GET_CAPABILITIES, provider_get_capabilities, get_capabilities),
    ROW(PROVIDER_TEARDOWN, provider_teardown, teardown),
    {0}};

static int init(const OSSL_CORE_HANDLE *core, const OSSL_DISPATCH *in,
                const OSSL_DISPATCH **out, void **context) {
  struct provider *provider = OPENSSL_zalloc(sizeof *provider);
  if (!provider)
    return 0;
  for (; in->function_id; in++) {
    if (in->function_id == OSSL_FUNC_BIO_CTRL)
      provider->bio_ctrl = OSSL_FUNC_BIO_ctrl(in);
    /* A built-in provider may take the core's context for what it is. */
    if (in->function_id == OSSL_FUNC_CORE_GET_LIBCTX)
      provider->library = (OSSL_LIB_CTX *)OSSL_FUNC_core_get_libctx(in)(core);
  }
  *out = functions;
  *context = provider;
  return 1;
}

static bool start_records(void) {
  hive_instance any = hive_create("record");
  if (!any)
    return false;
  bool selected = !hive_select(any);
  if (selected)
    record_start();
  hive_destroy(any);
  return selected;
}

int hive_tls_load(OSSL_LIB_CTX *library) {
#ifdef __x86_64__
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("aes") || !__builtin_cpu_supports("pclmul") ||
      !__builtin_cpu_supports("avx") || !__builtin_cpu_supports("movbe"))
    return REFUSE("the processor lacks AES-NI, PCLMULQDQ, AVX or MOVBE");
#endif
  if (!keys_start() || !start_records())
    return REFUSE("a private libcrypto did not start");
  /* Both have RSA and EC keys. Only one from a file needs this provider's. */
  return load_builtin(library, PUBLIC_PROVIDER, hive_tls_public_init) &&
         load_builtin(library, "hive", init) &&
         EVP_set_default_properties(library, "?provider=default") &&
         OSSL_PROVIDER_do_all(library, belongs, NULL);
}
