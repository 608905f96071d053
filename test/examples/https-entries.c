// The HTTPS example's entries, called as its provider never would.
//
// ./dev test --long builds the target hive-https.
// REQUIRES: long
// RUN: %hive_cc %s @%build/examples/https/%arch/provider.rsp -o %t
// RUN: %run %t | FileCheck %s --match-full-lines

#include <assert.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../../examples/https/keys/keys.h"
#include "../../examples/https/record/record.h"

static struct sealed agree(struct point peer) {
  struct point own;
  struct share *share = share_new("X25519", &own);
  struct sealed secret = share_combine(share, peer);
  share_free(share);
  return secret;
}

static struct point fresh_point(void) {
  struct point point;
  share_free(share_new("X25519", &point));
  assert(point.size == 32);
  return point;
}

static struct point point_of_a_child(void) {
  int ends[2];
  struct point point;
  assert(!pipe(ends));
  if (!fork()) {
    point = fresh_point();
    _exit(write(ends[1], &point, sizeof point) != sizeof point);
  }
  close(ends[1]);
  assert(read(ends[0], &point, sizeof point) == sizeof point);
  wait(NULL);
  return point;
}

static void try_forks(void) {
  struct point first = point_of_a_child(), second = point_of_a_child();
  struct point own = fresh_point();
  printf("forks' keys: %s\n", memcmp(first.bytes, second.bytes, 32) &&
                                      memcmp(first.bytes, own.bytes, 32)
                                  ? "distinct"
                                  : "repeated");
}

static struct sealed prf(enum hash hash, struct sealed secret,
                         const char *label, size_t size) {
  uint8_t out[100];
  refusal why =
      tls12_prf(hash, secret, (const uint8_t *)label, strlen(label), out, size);
  printf("%s of %zu: %s\n", label, size, why ? why : "given");
  struct sealed result = {MAX_SECRET_SIZE};
  memcpy(result.bytes, out, result.size);
  return result;
}

static void use_record_key(const char *state, struct record_key *key) {
  const struct record_header header = {.data_size = 5};
  const uint8_t zeros[500] = {0};
  uint8_t text[sizeof zeros];
  memset(text, 'x', sizeof text);
  struct tag tag = record_encrypt(key, header, text, text, sizeof text);
  bool blank = !memcmp(text, zeros, sizeof text);
  bool opens = record_decrypt(key, header, tag, text, text, sizeof text);
  printf("%s: %s, which %s\n", state, blank ? "zeros" : "a record",
         opens ? "opens" : "does not open");

  record_encrypt(key, header, text, text, sizeof text);
  tag.bytes[15] ^= 1;
  assert(!record_decrypt(key, header, tag, text, text, sizeof text));
  assert(!memcmp(text, zeros, sizeof text));
}

int main(void) {
  assert(keys_start());

  // CHECK: forks' keys: distinct
  try_forks();

  // CHECK-NEXT: secrets from bad points: 0 0 0 bytes
  printf("secrets from bad points: %d %d %d bytes\n",
         agree((struct point){0}).size, agree((struct point){32}).size,
         agree((struct point){255}).size);

  // CHECK-NEXT: master secret of 48: given
  // CHECK-NEXT: master secret of 64: a master secret has 48 bytes
  // CHECK-NEXT: master secret of 48: only {{.*}} with ECDHE are protected
  struct sealed premaster = agree(fresh_point());
  struct sealed master = prf(HASH_SHA384, premaster, "master secret", 48);
  prf(HASH_SHA384, premaster, "master secret", 64);
  prf(HASH_SHA384, (struct sealed){241}, "master secret", 48);

  // In a block of 40, the IVs would be a part of AES-256's second key.
  // CHECK-NEXT: key expansion of 40: only {{.*}} with AES-GCM are protected
  // CHECK-NEXT: key expansion of 72: given
  prf(HASH_SHA384, master, "key expansion", 40);
  struct sealed key = prf(HASH_SHA384, master, "key expansion", 72);

  // CHECK-NEXT: no key: zeros, which does not open
  // CHECK-NEXT: a key: a record, which opens
  assert(!hive_select(hive_create("record")));
  use_record_key("no key", NULL);
  assert(!deliver_record_key(key)); /* It is too long. */
  key.size = 32;
  use_record_key("a key", deliver_record_key(key));
  assert(!deliver_record_key(key));
}
