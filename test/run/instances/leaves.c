// A trusted leaf has no guards, so its callers check its buffers.
//
// REQUIRES: pku
// RUN: %hive_cc -O2 -Wno-hive-escape -DHIVE_DISABLE %s %S/Inputs/leaf.S -o %t.plain
// RUN: %hive_cc -O2 -Wno-hive-escape %s %S/Inputs/leaf.S -o %t
// RUN: %run %t own | grep ABCDEFGHIJKLMNO
// RUN: %stopped %t assembly | FileCheck %s
// RUN: %stopped %t inline | FileCheck %s
// RUN: %stopped %t pointer | FileCheck %s
// RUN: %stopped %t overrun | FileCheck %s
// CHECK: domain client reached outside the running instance
//
// RUN: hive-scan --report %t | FileCheck %s --check-prefix=REPORT
// REPORT: domain client, with instances
// REPORT: 2 trusted leaves:
// REPORT-NEXT: copy_bytes copy_inline

#include "../Inputs/secret.h"
#include "Inputs/clients.h"

static char **argv;

HIVE_TRUSTED_LEAF PRI_FUN(client) void copy_bytes(HIVE_OUT(size) char *to,
                                                  HIVE_IN(size)
                                                      const char *from,
                                                  size_t size);

HIVE_TRUSTED_LEAF PRI_FUN(client) static void copy_inline(
    HIVE_OUT(size) char *to, HIVE_IN(size) const char *from, size_t size) {
  __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(size)::"memory");
}

PRI_ENTRY(client) char *keep(void) {
  char *secret = malloc(SECRET_SIZE);
  write_secret(secret);
  return secret;
}

PRI_ENTRY(client) void thief(const char *own, const char *secret) {
  char copy[1 << 13];
  __typeof__(copy_bytes) *volatile pointer = copy_bytes;
  size_t distance = IS("overrun") ? secret - own : 0;
  EXPECT(distance < sizeof copy - SECRET_SIZE);
  if (IS("inline"))
    copy_inline(copy, secret, SECRET_SIZE);
  else if (IS("pointer"))
    pointer(copy, secret, SECRET_SIZE);
  else
    copy_bytes(copy, IS("assembly") ? secret : own, distance + SECRET_SIZE);
  steal(copy + distance);
}

int main(int argc, char **arguments) {
  argv = arguments;
  hive_instance robber = fresh();
  char *own = keep();
  fresh();
  char *secret = keep();
  use(robber);
  thief(own, secret);
}
