// A wild argument of libc's faults in the domain, and not in the host. A stream
// that libc has locked for the call is unlocked again.
//
// RUN: %each_kind 'ordinary sandbox'

#include "Inputs/recovery.h"

#include <pthread.h>

enum { STRING, BUFFER, BLOCK, COPY, SIZE, SCAN, WAYS };

HIVE_HOST static void take(HIVE_IN(size) const char *data, size_t size) {
  (void)*(const volatile char *)data;
}

HIVE_ALLOW(box, take);
HIVE_ALLOW(box, fopen);
HIVE_ALLOW(box, fwrite);
HIVE_ALLOW(box, fscanf);

PRI_ENTRY(box) HIVE_ON_FAULT(FAILED) int misuse(int way, FILE *stream) {
  char *volatile wild = (char *)0x1000, local[8] = "";
  switch (way) {
  case STRING:
    return fopen(wild, "r") != NULL;
  case BUFFER:
    return fwrite(wild, 1, 10, stream);
  case BLOCK:
    free(wild);
    return 0;
  case COPY:
    take(wild, 10);
    return 0;
  case SIZE:
    take(local, 1UL << 46);
    return 0;
  default:
    return fscanf(stream, "%c", wild);
  }
}

static void *try_lock(void *stream) {
  EXPECT(ftrylockfile(stream) == 0);
  funlockfile(stream);
  return NULL;
}

int main(void) {
  FILE *stream = tmpfile();
  fputs("12 ", stream);
  fseek(stream, 0, SEEK_SET);
  for (int way = 0; way < WAYS; way++)
    EXPECT(misuse(way, stream) == FAILED && hive_last_fault());
  pthread_t thread;
  EXPECT(pthread_create(&thread, NULL, try_lock, stream) == 0);
  pthread_join(thread, NULL);
}
