/* The key that goes with a certificate. Its file comes straight from the
 * kernel, so no buffer of the host's ever holds it. */
#include <openssl/pem.h>
#include <openssl/rsa.h>
#include <unistd.h>

#include "inside.h"

#define MAX_FILE_SIZE 32768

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

struct private_key *private_key_read(int fd, struct public_key *public) {
  EVP_PKEY *key = read_pem(fd);
  if (key && (EVP_PKEY_is_a(key, "RSA") || EVP_PKEY_is_a(key, "EC"))) {
    uint8_t *der = public->der;
    int size = i2d_PUBKEY(key, NULL);
    if (size > 0 && size <= (int)sizeof public->der &&
        i2d_PUBKEY(key, &der) == size) {
      public->size = size;
      return (struct private_key *)key;
    }
  }
  EVP_PKEY_free(key);
  return NULL;
}

PRI_FUN(keys) static bool choose_pss(EVP_PKEY_CTX *settings) {
  return EVP_PKEY_CTX_set_rsa_padding(settings, RSA_PKCS1_PSS_PADDING) > 0 &&
         EVP_PKEY_CTX_set_rsa_pss_saltlen(settings, RSA_PSS_SALTLEN_DIGEST) > 0;
}

size_t private_key_sign(struct private_key *key, const char *digest, bool pss,
                        const uint8_t *message, size_t size, uint8_t *signature,
                        size_t room) {
  EVP_MD_CTX *signer = EVP_MD_CTX_new();
  if (!signer)
    return 0;
  /* This saves a copy of the context, which would allow a second message. */
  EVP_MD_CTX_set_flags(signer, EVP_MD_CTX_FLAG_FINALISE);
  EVP_PKEY_CTX *settings;
  bool ok = EVP_DigestSignInit_ex(signer, &settings, digest, keys_library, NULL,
                                  (EVP_PKEY *)key, NULL) > 0 &&
            (!pss || choose_pss(settings)) &&
            EVP_DigestSign(signer, signature, &room, message, size) > 0;
  EVP_MD_CTX_free(signer);
  return ok ? room : 0;
}

void private_key_free(struct private_key *key) {
  EVP_PKEY_free((EVP_PKEY *)key);
}
