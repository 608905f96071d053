/* The key schedule of TLS 1.3 (RFC 8446, section 7.1). */
#include <string.h>
#include <sys/param.h>

#include "inside.h"

HIVE_PRAGMA(domain(keys))

#define PREFIX "tls13 "
#define PREFIX_SIZE (sizeof PREFIX - 1)

static void expand_label(enum hash hash, const struct secret *secret,
                         const char *label, uint8_t label_size,
                         const uint8_t *context, uint8_t context_size,
                         uint8_t *out, uint16_t size) {
  const uint8_t sizes[] = {size >> 8, size, PREFIX_SIZE + label_size};
  uint8_t block[MAX_SECRET_SIZE], number = 1;
  for (size_t done = 0; done < size; done += hash, number++) {
    struct hmac mac;
    hmac_start(&mac, hash, secret);
    hmac_add(&mac, block, done ? hash : 0);
    hmac_add(&mac, sizes, sizeof sizes);
    hmac_add(&mac, PREFIX, PREFIX_SIZE);
    hmac_add(&mac, label, label_size);
    hmac_add(&mac, &context_size, 1);
    hmac_add(&mac, context, context_size);
    hmac_add(&mac, &number, 1);
    hmac_finish(&mac, block);
    memcpy(out + done, block, MIN(size - done, hash));
  }
}

refusal tls13_extract(enum hash hash, struct sealed previous,
                      struct sealed input, uint8_t *out, size_t size) {
  if ((hash != HASH_SHA256 && hash != HASH_SHA384) || size != hash)
    return "the hash is unknown";

  /* The first stage takes a ticket's key, and the second an exchange's. */
  struct secret key = {.size = hash}, salt = {.size = hash};
  if (input.size && !unseal(&input, previous.size != 0, &key))
    return "a secret from outside the domain cannot be used";
  if (previous.size) {
    struct secret secret;
    if (!unseal(&previous, 0, &secret))
      return "a secret from outside the domain cannot be used";
    uint8_t empty[MAX_SECRET_SIZE];
    hash_nothing(hash, empty);
    expand_label(hash, &secret, "derived", strlen("derived"), empty, hash,
                 salt.bytes, hash);
  }

  struct hmac mac;
  hmac_start(&mac, hash, &salt);
  hmac_add(&mac, key.bytes, key.size);
  hmac_finish(&mac, out);
  seal(out, size);
  return NULL;
}

static bool is(const char *label, size_t size, const char *name) {
  return size == strlen(name) && !memcmp(label, name, size);
}

/* No other secret derives from these. An exporter's own label could be "iv",
 * but comes with a context. */
static bool is_public(const char *label, size_t size, bool has_context) {
  if (has_context)
    return is(label, size, "exporter");
  return is(label, size, "iv") || is(label, size, "finished");
}

refusal tls13_expand(enum hash hash, struct sealed sealed, const char *label,
                     uint8_t label_size, const uint8_t *context,
                     uint8_t context_size, uint8_t *out, uint16_t size) {
  if (hash != HASH_SHA256 && hash != HASH_SHA384)
    return "the hash is unknown";
  if (is(label, label_size, "ext binder"))
    return "an external pre-shared key cannot be used";
  bool public = is_public(label, label_size, context_size);
  if (label_size > UINT8_MAX - PREFIX_SIZE || size > UINT8_MAX * hash ||
      (!public && size % BLOCK_SIZE))
    return "the label or the output has a bad size";

  struct secret secret;
  if (!unseal(&sealed, 0, &secret))
    return "a secret from outside the domain cannot be used";
  expand_label(hash, &secret, label, label_size, context, context_size, out,
               size);
  if (!public)
    seal(out, size);
  return NULL;
}
