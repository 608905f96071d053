// The provider talks to stock OpenSSL, in memory. This run has no domains and
// uses the system's OpenSSL, whose static library has the assembly by name.
// https-domains.test repeats it with the domains.
//
// REQUIRES: x86_64
// RUN: rm -rf %t && %S/Inputs/https-keys.sh %t && cd %t
// RUN: %hive_cc @%build/examples/https/disabled.rsp -g0 %s -o test \
// RUN:   -lssl -lcrypto -l:libcrypto.a
// RUN: ./test | FileCheck %s

#include <hive.h>
#include <openssl/err.h>
#include <openssl/provider.h>
#include <openssl/ssl.h>
#include <stdbool.h>
#include <string.h>

#include "../../examples/https/provider/hive_tls.h"

#define NEED(condition)                                                        \
  ((condition) ? (void)0                                                       \
               : (printf("line %d failed\n", __LINE__),                        \
                  ERR_print_errors_fp(stdout), exit(1)))

static OSSL_LIB_CTX *hive;

/* Prints the provider's reason if it gave one, and otherwise the first. */
static void refused(const char *what) {
  char reason[200] = "";
  const char *data;
  for (unsigned long error; (error = ERR_get_error_all(0, 0, 0, &data, 0));)
    if (!strncmp(data, "hive:", 5) && strncmp(reason, "hive:", 5))
      snprintf(reason, sizeof reason, "%s", data);
    else if (!*reason && ERR_reason_error_string(error))
      snprintf(reason, sizeof reason, "%s", ERR_reason_error_string(error));
  printf("%s: refused: %s\n", what, reason);
}

static SSL_CTX *context(OSSL_LIB_CTX *library, const char *name) {
  SSL_CTX *tls = SSL_CTX_new_ex(library, NULL, TLS_method());
  char path[32];
  NEED(tls);
  snprintf(path, sizeof path, "%s.crt", name);
  NEED(SSL_CTX_use_certificate_chain_file(tls, path) == 1);
  NEED(SSL_CTX_load_verify_file(tls, path) == 1);
  snprintf(path, sizeof path, "%s.key", name);
  NEED(SSL_CTX_use_PrivateKey_file(tls, path, SSL_FILETYPE_PEM) == 1);
  /* Each side signs, and checks the other's signature. */
  SSL_CTX_set_verify(tls, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, 0);
  NEED(SSL_CTX_set_session_id_context(tls, (const uint8_t *)"test", 4));
  return tls;
}

struct pair {
  SSL *client, *server;
};

static struct pair connect_pair(SSL_CTX *client, SSL_CTX *server) {
  struct pair pair = {SSL_new(client), SSL_new(server)};
  BIO *up = BIO_new(BIO_s_mem()), *down = BIO_new(BIO_s_mem());
  NEED(BIO_up_ref(up) && BIO_up_ref(down));
  SSL_set_bio(pair.client, down, up);
  SSL_set_bio(pair.server, up, down);
  return pair;
}

static bool shake_hands(struct pair pair) {
  for (int flight = 0; flight < 5; flight++) {
    int client = SSL_connect(pair.client);
    if (SSL_get_error(pair.client, client) == SSL_ERROR_SSL)
      return false;
    int server = SSL_accept(pair.server);
    if (SSL_get_error(pair.server, server) == SSL_ERROR_SSL)
      return false;
    if (client == 1 && server == 1)
      return true;
  }
  return false;
}

static void transfer(SSL *from, SSL *to, int size) {
  static uint8_t sent[SSL3_RT_MAX_PLAIN_LENGTH], received[sizeof sent];
  for (int i = 0; i < size; i++)
    sent[i] = i * 7 + size;
  NEED(SSL_write(from, sent, size) == size);
  NEED(SSL_read(to, received, sizeof received) == size);
  NEED(!memcmp(sent, received, size));
}

static void exchange(struct pair pair, int size) {
  transfer(pair.client, pair.server, size);
  transfer(pair.server, pair.client, size);
}

