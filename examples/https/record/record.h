/* The doors of the domain `record`. Each instance holds the key of one
 * direction of one connection, and the caller selects it first. */
#ifndef HTTPS_RECORD_H
#define HTTPS_RECORD_H

#include <hive.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

HIVE_DOMAIN(record, HIVE_INSTANCES);

#define MAX_RECORD_KEY_SIZE 32

struct record_key;

/* By value, since that is how a secret goes from one domain to another. */
struct open_key {
  uint8_t size, bytes[MAX_RECORD_KEY_SIZE];
};

/* What AES-GCM takes beside the payload. The rest of `data` is zeros. */
struct record_header {
  uint8_t data[16], nonce[12], data_size;
};

struct tag {
  uint8_t bytes[16];
};

/* Finds the processor's features, for every instance. */
PRI_ENTRY(record) void record_start(void);

/* For deliver_record_key. Returns null on failure, as for a second key. */
PRI_ENTRY(record) struct record_key *record_key_new(struct open_key);

#ifdef HIVE_DISABLE
void record_key_free(struct record_key *);
#else
#define record_key_free(key) /* hive_destroy wipes it. */
#endif

/* Gives only zeros if the instance has no key. */
PRI_ENTRY(record)
struct tag record_encrypt(struct record_key *, struct record_header,
                          HIVE_SHARED(size) const uint8_t *in,
                          HIVE_SHARED(size) uint8_t *out, uint16_t size);
/* Leaves zeros in `out` if the tag is wrong. The right tag stays inside: two
 * tags for one nonce would give the authentication key away. */
PRI_ENTRY(record)
bool record_decrypt(struct record_key *, struct record_header, struct tag,
                    HIVE_SHARED(size) const uint8_t *in,
                    HIVE_SHARED(size) uint8_t *out, uint16_t size);

#endif
