// The host chooses when a private callback runs, but cannot run it twice, or on
// an argument of its own.
// UNSUPPORTED: as-instances
// RUN: %hive_cc -O2 -DHIVE_DISABLE %s -o %t -Wl,--wrap=pthread_create
// RUN: %run %t other | FileCheck %s --check-prefix=LEAK
// RUN: %hive_cc -O2 %s -o %t -Wl,--wrap=pthread_create
// RUN: %run %t once | FileCheck %s --check-prefix=ONCE
// RUN: not %run %t twice 2>&1 | FileCheck %s
// RUN: not %run %t other 2>&1 | FileCheck %s --implicit-check-not=swordfish
// LEAK: swordfish
// ONCE: greeting
// CHECK: ERROR: Hive: bad-pointer

#include <hive.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

PRI_VAR(1) char password[] = "swordfish", greeting[] = "greeting";

PRI_ENTRY(1) void *locate(void) { return password; }

PRI_FUN(1) void *print(void *text) {
  puts(text);
  return NULL;
}

PRI_ENTRY(1) void greet(void) {
  pthread_t thread;
  pthread_create(&thread, NULL, print, greeting);
}

static void *(*routine)(void *), *argument;

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*start)(void *), void *value) {
  routine = start;
  argument = value;
  return 0;
}

int main(int argc, char **argv) {
  greet();
  routine(strcmp(argv[1], "other") == 0 ? locate() : argument);
  if (strcmp(argv[1], "twice") == 0)
    routine(argument);
}
