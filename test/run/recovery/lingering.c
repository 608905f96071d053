// A dead call that is still in the host keeps what its life has opened, and the
// copies that it has lent, until it comes back. Later lives are not held up.
//
// RUN: %each_kind 'ordinary instances sandbox'

#include "Inputs/recovery.h"

#include <pthread.h>
#include <unistd.h>

static _Atomic int has_arrived, may_go;
static hive_instance instance;

HIVE_HOST static void linger(FILE *stream, HIVE_INOUT(8) char *text) {
  has_arrived = 1;
  while (!may_go)
    usleep(1000);
  EXPECT(!strcmp(text, "lent") && fputs(text, stream) >= 0 && !fflush(stream));
  text[0] = 'x';
}

HIVE_ALLOW(box, linger);
HIVE_ALLOW(box, fopen);

PRI_ENTRY(box) HIVE_ON_FAULT(FAILED) int stay(void) {
  char text[8] = "lent";
  linger(fopen("/dev/null", "w"), text);
  return 0;
}

PRI_ENTRY(box) HIVE_ON_FAULT(FAILED) int open_and_fail(void) {
  char path[] = "/dev/null";
  fopen(path, "w");
  return crash();
}

static void *run(void *unused) {
  if (instance)
    EXPECT(hive_select(instance) == 0);
  EXPECT(stay() == FAILED && is_fault("discarded", "box"));
  return NULL;
}

int main(void) {
  instance = open_box();
  int before = count_descriptors();
  pthread_t thread;
  EXPECT(pthread_create(&thread, NULL, run, NULL) == 0);
  while (!has_arrived)
    usleep(1000);
  EXPECT(open_and_fail() == FAILED && count_descriptors() == before + 2);
  for (int round = 0; round < 3; round++)
    EXPECT(open_and_fail() == FAILED && count_descriptors() == before + 2);
  may_go = 1;
  pthread_join(thread, NULL);
  EXPECT(count_descriptors() == before);
}
