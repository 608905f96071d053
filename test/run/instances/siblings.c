// No instance reaches a sibling's memory, wherever that is and however it tries.
//
// RUN: %hive_cc -O2 -Wno-hive-escape -DHIVE_DISABLE %s -o %t.plain
// RUN: %hive_cc -O2 -Wno-hive-escape %s -o %t
// RUN: %hive_cc -O0 -Wno-hive-escape %s -o %t.O0
//
// RUN: %stopped %t variable load | FileCheck %s --check-prefixes=CHECK,VARIABLE
// RUN: %stopped %t heap load | FileCheck %s --check-prefixes=CHECK,HEAP
// RUN: %stopped %t large load | FileCheck %s --check-prefixes=CHECK,HEAP
// RUN: %stopped %t thread-local load | FileCheck %s --check-prefixes=CHECK,HEAP
// RUN: %stopped %t stack load | FileCheck %s --check-prefixes=CHECK,STACK
// RUN: %stopped %t parked load | FileCheck %s
// RUN: %stopped %t parked-stack load | FileCheck %s
// RUN: %stopped %t.O0 heap load | FileCheck %s
//
// RUN: %stopped %t heap memcpy | FileCheck %s
// RUN: %stopped %t heap long-memcpy | FileCheck %s
// RUN: %stopped %t heap strcpy | FileCheck %s
// RUN: %stopped %t heap printf | FileCheck %s
// RUN: %stopped %t heap write | FileCheck %s
// RUN: %stopped %t heap writev | FileCheck %s
// RUN: %stopped %t heap by-value | FileCheck %s
// RUN: %stopped %t heap atomic | FileCheck %s
// RUN: %stopped %t heap compare | FileCheck %s
// RUN: %stopped %t heap overrun | FileCheck %s
// RUN: %stopped %t heap store | FileCheck %s
//
// CHECK: ERROR: Hive: access-violation on address
// CHECK-NEXT: domain client reached outside the running instance
// CHECK: in thief
// VARIABLE: is at offset 0 of 'variable', a 16-byte variable of domain client
// HEAP: is in the heap of domain client
// STACK: is in a stack of domain client
//
// RUN: %stopped %t heap host | FileCheck %s --check-prefix=HOST
// RUN: %stopped %t variable host | FileCheck %s --check-prefix=HOST
// RUN: %stopped %t stack host | FileCheck %s --check-prefix=HOST
// HOST: READ by the host of memory that belongs to domain client
//
// RUN: %stopped %t heap stranger | FileCheck %s --check-prefix=STRANGER
// STRANGER: READ by domain other of memory that belongs to domain client

#include "../Inputs/secret.h"
#include "Inputs/clients.h"

#include <sys/uio.h>
#include <unistd.h>

static char **argv;
static hive_instance robber;

PRI_VAR(client) static char variable[SECRET_SIZE];
PRI_VAR(client) static _Thread_local char own[SECRET_SIZE];
PRI_VAR(client) static char *earlier_block;

struct big {
  char bytes[400];
};

__attribute__((noinline)) static void take(struct big value) {
  steal(value.bytes);
}

static void print_directly(const char *how, char *secret) {
  printf("stole ");
  fflush(stdout);
  if (!strcmp(how, "write"))
    EXPECT(write(1, secret, SECRET_SIZE - 1) > 0);
  else
    EXPECT(writev(1, &(struct iovec){secret, SECRET_SIZE - 1}, 1) > 0);
}

PRI_ENTRY(client) void prepare(void) { earlier_block = malloc(16); }

PRI_ENTRY(client) void thief(const char *how, char *secret, size_t size) {
  char copy[1 << 13] = {0};
  if (!strcmp(how, "load"))
    return steal(secret);
  if (!strncmp(how, "write", 5))
    return print_directly(how, secret);
  if (!strcmp(how, "by-value"))
    return take(*(struct big *)secret);
  if (!strcmp(how, "memcpy"))
    memcpy(copy, secret, size);
  if (!strcmp(how, "long-memcpy"))
    memcpy(copy, secret, 20 * size);
  if (!strcmp(how, "strcpy"))
    strcpy(copy, secret);
  if (!strcmp(how, "printf"))
    snprintf(copy, sizeof copy, "%.*s", (int)size, secret);
  if (!strcmp(how, "atomic"))
    for (size_t i = 0; i < size; i++)
      copy[i] = __atomic_exchange_n(secret + i, 0, __ATOMIC_RELAXED);
  if (!strcmp(how, "compare") && !memcmp(secret, "ABCDEFGH", 8))
    write_secret(copy);
  if (!strcmp(how, "store")) {
    *(volatile char *)secret = 'A';
    write_secret(copy);
  }
  // It starts in the thief's own block.
  size_t distance = secret - earlier_block;
  if (!strcmp(how, "overrun") && distance < sizeof copy - size) {
    memcpy(copy, earlier_block, distance + size);
    return steal(copy + distance);
  }
  steal(copy);
}

PRI_ENTRY(client) void nothing(void) {}
PRI_ENTRY(other) void stranger(const char *secret) { steal(secret); }

HIVE_HOST static void rob(char *secret) {
  // On mte, the victim's tag goes round to the thief.
  for (int i = 0; strstr(argv[1], "parked") && i < 50; i++) {
    robber = fresh();
    nothing();
  }
  use(robber);
  if (!strcmp(argv[2], "host"))
    steal(secret);
  else if (!strcmp(argv[2], "stranger"))
    stranger(secret);
  else
    thief(argv[2], secret, SECRET_SIZE);
}

PRI_ENTRY(client) void victim(void) {
  char frame[SECRET_SIZE];
  char *secret = IS("variable")             ? variable
                 : IS("thread-local")       ? own
                 : IS("large")              ? &((char *)malloc(1 << 20))[500000]
                 : strstr(argv[1], "stack") ? frame
                                            : malloc(sizeof(struct big));
  write_secret(secret);
  rob(secret);
}

int main(int argc, char **arguments) {
  argv = arguments;
  robber = fresh();
  prepare();
  fresh();
  victim();
}
