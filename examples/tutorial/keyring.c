#include "keyring.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct keyring {
  char *user;
};

static char accounts[4096];
static char error[128];

struct keyring *keyring_open(const char *path) {
  int file = accounts[0] ? -1 : open(path, O_RDONLY);
  if (file >= 0) {
    bool whole =
        (size_t)read(file, accounts, sizeof accounts) < sizeof accounts;
    close(file);
    struct keyring *ring = whole ? calloc(1, sizeof *ring) : NULL;
    if (ring)
      return ring;
    memset(accounts, 0, sizeof accounts);
  }
  (void)snprintf(error, sizeof error, "cannot load %s", path);
  return NULL;
}

void keyring_close(struct keyring *ring) {
  memset(accounts, 0, sizeof accounts);
  free(ring->user);
  free(ring);
}

static bool is_listed(const char *account) {
  for (const char *line = accounts; *line; line += strspn(line, "\n")) {
    size_t length = strcspn(line, "\n");
    if (length == strlen(account) && memcmp(line, account, length) == 0)
      return true;
    line += length;
  }
  return false;
}

bool keyring_login(struct keyring *ring, const char *user,
                   const char *password) {
  char account[256];
  int length = snprintf(account, sizeof account, "%s:%s", user, password);
  bool accepted = (size_t)length < sizeof account && is_listed(account);

  char event[128];
  (void)snprintf(event, sizeof event, "%s %s",
                 accepted ? "accepted" : "refused", user);
  audit(event);

  if (accepted) {
    free(ring->user);
    ring->user = strdup(user);
  } else {
    (void)snprintf(error, sizeof error, "wrong password for %s", user);
  }
  return accepted;
}

const char *keyring_error(void) { return error; }

const char *keyring_user(struct keyring *ring) { return ring->user; }
