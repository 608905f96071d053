#include "record.h"

#include <stdlib.h>
#include <string.h>

#ifdef __x86_64__
#include "gcm_x86_64.h"
#else
#include "gcm_portable.h"
#endif

struct record_key {
  struct gcm_key gcm;
  /* The assembly would take a schedule of zeros for one with no end. */
  bool is_set;
};

/* A variable spares each instance a heap. The plain build has only one copy of
 * a variable, so there the handle leads to a block. */
#ifdef HIVE_DISABLE
#define KEY_OF(handle) (handle)
#else
PRI_VAR(record) static struct record_key own;
#define KEY_OF(handle) (&own)
#endif

void record_start(void) { gcm_start(); }

struct record_key *record_key_new(struct open_key open) {
  if (open.size != 16 && open.size != 32)
    return NULL;
  struct record_key *key = KEY_OF(calloc(1, sizeof *key));
  if (!key || key->is_set)
    return NULL;
  gcm_set_key(&key->gcm, &open);
  __atomic_store_n(&key->is_set, true, __ATOMIC_RELEASE);
  return key;
}

#ifdef HIVE_DISABLE
void record_key_free(struct record_key *key) {
  if (key)
    explicit_bzero(key, sizeof *key);
  free(key);
}
#endif

struct tag record_encrypt(struct record_key *key, struct record_header header,
                          const uint8_t *in, uint8_t *out, uint16_t size) {
  if (KEY_OF(key)->is_set)
    return gcm_crypt(&KEY_OF(key)->gcm, &header, true, in, out, size);
  memset(out, 0, size);
  return (struct tag){0};
}

static bool are_equal(struct tag a, struct tag b) {
  uint8_t difference = 0;
  for (size_t i = 0; i < sizeof a.bytes; i++)
    difference |= a.bytes[i] ^ b.bytes[i];
  return !difference;
}

bool record_decrypt(struct record_key *key, struct record_header header,
                    struct tag claimed, const uint8_t *in, uint8_t *out,
                    uint16_t size) {
  if (KEY_OF(key)->is_set &&
      are_equal(claimed,
                gcm_crypt(&KEY_OF(key)->gcm, &header, false, in, out, size)))
    return true;
  memset(out, 0, size);
  return false;
}
