// A domain's hive_select stays in the Realm, and answers as the host's does.
//
// RUN: %hive_cc -O2 -pthread %s -o %t
// RUN: %run %t

#include "../instances/Inputs/clients.h"

#include <pthread.h>

PRI_VAR(client) static int name;

PRI_ENTRY(client) void set_name(int value) { name = value; }
PRI_ENTRY(client) int get_name(void) { return name; }

PRI_ENTRY(single) int name_of(hive_instance instance) {
  return hive_select(instance) ? -errno : get_name();
}

static hive_instance all[3];

static void *stranger(void *unused) {
  EXPECT(name_of(all[0]) == -EPERM && name_of(all[1]) == 1);
  return NULL;
}

int main(void) {
  for (int i = 0; i < 3; i++) {
    all[i] = fresh();
    set_name(i);
  }
  for (int i = 0; i < 3; i++)
    EXPECT(name_of(all[i]) == i && hive_selected("client") == all[i]);

  EXPECT(hive_destroy(all[2]) == 0 && name_of(all[2]) == -ESTALE);
  EXPECT(name_of(all[2] + (1UL << 32)) == -EINVAL && name_of(0) == -EINVAL);
  for (int bit = 0; bit < 64; bit++) {
    hive_instance forged = all[1] ^ 1UL << bit;
    EXPECT(name_of(forged) < 0);
  }

  pthread_t thread;
  EXPECT(hive_own(all[0]) == 0 && name_of(all[0]) == 0);
  EXPECT(pthread_create(&thread, NULL, stranger, NULL) == 0);
  EXPECT(pthread_join(thread, NULL) == 0);
}
