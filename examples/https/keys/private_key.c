/* The key that goes with a certificate. Its file comes straight from the
 * kernel, so no buffer of the host's ever holds it. */
#include <openssl/ec.h>
#include <openssl/pem.h>
#include <openssl/rsa.h>
#include <stdlib.h>
#include <unistd.h>

#include "inside.h"

#define MAX_FILE_SIZE 32768

/* It has one of the two. libssl has already been through EVP for a signature,
 * so this spares it a second trip. */
struct private_key {
  RSA *rsa;
  EC_KEY *ec;
};

/* The default would ask the terminal, through the host's streams. */
PRI_FUN(keys)
static int no_password(char *password, int room, int writing, void *context) {
  return -1;
}

PRI_FUN(keys) static EVP_PKEY *read_pem(int fd) {
  char text[MAX_FILE_SIZE];
  ssize_t size = pread(fd, text, sizeof text, 0);
  BIO *input = size > 0 ? BIO_new_mem_buf(text, (int)size) : NULL;
  if (!input)
    return NULL;
  EVP_PKEY *key = PEM_read_bio_PrivateKey_ex(input, NULL, no_password, NULL,
                                             keys_library, NULL);
  BIO_free(input);
  return key;
}

PRI_FUN(keys) static bool describe(EVP_PKEY *key, struct public_key *public) {
  uint8_t *der = public->der;
  int size = i2d_PUBKEY(key, NULL);
  if (size <= 0 || size > (int)sizeof public->der ||
      i2d_PUBKEY(key, &der) != size)
    return false;
  public->size = size;
  return true;
}

struct private_key *private_key_read(int fd, struct public_key *public) {
  EVP_PKEY *parsed = read_pem(fd);
  struct private_key *key = parsed ? calloc(1, sizeof *key) : NULL;
  if (key && EVP_PKEY_is_a(parsed, "RSA"))
    key->rsa = EVP_PKEY_get1_RSA(parsed);
  else if (key && EVP_PKEY_is_a(parsed, "EC"))
    key->ec = EVP_PKEY_get1_EC_KEY(parsed);
  bool ok = key && (key->rsa || key->ec) && describe(parsed, public);
  EVP_PKEY_free(parsed);
  if (ok)
    return key;
  private_key_free(key);
  return NULL;
}

/* `signature` has room for any. Returns its size, or 0. */
PRI_FUN(keys)
static size_t sign_digest(const struct private_key *key, const EVP_MD *hash,
                          bool pss, const uint8_t *digest, unsigned digest_size,
                          uint8_t *signature) {
  unsigned size;
  if (key->ec)
    return !pss && ECDSA_sign(0, digest, (int)digest_size, signature, &size,
                              key->ec) == 1
               ? size
               : 0;
  if (!pss)
    return RSA_sign(EVP_MD_get_type(hash), digest, digest_size, signature,
                    &size, key->rsa) == 1
               ? size
               : 0;

  uint8_t padded[sizeof(struct public_key)]; /* Which holds the modulus. */
  int whole = RSA_size(key->rsa);
  bool ok = RSA_padding_add_PKCS1_PSS(key->rsa, padded, digest, hash,
                                      RSA_PSS_SALTLEN_DIGEST) == 1 &&
            RSA_private_encrypt(whole, padded, signature, key->rsa,
                                RSA_NO_PADDING) == whole;
  return ok ? whole : 0;
}

size_t private_key_sign(struct private_key *key, const char *digest_name,
                        bool pss, const uint8_t *message, size_t size,
                        uint8_t *signature, size_t room) {
  if (!key ||
      room < (size_t)(key->rsa ? RSA_size(key->rsa) : ECDSA_size(key->ec)))
    return 0;
  EVP_MD *hash = EVP_MD_fetch(keys_library, digest_name, NULL);
  uint8_t digest[EVP_MAX_MD_SIZE];
  unsigned digest_size = 0;
  size_t result = 0;
  if (hash && EVP_Digest(message, size, digest, &digest_size, hash, NULL) &&
      digest_size)
    result = sign_digest(key, hash, pss, digest, digest_size, signature);
  EVP_MD_free(hash);
  return result;
}

void private_key_free(struct private_key *key) {
  if (!key)
    return;
  RSA_free(key->rsa);
  EC_KEY_free(key->ec);
  free(key);
}
