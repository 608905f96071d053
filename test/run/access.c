// Nobody but its owner reaches a global, a heap block or a live frame.
//
// RUN: %hive_cc -O2 -pthread -DHIVE_DISABLE %s -o %t.plain
// RUN: %hive_cc -O2 -pthread %s -o %t
// RUN: %stopped %t data host | FileCheck %s
// RUN: %stopped %t data thread | FileCheck %s
// RUN: %stopped %t data domain | FileCheck %s
// RUN: %stopped %t bss host | FileCheck %s
// RUN: %stopped %t bss thread | FileCheck %s
// RUN: %stopped %t bss domain | FileCheck %s
// RUN: %stopped %t heap host | FileCheck %s
// RUN: %stopped %t heap thread | FileCheck %s
// RUN: %stopped %t heap domain | FileCheck %s
// RUN: %stopped %t stack host | FileCheck %s
// RUN: %stopped %t stack thread | FileCheck %s
// RUN: %stopped %t stack domain | FileCheck %s
//
// RUN: %hive_cc -O0 -pthread %s -o %t
// RUN: %stopped %t stack host | FileCheck %s
// RUN: %stopped %t heap domain | FileCheck %s
// RUN: %hive_cc -O2 -pthread -fhive-masks=bfxil %s -o %t
// RUN: %stopped %t stack host | FileCheck %s
// RUN: %stopped %t heap domain | FileCheck %s
//
// CHECK: =={{[0-9]+}}==ERROR: Hive: access-violation
// CHECK: READ
// CHECK: owner

#include "Inputs/secret.h"

#include <hive.h>
#include <pthread.h>
#include <string.h>

PRI_VAR(owner) static char data[SECRET_SIZE] = {1};
PRI_VAR(owner) static char bss[SECRET_SIZE];

static const char *object, *thief;

PRI_ENTRY(stranger) void steal_in_domain(char *secret) { steal(secret); }

HIVE_HOST static void *steal_in_host(void *secret) {
  steal(secret);
  return NULL;
}

HIVE_HOST static void attack(char *secret) {
  pthread_t thread;
  if (strcmp(thief, "host") == 0)
    steal_in_host(secret);
  else if (strcmp(thief, "domain") == 0)
    steal_in_domain(secret);
  else if (pthread_create(&thread, NULL, steal_in_host, secret) == 0)
    pthread_join(thread, NULL);
}

PRI_ENTRY(owner) void work(void) {
  char stack[SECRET_SIZE];
  char *secret = strcmp(object, "data") == 0   ? data
                 : strcmp(object, "bss") == 0  ? bss
                 : strcmp(object, "heap") == 0 ? domain_malloc(SECRET_SIZE)
                                               : stack;
  write_secret(secret);
  attack(secret);
}

int main(int argc, char **argv) {
  object = argv[1];
  thief = argv[2];
  work();
}
