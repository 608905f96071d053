// What a wrapper lent to the host is gone after the call. The host's stream
// remembers where the data was, and looks again later.
// RUN: %hive_cc -O2 -DHIVE_DISABLE %s -o %t && %run %t | FileCheck %s --check-prefix=LEAK
// RUN: %hive_cc -O2 %s -o %t && %run %t | FileCheck %s
// LEAK: during 'secret', after 'secret'
// CHECK: during 'secret', after ''

#define _GNU_SOURCE
#include <hive.h>
#include <stdio.h>

PRI_VAR(1) char secret[] = "secret";

PRI_ENTRY(1) void send_secret(FILE *stream) {
  fwrite(secret, 1, sizeof secret, stream);
}

static const char *seen;

static ssize_t receive(void *cookie, const char *data, size_t size) {
  if (size)
    printf("during '%s', ", seen = data);
  return size;
}

int main(void) {
  FILE *stream =
      fopencookie(NULL, "w", (cookie_io_functions_t){.write = receive});
  setvbuf(stream, NULL, _IONBF, 0);
  send_secret(stream);
  printf("after '%s'\n", seen);
}
