/* AES-GCM for records. libssl passes a record's nonce, header and tag in calls
 * of their own. They wait here for the payload, so a record takes one entry. */
#include <openssl/evp.h>

#include "../record/record.h"
#include "provider.h"

#define FIXED_SIZE EVP_GCM_TLS_FIXED_IV_LEN
#define EXPLICIT_SIZE EVP_GCM_TLS_EXPLICIT_IV_LEN
#define TAG_SIZE sizeof(struct tag)

struct cipher {
  hive_instance instance;
  struct record_key *key;
  uint8_t key_size;
  bool encrypt;
  /* TLS 1.2 leaves the explicit nonce and the tag in the record. */
  bool whole_record;
  /* A record uses up its nonce. */
  bool has_nonce, has_tag, succeeded;
  struct record_header header;
  struct tag tag;
};

static void *cipher_new(uint8_t key_size) {
  const struct cipher cipher = {.key_size = key_size};
  return OPENSSL_memdup(&cipher, sizeof cipher);
}

static void drop_key(struct cipher *cipher) {
  record_key_free(cipher->key);
  if (cipher->instance)
    hive_destroy(cipher->instance);
  cipher->key = NULL;
  cipher->instance = 0;
}

static void cipher_free(void *cipher) {
  drop_key(cipher);
  OPENSSL_free(cipher);
}

static bool set_key(struct cipher *cipher, const uint8_t *key, size_t size) {
  drop_key(cipher);
  struct sealed sealed = {0};
  if (size != cipher->key_size || !copy_sealed(&sealed, key, size))
    return REFUSE("the key has the wrong size");
  cipher->instance = hive_create("record");
  if (!cipher->instance || hive_select(cipher->instance) ||
      !(cipher->key = deliver_record_key(sealed)))
    return REFUSE("there is no memory for a record key's instance");
  return true;
}

static bool set_data(struct cipher *cipher, const void *data, size_t size) {
  struct record_header *header = &cipher->header;
  if (header->data_size || !size || size > sizeof header->data)
    return REFUSE("a record has one header, of at most 16 bytes");
  memset(header->data, 0, sizeof header->data);
  memcpy(header->data, data, header->data_size = size);
  return true;
}

static bool set_one(struct cipher *cipher, const OSSL_PARAM *setting) {
  const char *name = setting->key;
  size_t size = setting->data_size;
  if (!strcmp(name, OSSL_CIPHER_PARAM_AEAD_TLS1_AAD)) {
    cipher->header.data_size = 0;
    return cipher->whole_record && size == EVP_AEAD_TLS1_AAD_LEN &&
           set_data(cipher, setting->data, size);
  }
  if (!strcmp(name, OSSL_CIPHER_PARAM_AEAD_TAG)) {
    if (cipher->encrypt || size != TAG_SIZE || !setting->data)
      return false;
    memcpy(&cipher->tag, setting->data, size);
    cipher->has_tag = true;
  } else if (!strcmp(name, OSSL_CIPHER_PARAM_AEAD_TLS1_IV_FIXED)) {
    if (size != FIXED_SIZE)
      return false;
    memcpy(cipher->header.nonce, setting->data, size);
    cipher->whole_record = true;
  } else if (!strcmp(name, OSSL_CIPHER_PARAM_AEAD_IVLEN)) {
    return OSSL_PARAM_get_size_t(setting, &size) &&
           size == sizeof cipher->header.nonce;
  }
  return true;
}

static int set(void *cipher, const OSSL_PARAM *setting) {
  for (; setting && setting->key; setting++)
    if (!set_one(cipher, setting))
      return REFUSE("AES-GCM can have only the settings that TLS uses");
  return 1;
}

static int start(struct cipher *cipher, bool encrypt, const uint8_t *key,
                 size_t key_size, const uint8_t *nonce, size_t nonce_size,
                 const OSSL_PARAM settings[]) {
  cipher->encrypt = encrypt;
  cipher->has_tag = cipher->succeeded = false;
  cipher->header.data_size = 0;
  if (nonce) {
    if (nonce_size != sizeof cipher->header.nonce)
      return REFUSE("the nonce has the wrong size");
    memcpy(cipher->header.nonce, nonce, nonce_size);
    cipher->has_nonce = true;
  }
  return (!key || set_key(cipher, key, key_size)) && set(cipher, settings);
}

static int start_encrypting(void *cipher, const uint8_t *key, size_t key_size,
                            const uint8_t *nonce, size_t nonce_size,
                            const OSSL_PARAM settings[]) {
  return start(cipher, true, key, key_size, nonce, nonce_size, settings);
}

static int start_decrypting(void *cipher, const uint8_t *key, size_t key_size,
                            const uint8_t *nonce, size_t nonce_size,
                            const OSSL_PARAM settings[]) {
  return start(cipher, false, key, key_size, nonce, nonce_size, settings);
}

static bool crypt_payload(struct cipher *cipher, const uint8_t *in,
                          uint8_t *out, size_t size) {
  cipher->succeeded = false;
  if (!cipher->key || !cipher->has_nonce || !cipher->header.data_size ||
      !(cipher->encrypt || cipher->has_tag) || size > UINT16_MAX)
    return REFUSE("AES-GCM takes only TLS records, each in one piece");
  if (hive_select(cipher->instance))
    return REFUSE("a record key's instance cannot be selected");
  if (cipher->encrypt)
    cipher->tag = record_encrypt(cipher->key, cipher->header, in, out, size);
  cipher->succeeded =
      cipher->encrypt ||
      record_decrypt(cipher->key, cipher->header, cipher->tag, in, out, size);
  cipher->has_nonce = false;
  cipher->header.data_size = 0;
  return cipher->succeeded;
}

