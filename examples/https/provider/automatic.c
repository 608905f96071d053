/* A program that links this file is protected with no change to its source. */
#include <openssl/err.h>
#include <stdlib.h>

#include "hive_tls.h"

__attribute__((constructor)) static void load_provider(void) {
  if (!hive_tls_load(NULL)) {
    ERR_print_errors_fp(stderr);
    exit(EXIT_FAILURE);
  }
}