static void compare_exports(struct pair pair) {
  uint8_t exported[2][100];
  for (int i = 0; i < 2; i++)
    NEED(SSL_export_keying_material(i ? pair.client : pair.server, exported[i],
                                    100, "iv", 2, NULL, 0, 0) == 1);
  NEED(!memcmp(exported[0], exported[1], 100));
}

static void corrupt_a_record(SSL *from, SSL *to) {
  char *record, text[8];
  NEED(SSL_write(from, "message", 8) == 8);
  long size = BIO_get_mem_data(SSL_get_wbio(from), &record);
  record[size - 20] ^= 1;
  NEED(SSL_read(to, text, sizeof text) < 0);
  NEED(SSL_get_error(to, -1) == SSL_ERROR_SSL);
  ERR_clear_error();
}

static void hang_up(struct pair pair) {
  SSL_set_shutdown(pair.client, SSL_SENT_SHUTDOWN);
  SSL_set_shutdown(pair.server, SSL_SENT_SHUTDOWN);
  SSL_free(pair.client);
  SSL_free(pair.server);
}

static void fail_to_connect(SSL_CTX *client, SSL_CTX *server) {
  struct pair pair = connect_pair(client, server);
  NEED(!shake_hands(pair));
  hang_up(pair);
}

/* With no domains there is nothing to count. */
static void expect_instances(unsigned count) {
#ifndef HIVE_DISABLE
  struct hive_counters counters;
  NEED(!hive_get_counters("record", &counters) && counters.instances == count);
#endif
}

static void limit(SSL_CTX *tls, const char *suite, const char *groups) {
  if (!strncmp(suite, "TLS_", 4))
    NEED(SSL_CTX_set_ciphersuites(tls, suite));
  else
    NEED(SSL_CTX_set_cipher_list(tls, suite) &&
         SSL_CTX_set_max_proto_version(tls, TLS1_2_VERSION));
  NEED(SSL_CTX_set1_groups_list(tls, groups));
}

/* The stock side makes the choices, as the client and then as the server. */
static void try(const char *key, const char *suite, const char *groups,
                const char *signature) {
  SSL_CTX *ours = context(hive, key), *stock = context(NULL, key);
  limit(stock, suite, groups);
  NEED(SSL_CTX_set1_sigalgs_list(stock, signature));
  for (int we_serve = 1; we_serve >= 0; we_serve--) {
    SSL_CTX *client = we_serve ? stock : ours;
    SSL_CTX *server = we_serve ? ours : stock;
    struct pair pair = connect_pair(client, server);
    if (!shake_hands(pair)) {
      refused(suite);
      hang_up(pair);
      return;
    }
    /* Every length of tail, with and without the stitched routines. */
    for (int size = 1; size < 400; size++)
      exchange(pair, size);
    if (SSL_version(pair.client) == TLS1_3_VERSION)
      NEED(SSL_key_update(pair.client, SSL_KEY_UPDATE_REQUESTED));
    exchange(pair, SSL3_RT_MAX_PLAIN_LENGTH);
    compare_exports(pair);
    expect_instances(2);

    SSL_SESSION *session = SSL_get1_session(pair.client);
    hang_up(pair);
    pair = connect_pair(client, server);
    NEED(SSL_set_session(pair.client, session) && shake_hands(pair));
    NEED(SSL_session_reused(pair.server));
    exchange(pair, 100);
    corrupt_a_record(we_serve ? pair.client : pair.server,
                     we_serve ? pair.server : pair.client);
    hang_up(pair);
    SSL_SESSION_free(session);
  }
  printf("%s: works\n", suite);
  SSL_CTX_free(ours);
  SSL_CTX_free(stock);
}

static unsigned give_psk(SSL *tls, const char *hint, char *name, unsigned room,
                         uint8_t *key, unsigned key_room) {
  strcpy(name, "name");
  memset(key, 1, 32);
  return 32;
}

static unsigned find_psk(SSL *tls, const char *name, uint8_t *key,
                         unsigned room) {
  memset(key, 1, 32);
  return 32;
}

