// The vault's own cipher objects, running in their domain, reproduce the
// published vectors that BearSSL's test suite carries.
//
// RUN: %hive_cc -O2 @%{vault-dir}/aead.rsp %s -o %t
// RUN: %run %t | FileCheck %s
//
// CHECK-COUNT-3: ChaCha20: right
// CHECK-NEXT: AEAD seal: right
// CHECK-NEXT: AEAD open: right

#include <bearssl_block.h>
#include <hive.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "vectors.h"

struct bytes {
  size_t size;
  uint8_t data[512];
};

static int digit(char c) { return c <= '9' ? c - '0' : c - 'a' + 10; }

static struct bytes from_hex(const char *hex) {
  struct bytes bytes = {0};
  for (; *hex; hex += 2)
    bytes.data[bytes.size++] = digit(hex[0]) << 4 | digit(hex[1]);
  return bytes;
}

static bool equals(const uint8_t *data, const char *hex) {
  struct bytes expected = from_hex(hex);
  return memcmp(data, expected.data, expected.size) == 0;
}

PRI_ENTRY(cipher) bool check_stream(int i) {
  struct bytes key = from_hex(KAT_CHACHA20[i].skey);
  struct bytes nonce = from_hex(KAT_CHACHA20[i].snonce);
  struct bytes text = from_hex(KAT_CHACHA20[i].splain);
  br_chacha20_ct_run(key.data, nonce.data, KAT_CHACHA20[i].counter, text.data,
                     text.size);
  return equals(text.data, KAT_CHACHA20[i].scipher);
}

PRI_ENTRY(cipher) bool check_aead(int i, bool seal) {
  const char *plain = KAT_POLY1305[i].splain, *sealed = KAT_POLY1305[i].scipher;
  struct bytes key = from_hex(KAT_POLY1305[i].skey);
  struct bytes nonce = from_hex(KAT_POLY1305[i].snonce);
  struct bytes extra = from_hex(KAT_POLY1305[i].saad);
  struct bytes text = from_hex(seal ? plain : sealed);
  uint8_t tag[16];
  br_poly1305_ctmul_run(key.data, nonce.data, text.data, text.size, extra.data,
                        extra.size, tag, br_chacha20_ct_run, seal);
  return equals(text.data, seal ? sealed : plain) &&
         equals(tag, KAT_POLY1305[i].stag);
}

static void show(const char *what, bool right) {
  printf("%s: %s\n", what, right ? "right" : "wrong");
}

int main(void) {
  for (int i = 0; KAT_CHACHA20[i].skey; i++)
    show("ChaCha20", check_stream(i));
  for (int i = 0; KAT_POLY1305[i].skey; i++) {
    show("AEAD seal", check_aead(i, true));
    show("AEAD open", check_aead(i, false));
  }
}
