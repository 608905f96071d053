/* Answers requests, one a line: "login USER PASSWORD", "whoami", or
 * "motd OFFSET", which resumes the message of the day and has a bug. */
#include "keyring.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char motd[] = "Welcome.\n";

void audit(const char *event) { printf("audit: %s\n", event); }

static void answer(struct keyring *ring, const char *request) {
  char user[64];
  char password[64];
  if (sscanf(request, "login %63s %63s", user, password) == 2) {
    puts(keyring_login(ring, user, password) ? "ok" : keyring_error());
  } else if (strcmp(request, "whoami\n") == 0) {
    const char *name = keyring_user(ring);
    printf("you are %s\n", name ? name : "nobody");
  } else if (strncmp(request, "motd ", 5) == 0) {
    /* The bug: nothing checks the offset. */
    (void)fputs(motd + strtol(request + 5, NULL, 10), stdout);
  } else {
    puts("unknown request");
  }
}

int main(void) {
  struct keyring *ring = keyring_open("accounts.txt");
  if (!ring) {
    (void)fprintf(stderr, "server: %s\n", keyring_error());
    return 1;
  }
  char request[256];
  while (fgets(request, sizeof request, stdin)) {
    answer(ring, request);
    (void)fflush(stdout);
  }
  keyring_close(ring);
  return 0;
}
