/* The doors of the domain that holds the key.
 *
 * They do not trust their caller. None takes a pointer that could be aimed at
 * the key: files arrive as descriptors, and data in a transfer buffer, which
 * settag checks and takes away from the host while the domain works on it.
 */
#ifndef VAULT_CIPHER_H
#define VAULT_CIPHER_H

#include <hive.h>
#include <stddef.h>
#include <stdint.h>

enum {
  CIPHER_KEY_SIZE = 32,
  CIPHER_NONCE_SIZE = 12,
  CIPHER_TAG_SIZE = 16,
  CIPHER_NAME_SIZE = 256,
};

/* A value on its way through the cipher, in whole pages that came from
 * hive_transfer_alloc. */
struct parcel {
  size_t size;                 /* Of `data`. */
  char name[CIPHER_NAME_SIZE]; /* Padded with zeros; authenticated only. */
  uint8_t nonce[CIPHER_NONCE_SIZE];
  uint8_t tag[CIPHER_TAG_SIZE];
  uint8_t data[];
};

/* Each returns 0, or -1 and sets errno. */

/* Writes a new random key to `fd`. */
PRI_ENTRY(cipher) int cipher_write_new_key(int fd);

/* Reads the key, once. EINVAL: the file has the wrong size. */
PRI_ENTRY(cipher) int cipher_load_key(int fd);

/* Encrypts `data` in place, and fills in `nonce` and `tag`. `capacity` is the
 * size of the parcel's pages. */
PRI_ENTRY(cipher) int cipher_seal(struct parcel *parcel, size_t capacity);

/* Undoes cipher_seal. EBADMSG: it is not authentic, and `data` is zeroed. */
PRI_ENTRY(cipher) int cipher_open(struct parcel *parcel, size_t capacity);

#endif
