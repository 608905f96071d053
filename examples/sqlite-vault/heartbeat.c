#include "heartbeat.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Being initialised puts it before the key, in every build. */
char heartbeat_request[64] = "none";

void heartbeat(const char *payload, size_t claimed_length) {
  snprintf(heartbeat_request, sizeof heartbeat_request, "%s", payload);
  char *reply = malloc(claimed_length);
  if (!reply)
    err(EXIT_FAILURE, "cannot allocate the reply");
  memcpy(reply, heartbeat_request, claimed_length); /* The bug. */
  fwrite(reply, 1, claimed_length, stdout);
  free(reply);
}
