/* The provider's half in the host, which holds no secret. */
#ifndef HTTPS_PROVIDER_H
#define HTTPS_PROVIDER_H

#include <openssl/core.h>
#include <openssl/core_dispatch.h>
#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/params.h>
#include <openssl/provider.h>
#include <string.h>

#include "../keys/keys.h"

/* Fails, and says why in OpenSSL's queue of errors. */
#define REFUSE(why)                                                            \
  (ERR_raise_data(ERR_LIB_PROV, ERR_R_OPERATION_FAIL, "hive: %s", why), 0)

/* A row of a dispatch table. The comparison checks the function's type. */
#define ROW(id, type, function)                                                \
  {OSSL_FUNC_##id + 0 * sizeof((OSSL_FUNC_##type##_fn *)0 == (function)),      \
   (void (*)(void))(function)}

struct provider {
  OSSL_LIB_CTX *library;
  OSSL_FUNC_BIO_ctrl_fn *bio_ctrl;
};

/* What a private key is in the host. */
struct key {
  EVP_PKEY *public;
  struct private_key *private;
};

extern const OSSL_ALGORITHM hive_tls_ciphers[], hive_tls_decoders[],
    hive_tls_exchanges[], hive_tls_kdfs[], hive_tls_signatures[];
extern const OSSL_DISPATCH hive_tls_rsa_keys[], hive_tls_ec_keys[],
    hive_tls_shares[];

#define SHARE_ALGORITHM "HIVE-SHARE"
int hive_tls_list_groups(OSSL_CALLBACK *each, void *argument);

/* A second provider, with those of OpenSSL's algorithms that see no secret. */
#define PUBLIC_PROVIDER "hive-public"
OSSL_provider_init_fn hive_tls_public_init;

static inline bool load_builtin(OSSL_LIB_CTX *library, const char *name,
                                OSSL_provider_init_fn *start) {
  return OSSL_PROVIDER_add_builtin(library, name, start) &&
         OSSL_PROVIDER_load(library, name);
}

static inline bool copy_sealed(struct sealed *to, const void *from,
                               size_t size) {
  if (size > sizeof to->bytes)
    return false;
  to->size = size;
  memcpy(to->bytes, from, size);
  return true;
}

#endif
