/* usage: echo CERTIFICATE KEY
 *
 * A TLS echo server on the loopback interface, which prints its port. One call
 * is all that sets it apart from any other user of libssl. */
#include <arpa/inet.h>
#include <err.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <signal.h>
#include <unistd.h>

#include "provider/hive_tls.h"

static SSL_CTX *configure(const char *certificate, const char *key) {
  OSSL_LIB_CTX *library = OSSL_LIB_CTX_new();
  if (!library || !hive_tls_load(library))
    return NULL;
  SSL_CTX *tls = SSL_CTX_new_ex(library, NULL, TLS_server_method());
  if (!tls || SSL_CTX_use_certificate_chain_file(tls, certificate) != 1 ||
      SSL_CTX_use_PrivateKey_file(tls, key, SSL_FILETYPE_PEM) != 1 ||
      SSL_CTX_check_private_key(tls) != 1)
    return NULL;
  return tls;
}

static int listen_on_any_port(void) {
  struct sockaddr_in address = {.sin_family = AF_INET,
                                .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  int fd = socket(AF_INET, SOCK_STREAM, 0);
  if (fd < 0 || bind(fd, (struct sockaddr *)&address, size) || listen(fd, 16) ||
      getsockname(fd, (struct sockaddr *)&address, &size))
    err(1, "cannot listen");
  printf("%d\n", ntohs(address.sin_port));
  fflush(stdout);
  return fd;
}

static void serve(SSL_CTX *tls, int fd) {
  SSL *client = SSL_new(tls);
  if (client && SSL_set_fd(client, fd) && SSL_accept(client) == 1) {
    char text[SSL3_RT_MAX_PLAIN_LENGTH];
    int size;
    while ((size = SSL_read(client, text, sizeof text)) > 0)
      if (SSL_write(client, text, size) != size)
        break;
    SSL_shutdown(client);
  }
  ERR_print_errors_fp(stderr);
  SSL_free(client);
}

int main(int argc, char **argv) {
  if (argc != 3)
    errx(2, "usage: echo CERTIFICATE KEY");
  SSL_CTX *tls = configure(argv[1], argv[2]);
  if (!tls) {
    ERR_print_errors_fp(stderr);
    return 1;
  }
  signal(SIGPIPE, SIG_IGN);
  for (int listener = listen_on_any_port();;) {
    int fd = accept(listener, NULL, NULL);
    if (fd < 0)
      err(1, "cannot accept");
    serve(tls, fd);
    close(fd);
  }
}