/* RFC 5288. The header begins with the sequence number, which serves as the
 * explicit nonce, and ends with the payload's size. */
static bool crypt_whole_record(struct cipher *cipher, uint8_t *record,
                               size_t size, size_t *out_size) {
  if (size < EXPLICIT_SIZE + TAG_SIZE)
    return false;
  struct record_header *header = &cipher->header;
  uint8_t *payload = record + EXPLICIT_SIZE;
  size_t payload_size = size - EXPLICIT_SIZE - TAG_SIZE;
  header->data[EVP_AEAD_TLS1_AAD_LEN - 2] = payload_size >> 8;
  header->data[EVP_AEAD_TLS1_AAD_LEN - 1] = payload_size;

  if (cipher->encrypt)
    memcpy(record, header->data, EXPLICIT_SIZE);
  else
    memcpy(&cipher->tag, payload + payload_size, TAG_SIZE);
  memcpy(header->nonce + FIXED_SIZE, record, EXPLICIT_SIZE);
  cipher->has_nonce = cipher->has_tag = true;
  if (!crypt_payload(cipher, payload, payload, payload_size))
    return false;
  memcpy(payload + payload_size, &cipher->tag, TAG_SIZE);
  *out_size = cipher->encrypt ? size : payload_size;
  return true;
}

static int update(void *context, uint8_t *out, size_t *out_size, size_t room,
                  const uint8_t *in, size_t size) {
  struct cipher *cipher = context;
  *out_size = size;
  if (!out)
    return set_data(cipher, in, size);
  if (room < size)
    return 0;
  if (cipher->whole_record)
    return in == out && crypt_whole_record(cipher, out, size, out_size);
  return crypt_payload(cipher, in, out, size);
}

static int finish(void *context, uint8_t *out, size_t *out_size, size_t room) {
  const struct cipher *cipher = context;
  *out_size = 0;
  return cipher->succeeded;
}

static int describe(size_t key_size, OSSL_PARAM *value) {
  const struct {
    const char *name;
    size_t number;
  } facts[] = {{OSSL_CIPHER_PARAM_AEAD_TLS1_AAD_PAD, TAG_SIZE},
               {OSSL_CIPHER_PARAM_IVLEN, FIXED_SIZE + EXPLICIT_SIZE},
               {OSSL_CIPHER_PARAM_KEYLEN, key_size},
               {OSSL_CIPHER_PARAM_AEAD_TAGLEN, TAG_SIZE},
               {OSSL_CIPHER_PARAM_MODE, EVP_CIPH_GCM_MODE},
               {OSSL_CIPHER_PARAM_BLOCK_SIZE, 1},
               {OSSL_CIPHER_PARAM_AEAD, 1},
               {OSSL_CIPHER_PARAM_CUSTOM_IV, 1}};
  for (size_t i = 0; i < sizeof facts / sizeof *facts; i++)
    if (!strcmp(value->key, facts[i].name))
      return OSSL_PARAM_set_size_t(value, facts[i].number);
  return 1;
}

static int get(void *context, OSSL_PARAM *value) {
  const struct cipher *cipher = context;
  int ok = 1;
  for (; ok && value->key; value++) {
    if (strcmp(value->key, OSSL_CIPHER_PARAM_AEAD_TAG))
      ok = describe(cipher->key_size, value);
    else
      ok = cipher->encrypt && cipher->succeeded &&
           OSSL_PARAM_set_octet_string(value, &cipher->tag, TAG_SIZE);
  }
  return ok;
}

#define AES_GCM(bits)                                                          \
  static void *new_##bits(void *provider) { return cipher_new((bits) / 8); }   \
  static int describe_##bits(OSSL_PARAM values[]) {                            \
    return get(&(struct cipher){.key_size = (bits) / 8}, values);              \
  }                                                                            \
  static const OSSL_DISPATCH aes_##bits[] = {                                  \
      ROW(CIPHER_NEWCTX, cipher_newctx, new_##bits),                           \
      ROW(CIPHER_FREECTX, cipher_freectx, cipher_free),                        \
      ROW(CIPHER_ENCRYPT_INIT, cipher_encrypt_init, start_encrypting),         \
      ROW(CIPHER_DECRYPT_INIT, cipher_decrypt_init, start_decrypting),         \
      ROW(CIPHER_UPDATE, cipher_update, update),                               \
      ROW(CIPHER_FINAL, cipher_final, finish),                                 \
      ROW(CIPHER_GET_PARAMS, cipher_get_params, describe_##bits),              \
      ROW(CIPHER_GET_CTX_PARAMS, cipher_get_ctx_params, get),                  \
      ROW(CIPHER_SET_CTX_PARAMS, cipher_set_ctx_params, set),                  \
      {0}}

AES_GCM(128);
AES_GCM(256);

const OSSL_ALGORITHM hive_tls_ciphers[] = {
    {"AES-128-GCM:id-aes128-GCM", "provider=hive", aes_128, NULL},
    {"AES-256-GCM:id-aes256-GCM", "provider=hive", aes_256, NULL},
    {0}};
