#include "record.h"

#include <stdlib.h>
#include <string.h>

#ifdef __x86_64__
#include "gcm_x86_64.h"
#else
#include "gcm_portable.h"
#endif

/* A variable spares each instance a heap. The plain build has only one copy of
 * a variable, so there the handle leads to a block. */
#ifdef HIVE_DISABLE
#define KEY_OF(handle) (handle)
#else
PRI_VAR(record) static struct record_key own;
#define KEY_OF(handle) (&own)
#endif

struct record_key *record_key_new(struct open_key open) {
  if (open.size != 16 && open.size != 32)
    return NULL;
  struct record_key *key = KEY_OF(malloc(sizeof *key));
  if (key)
    gcm_set_key(key, &open);
  return key;
}

/* hive_destroy wipes an instance. */
void record_key_free(struct record_key *key) {
#ifdef HIVE_DISABLE
  explicit_bzero(key, sizeof *key);
  free(key);
#endif
}

struct tag record_encrypt(struct record_key *key, struct record_header header,
                          const uint8_t *in, uint8_t *out, uint16_t size) {
  return gcm_crypt(KEY_OF(key), &header, true, in, out, size);
}

bool record_decrypt(struct record_key *key, struct record_header header,
                    struct tag claimed, const uint8_t *in, uint8_t *out,
                    uint16_t size) {
  struct tag right = gcm_crypt(KEY_OF(key), &header, false, in, out, size);
  uint8_t difference = 0;
  for (size_t i = 0; i < sizeof right.bytes; i++)
    difference |= right.bytes[i] ^ claimed.bytes[i];
  if (difference)
    memset(out, 0, size);
  return !difference;
}
