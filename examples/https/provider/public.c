/* Passes on a part of OpenSSL's default provider, which runs in a context of
 * its own. libssl offers only the ciphers and groups that it can fetch, so it
 * cannot fall back to one that is left out here. */
#include "provider.h"

/* They last as long as the process. */
static OSSL_PROVIDER *stock;
static const OSSL_ALGORITHM *algorithms[OSSL_OP__HIGHEST + 1];

/* The first of its names is enough to tell an algorithm by. */
static bool is(const OSSL_ALGORITHM *algorithm, const char *name) {
  const char *names = algorithm->algorithm_names;
  return strcspn(names, ":") == strlen(name) &&
         !strncmp(names, name, strlen(name));
}

static bool is_for_certificates(const OSSL_ALGORITHM *algorithm) {
  return is(algorithm, "RSA") || is(algorithm, "RSA-PSS") ||
         is(algorithm, "EC") || is(algorithm, "ECDSA") ||
         is(algorithm, "ED25519") || is(algorithm, "ED448");
}

static bool is_passed_on(int operation, const OSSL_ALGORITHM *algorithm) {
  switch (operation) {
  case OSSL_OP_DIGEST:
  case OSSL_OP_ENCODER:
  case OSSL_OP_MAC:
  case OSSL_OP_RAND:
    return true;
  case OSSL_OP_CIPHER: /* For tickets, which hold sealed secrets. */
    return is(algorithm, "AES-256-CBC");
  case OSSL_OP_KEYMGMT:
  case OSSL_OP_SIGNATURE: /* A ticket's binder is an HMAC "signature". */
    return is_for_certificates(algorithm) || is(algorithm, "HMAC");
  case OSSL_OP_DECODER:
    return is_for_certificates(algorithm) &&
           strstr(algorithm->property_definition, "=SubjectPublicKeyInfo");
  default:
    return false;
  }
}

/* libcrypto can still parse a private key with no provider's help. */
static int refuse_to_sign(void *context, const char *digest, void *key,
                          const OSSL_PARAM settings[]) {
  return REFUSE("this private key is in the host; load it from a PEM file");
}

static const OSSL_DISPATCH *for_verifying(const OSSL_DISPATCH *functions) {
  size_t count = 1;
  while (functions[count - 1].function_id)
    count++;
  OSSL_DISPATCH *copy = OPENSSL_memdup(functions, count * sizeof *copy);
  for (size_t i = 0; copy && i < count; i++)
    if (copy[i].function_id == OSSL_FUNC_SIGNATURE_DIGEST_SIGN_INIT)
      copy[i].function = (void (*)(void))refuse_to_sign;
  return copy;
}

static bool choose(int operation) {
  int no_cache;
  const OSSL_ALGORITHM *all =
      OSSL_PROVIDER_query_operation(stock, operation, &no_cache);
  if (!all)
    return true;
  size_t count = 0;
  while (all[count].algorithm_names)
    count++;
  OSSL_ALGORITHM *chosen = OPENSSL_zalloc((count + 1) * sizeof *chosen);
  if (!chosen)
    return false;
  algorithms[operation] = chosen;

  for (; all->algorithm_names; all++) {
    if (!is_passed_on(operation, all))
      continue;
    *chosen = *all;
    if (operation == OSSL_OP_SIGNATURE && is_for_certificates(all) &&
        !(chosen->implementation = for_verifying(all->implementation)))
      return false;
    chosen++;
  }
  return true;
}

static int provide_nothing(const OSSL_CORE_HANDLE *core,
                           const OSSL_DISPATCH *in, const OSSL_DISPATCH **out,
                           void **context) {
  static const OSSL_DISPATCH none[] = {{0}};
  *out = none;
  return 1;
}

static void start(void) {
  OSSL_LIB_CTX *library = OSSL_LIB_CTX_new();
  /* OpenSSL 3.5's generators are told which provider they came from, and fail
   * if their own context has none of that name. */
  if (library && load_builtin(library, PUBLIC_PROVIDER, provide_nothing))
    stock = OSSL_PROVIDER_load(library, "default");
  for (int operation = 1; stock && operation <= OSSL_OP__HIGHEST; operation++)
    if (!choose(operation))
      stock = NULL;
}

static const OSSL_ALGORITHM *query(void *context, int operation,
                                   int *no_cache) {
  *no_cache = 0;
  return operation <= OSSL_OP__HIGHEST ? algorithms[operation] : NULL;
}

int hive_tls_public_init(const OSSL_CORE_HANDLE *core, const OSSL_DISPATCH *in,
                         const OSSL_DISPATCH **out, void **context) {
  static const OSSL_DISPATCH functions[] = {
      ROW(PROVIDER_QUERY_OPERATION, provider_query_operation, query), {0}};
  static CRYPTO_ONCE once = CRYPTO_ONCE_STATIC_INIT;
  if (!CRYPTO_THREAD_run_once(&once, start) || !stock)
    return 0;
  *out = functions;
  *context = OSSL_PROVIDER_get0_provider_ctx(stock);
  return 1;
}
