/* Keeps the secrets of libssl's connections in Hive's domains. */
#ifndef HIVE_TLS_H
#define HIVE_TLS_H

#include <openssl/types.h>

/* Loads the provider into `library`, which is null for the default context.
 * Nothing may have used that context, and no other provider may join it. Call
 * this before a fork. Returns 1, or 0 with the reason in OpenSSL's queue.
 *
 * The context then serves libssl and certificates, and not general use: its
 * AES-GCM, key exchange and KDFs take and give sealed secrets. */
int hive_tls_load(OSSL_LIB_CTX *library);

#endif
