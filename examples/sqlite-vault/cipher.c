/* The key, and ChaCha20-Poly1305 (RFC 8439) on top of BearSSL, whose unchanged
 * files the build places in the same domain. */
#include "cipher.h"

#include <bearssl_block.h>
#include <errno.h>
#include <stdbool.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

/* BearSSL's block counter has 32 bits, and block 0 makes Poly1305's key. */
#define MAX_DATA_SIZE (UINT64_C(64) * UINT32_MAX)

PRI_VAR(cipher) static uint8_t vault_key[CIPHER_KEY_SIZE];
PRI_VAR(cipher) static bool key_is_loaded;

/* Static helpers need no annotation: each domain that calls one gets a copy. */
static int fail_with(int error) {
  errno = error;
  return -1;
}

static int fill_randomly(void *buffer, size_t size) {
  return getrandom(buffer, size, 0) == (ssize_t)size ? 0 : -1;
}

static bool tags_match(const uint8_t *a, const uint8_t *b) {
  uint8_t difference = 0;
  for (size_t i = 0; i < CIPHER_TAG_SIZE; i++)
    difference |= a[i] ^ b[i];
  return difference == 0;
}

int cipher_write_new_key(int fd) {
  uint8_t key[CIPHER_KEY_SIZE]; /* On the domain's stack, so private too. */
  if (fill_randomly(key, sizeof key) != 0)
    return -1;
  for (size_t done = 0; done < sizeof key;) {
    ssize_t count = write(fd, key + done, sizeof key - done);
    if (count < 0)
      return -1;
    done += (size_t)count;
  }
  return 0;
}

int cipher_load_key(int fd) {
  if (key_is_loaded)
    return fail_with(EALREADY);
  uint8_t file[CIPHER_KEY_SIZE + 1]; /* The spare byte shows a longer file. */
  size_t size = 0;
  while (size < sizeof file) {
    ssize_t count = read(fd, file + size, sizeof file - size);
    if (count < 0)
      return -1;
    if (count == 0)
      break;
    size += (size_t)count;
  }
  if (size != sizeof vault_key)
    return fail_with(EINVAL);
  memcpy(vault_key, file, sizeof vault_key);
  key_is_loaded = true;
  return 0;
}

PRI_FUN(cipher)
static void run_aead(struct parcel *parcel, uint8_t *tag, bool encrypt) {
  br_poly1305_ctmul_run(vault_key, parcel->nonce, parcel->data, parcel->size,
                        parcel->name, sizeof parcel->name, tag,
                        br_chacha20_ct_run, encrypt);
}

/* On success the parcel is the domain's, until settagZero hands it back. */
PRI_FUN(cipher) static int take(struct parcel *parcel, size_t capacity) {
  if (!key_is_loaded || capacity < sizeof *parcel)
    return fail_with(EINVAL);
  if (settag(parcel, capacity) != 0)
    return -1;
  if (parcel->size <= capacity - sizeof *parcel &&
      parcel->size <= MAX_DATA_SIZE)
    return 0;
  settagZero(parcel, capacity);
  return fail_with(EINVAL);
}

int cipher_seal(struct parcel *parcel, size_t capacity) {
  /* A caller who chose the nonce could use it twice. */
  uint8_t nonce[CIPHER_NONCE_SIZE];
  if (fill_randomly(nonce, sizeof nonce) != 0 || take(parcel, capacity) != 0)
    return -1;
  memcpy(parcel->nonce, nonce, sizeof nonce);
  run_aead(parcel, parcel->tag, true);
  return settagZero(parcel, capacity);
}

int cipher_open(struct parcel *parcel, size_t capacity) {
  if (take(parcel, capacity) != 0)
    return -1;
  uint8_t tag[CIPHER_TAG_SIZE];
  run_aead(parcel, tag, false);
  bool authentic = tags_match(tag, parcel->tag);
  if (!authentic)
    memset(parcel->data, 0, parcel->size);
  if (settagZero(parcel, capacity) != 0)
    return -1;
  return authentic ? 0 : fail_with(EBADMSG);
}