static void try_psk(const char *suite) {
  SSL_CTX *ours = context(hive, "ec"), *stock = context(NULL, "ec");
  limit(stock, suite, "X25519");
  SSL_CTX_set_psk_client_callback(stock, give_psk);
  SSL_CTX_set_psk_server_callback(ours, find_psk);
  fail_to_connect(stock, ours);
  refused(suite);
}

static void try_key(const char *path, int format) {
  SSL_CTX *ours = context(hive, "ec");
  if (SSL_CTX_use_PrivateKey_file(ours, path, format) == 1)
    fail_to_connect(context(NULL, "ec"), ours);
  refused(path);
}

int main(void) {
  hive = OSSL_LIB_CTX_new();
  NEED(hive_tls_load(hive));

  // CHECK:      ECDHE-RSA-AES128-GCM-SHA256: works
  // CHECK-NEXT: ECDHE-RSA-AES256-GCM-SHA384: works
  // CHECK-NEXT: ECDHE-ECDSA-AES128-GCM-SHA256: works
  // CHECK-NEXT: TLS_AES_128_GCM_SHA256: works
  // CHECK-NEXT: TLS_AES_256_GCM_SHA384: works
  try("rsa", "ECDHE-RSA-AES128-GCM-SHA256", "X25519", "RSA+SHA256");
  try("old-rsa", "ECDHE-RSA-AES256-GCM-SHA384", "P-384", "RSA-PSS+SHA384");
  try("old-ec", "ECDHE-ECDSA-AES128-GCM-SHA256", "P-256", "ECDSA+SHA512");
  try("rsa", "TLS_AES_128_GCM_SHA256", "X25519", "RSA-PSS+SHA256");
  /* The provider asks for another share. */
  try("ec", "TLS_AES_256_GCM_SHA384", "X448:P-256", "ECDSA+SHA256");

  // CHECK-NEXT: TLS_CHACHA20_POLY1305_SHA256: refused: no shared cipher
  // CHECK-NEXT: ECDHE-RSA-CHACHA20-POLY1305: refused: no shared cipher
  // CHECK-NEXT: TLS_AES_128_GCM_SHA256: refused: no suitable key share
  // CHECK-NEXT: ECDHE-RSA-AES256-SHA384: refused: {{.*}} with AES-GCM
  // CHECK-NEXT: AES128-GCM-SHA256: refused:
  try("rsa", "TLS_CHACHA20_POLY1305_SHA256", "X25519", "RSA-PSS+SHA256");
  try("rsa", "ECDHE-RSA-CHACHA20-POLY1305", "X25519", "RSA+SHA256");
  try("rsa", "TLS_AES_128_GCM_SHA256", "X448", "RSA-PSS+SHA256");
  try("rsa", "ECDHE-RSA-AES256-SHA384", "X25519", "RSA+SHA256");
  try("rsa", "AES128-GCM-SHA256", "X25519", "RSA+SHA256");

  // CHECK-NEXT: PSK-AES128-GCM-SHA256: refused: hive:
  // CHECK-NEXT: TLS_AES_128_GCM_SHA256: refused: hive: an external pre-shared
  try_psk("PSK-AES128-GCM-SHA256");
  try_psk("TLS_AES_128_GCM_SHA256");

  // CHECK-NEXT: ed25519.key: refused: hive: the file has no RSA or EC key
  // CHECK-NEXT: encrypted.key: refused: hive: the file has no RSA or EC key
  // CHECK-NEXT: ec.crt: refused: hive: the file has no RSA or EC key
  // CHECK-NEXT: der.key: refused: no suitable signature algorithm
  try_key("ed25519.key", SSL_FILETYPE_PEM);
  try_key("encrypted.key", SSL_FILETYPE_PEM);
  try_key("ec.crt", SSL_FILETYPE_PEM);
  try_key("der.key", SSL_FILETYPE_ASN1);
  expect_instances(0);

  // CHECK-NEXT: another provider: refused: hive: the provider 'default' could
  NEED(OSSL_PROVIDER_load(hive, "default"));
  NEED(!SSL_CTX_new_ex(hive, NULL, TLS_method()));
  refused("another provider");
}
