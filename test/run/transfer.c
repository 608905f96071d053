// settag and settagZero move pages between the host and a domain.
//
// UNSUPPORTED: as-instances
// RUN: %hive_cc -O2 -pthread -DHIVE_DISABLE %s -o %t.plain
// RUN: %hive_cc -O2 -pthread %s -o %t
// RUN: %run %t.plain round-trip
// RUN: %run %t round-trip
// RUN: %run %t threads
// RUN: %run %t misuse
// RUN: %stopped %t host | FileCheck %s
// RUN: %stopped %t domain | FileCheck %s
//
// CHECK: ERROR: Hive: access-violation
// CHECK: transfer

#include "Inputs/check.h"
#include "Inputs/secret.h"

#include <errno.h>
#include <hive.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

#define FAILS(call, error) EXPECT((call) == -1 && errno == (error))

static size_t page;

PRI_ENTRY(1) int take(char *pages, size_t size) { return settag(pages, size); }
PRI_ENTRY(1) int give(char *pages, size_t size) {
  return settagZero(pages, size);
}
PRI_ENTRY(1) void fill(char *pages) { write_secret(pages); }
PRI_ENTRY(1) char *allocate(void) { return hive_transfer_alloc(1); }
PRI_ENTRY(1) int take_heap(void) {
  return settag(aligned_alloc(page, page), page);
}

PRI_ENTRY(2) int stranger_takes(char *pages) { return settag(pages, page); }
PRI_ENTRY(2) int stranger_gives(char *pages) { return settagZero(pages, page); }
PRI_ENTRY(2) char stranger_reads(const volatile char *pages) { return *pages; }
PRI_ENTRY(2) void stranger_steals(char *pages) { steal(pages); }

static void round_trip(char *buffer) {
  for (int round = 0; round < 3; round++) {
    buffer[100] = (char)round;
    EXPECT(take(buffer, page) == 0);
    fill(buffer);
    buffer[page] = 1; // The second page is still the host's.
    EXPECT(give(buffer, page) == 0);
    EXPECT(buffer[0] == 'A' && buffer[100] == round);
    EXPECT(stranger_reads(buffer + 1) == 'B');
  }
  EXPECT(hive_transfer_free(buffer) == 0);
  buffer = hive_transfer_alloc(page);
  EXPECT(buffer[0] == 0);
}

enum { READERS = 4, ROUNDS = 300 };
static pthread_barrier_t barrier;

static void *read_each_round(void *buffer) {
  for (int round = 0; round < ROUNDS; round++) {
    pthread_barrier_wait(&barrier);
    EXPECT(stranger_reads(buffer) == (char)round);
    pthread_barrier_wait(&barrier);
  }
  return NULL;
}

// Domains race to be the first to touch a page that the host has got back.
static void race(char *buffer) {
  pthread_t thread;
  pthread_barrier_init(&barrier, NULL, READERS + 1);
  for (int i = 0; i < READERS; i++)
    pthread_create(&thread, NULL, read_each_round, buffer);
  for (int round = 0; round < ROUNDS; round++) {
    *buffer = (char)round;
    EXPECT(take(buffer, page) == 0 && give(buffer, page) == 0);
    pthread_barrier_wait(&barrier);
    pthread_barrier_wait(&barrier);
  }
}

static void misuse(char *buffer) {
  char *own = allocate();
  FAILS(take(buffer + 16, page), EINVAL);
  FAILS(take(buffer, 16), EINVAL);
  FAILS(take(buffer, 0), EINVAL);
  FAILS(take(buffer, 3 * page), EINVAL);
  FAILS(take(buffer, -page), EINVAL);
  FAILS(take(own + page, page), EINVAL);
  FAILS(take(aligned_alloc(page, page), page), EINVAL);
  FAILS(take_heap(), EINVAL);
  FAILS(stranger_takes(own), EPERM);
  FAILS(stranger_gives(own), EPERM);
  FAILS(hive_transfer_free(own), EPERM);
  FAILS(hive_transfer_free(buffer + page), EINVAL);
  EXPECT(!hive_transfer_alloc(-1UL) && errno == ENOMEM);
  EXPECT(hive_transfer_free(buffer) == 0);
  FAILS(hive_transfer_free(buffer), EINVAL);
}

int main(int argc, char **argv) {
  page = sysconf(_SC_PAGESIZE);
  char *buffer = hive_transfer_alloc(2 * page);
  if (strcmp(argv[1], "round-trip") == 0) {
    round_trip(buffer);
  } else if (strcmp(argv[1], "threads") == 0) {
    race(buffer);
  } else if (strcmp(argv[1], "misuse") == 0) {
    misuse(buffer);
  } else {
    EXPECT(take(buffer, 2 * page) == 0);
    fill(buffer + page);
    if (strcmp(argv[1], "host") == 0)
      steal(buffer + page);
    else
      stranger_steals(buffer + page);
  }
}
