// Each instance has its own copy of every variable, and of the addresses in
// their initial values.
//
// RUN: %hive_cc -O0 -g -fhive-domain=client,instances -c %S/Inputs/other-file.c -o %t.o
// RUN: %hive_cc -O0 -g -pthread %s %t.o -o %t && %run %t
// RUN: %hive_cc -Og -g -fhive-domain=client,instances -c %S/Inputs/other-file.c -o %t.o
// RUN: %hive_cc -O2 -pthread %s %t.o -o %t && %run %t

#include "Inputs/clients.h"

#include <pthread.h>
#include <stdint.h>

int host_number = 40;
extern int shared_by_files, read_elsewhere(void);
extern int *const exported_table[];

PRI_VAR(client) static int count = 5;
PRI_VAR(client) static char zeros[1000];
PRI_VAR(client) static _Alignas(1024) char aligned[3];
PRI_VAR(client) int *elsewhere = &count;

struct ring {
  struct ring *next;
  const char *public_text;
  char *end;
  uintptr_t as_integer;
  int *in_host;
  struct __attribute__((packed)) {
    char odd;
    int *pointer;
  } packed;
};
PRI_VAR(client)
static struct ring ring = {
    &ring,        "text",     zeros + sizeof zeros, (uintptr_t)&count,
    &host_number, {1, &count}};

PRI_VAR(client) static _Thread_local int own = 3;
PRI_VAR(client) static _Thread_local int *own_pointer = &count;

PRI_ENTRY(client) int step(int by, int which) {
  static int calls;
  static int *const table[] = {&count, &calls};
  EXPECT(ring.next == &ring && ring.next->next == &ring);
  EXPECT(strcmp(ring.public_text, "text") == 0);
  EXPECT(ring.end == zeros + sizeof zeros && ring.end[-1] == calls);
  EXPECT(ring.as_integer == (uintptr_t)&count && ring.packed.pointer == &count);
  EXPECT(ring.in_host == &host_number && own_pointer == &count);
  EXPECT(exported_table[0] == &shared_by_files);
  EXPECT(exported_table[1] == &host_number);
  EXPECT(shared_by_files++ == 7 + calls);
  char *volatile address = aligned;
  EXPECT((uintptr_t)address % 1024 == 0);

  *table[which] += by;
  zeros[sizeof zeros - 1] = (char)++*table[!which];
  return read_elsewhere();
}

// Only the link can tell that the first is public, and the second not.
extern const char version[];
static const struct about {
  const void *text;
} about = {version}, indirect = {exported_table};

PRI_ENTRY(client) const struct about *describe(int which) {
  const struct about *volatile both[] = {&about, &indirect};
  EXPECT(*(int *const *)both[1]->text == &shared_by_files);
  return both[which];
}

PRI_ENTRY(client) int step_own(int by) { return own += by; }

static hive_instance all[40];

static void *in_new_thread(void *unused) {
  for (int i = 0; i < 40; i++) {
    use(all[i]);
    EXPECT(step_own(1000) == 1003);
  }
  return NULL;
}

int main(void) {
  for (int round = 1; round <= 3; round++)
    for (int i = 0; i < 40; i++) {
      use(all[i] = round == 1 ? fresh() : all[i]);
      EXPECT(step(i, 0) == 5 + round * i);
      EXPECT(step_own(i) == 3 + round * i);
    }

  // The second thread gets the first one's number, and not its values.
  for (int i = 0; i < 2; i++) {
    pthread_t thread;
    EXPECT(pthread_create(&thread, NULL, in_new_thread, NULL) == 0);
    EXPECT(pthread_join(thread, NULL) == 0);
  }
  EXPECT(step_own(0) == 3 + 3 * 39);

  EXPECT(describe(0) == &about && describe(0)->text == version);

  // A new instance starts afresh, in the memory of an old one.
  EXPECT(hive_destroy(all[39]) == 0);
  fresh();
  EXPECT(step(0, 0) == 5 && step_own(0) == 3);
}
