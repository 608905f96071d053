// The HTTPS example's entries, called as its provider never would.
//
// ./dev test --long builds the target hive-https.
// REQUIRES: long
// No fork copies a Realm.
// UNSUPPORTED: cca
// RUN: rm -rf %t && %S/Inputs/https-keys.sh %t && cd %t
// RUN: %hive_cc %s @%build/examples/https/%arch/provider.rsp -o test
// RUN: %run ./test | FileCheck %s --match-full-lines

#include <assert.h>
#include <fcntl.h>
#include <pthread.h>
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

static struct point fresh_point(const char *group) {
  struct point point;
  share_free(share_new(group, &point));
  assert(point.size >= 32);
  return point;
}

static struct point point_of_a_child(const char *group) {
  int ends[2];
  struct point point;
  assert(!pipe(ends));
  if (!fork()) {
    point = fresh_point(group);
    _exit(write(ends[1], &point, sizeof point) != sizeof point);
  }
  close(ends[1]);
  assert(read(ends[0], &point, sizeof point) == sizeof point);
  wait(NULL);
  return point;
}

static void try_forks(const char *group) {
  struct point first = point_of_a_child(group);
  struct point second = point_of_a_child(group), own = fresh_point(group);
  printf("forks' keys for %s: %s\n", group,
         memcmp(first.bytes, second.bytes, 32) &&
                 memcmp(first.bytes, own.bytes, 32)
             ? "distinct"
             : "repeated");
}

static size_t sign(struct private_key *key, const char *digest, bool pss,
                   size_t room) {
  uint8_t signature[256];
  return private_key_sign(key, digest, pss, (const uint8_t *)"text", 4,
                          signature, room);
}

static void *try_signatures(void *unused) {
  struct public_key public;
  assert(!private_key_read(-1, &public));
  struct private_key *key =
      private_key_read(open("rsa.key", O_RDONLY), &public);
  printf("signatures: %zu %zu %zu %zu %zu bytes\n",
         sign(key, "SHA256", false, 256), sign(key, "SHA256", true, 256),
         sign(key, "SHA256", true, 255), sign(key, "NULL", false, 256),
         sign(NULL, "SHA256", false, 256));
  private_key_free(key);
  return NULL;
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

  // CHECK:      forks' keys for X25519: distinct
  // CHECK-NEXT: forks' keys for prime256v1: distinct
  try_forks("X25519");
  try_forks("prime256v1");

  // libcrypto's copy cleans up after a thread.
  // CHECK-NEXT: signatures: 256 256 0 0 0 bytes
  pthread_t thread;
  assert(!pthread_create(&thread, NULL, try_signatures, NULL));
  assert(!pthread_join(thread, NULL));

  // CHECK-NEXT: secrets from bad points: 0 0 0 bytes
  printf("secrets from bad points: %d %d %d bytes\n",
         agree((struct point){0}).size, agree((struct point){32}).size,
         agree((struct point){255}).size);

  // CHECK-NEXT: master secret of 48: given
  // CHECK-NEXT: master secret of 64: a master secret has 48 bytes
  // CHECK-NEXT: master secret of 48: only {{.*}} with ECDHE are protected
  struct sealed premaster = agree(fresh_point("X25519"));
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
