// A reset releases the descriptors, streams and mappings that the domain opened,
// and no others. Its callbacks are forgotten.
//
// RUN: %each_kind 'ordinary instances sandbox transient transient-sandbox' -D_GNU_SOURCE

#include "Inputs/recovery.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

enum { SIZE = 1 << 16 };

HIVE_ALLOW(box, open);
HIVE_ALLOW(box, close);
HIVE_ALLOW(box, dup);
HIVE_ALLOW(box, dup2);
HIVE_ALLOW(box, pipe);
HIVE_ALLOW(box, socket);
HIVE_ALLOW(box, socketpair);
HIVE_ALLOW(box, fopen);
HIVE_ALLOW(box, fdopen);
HIVE_ALLOW(box, fclose);
HIVE_ALLOW(box, opendir);
HIVE_ALLOW(box, mmap);
HIVE_ALLOW(box, munmap);
HIVE_ALLOW(box, hive_keep_descriptor);
HIVE_ALLOW(box, hive_keep_mapping);

static char *map(size_t size) {
  return mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS,
              -1, 0);
}

static int is_mapped(char *start) { return msync(start, SIZE, MS_ASYNC) == 0; }

static char *mapping;
static int while_open;

HIVE_HOST static void look(char *start) {
  mapping = start;
  while_open = count_descriptors();
  EXPECT(is_mapped(start) && !is_mapped(start + SIZE) &&
         is_mapped(start + 2 * SIZE));
}
HIVE_ALLOW(box, look);

PRI_ENTRY(box) HIVE_ON_FAULT(FAILED) int open_all(int hosts, int fails) {
  int pair[2];
  int file = open("/dev/null", O_RDONLY);
  dup(file);
  dup2(file, 100);
  dup2(file, hosts);
  pipe(pair);
  socketpair(AF_UNIX, SOCK_STREAM, 0, pair);
  close(pair[0]);
  socket(AF_UNIX, SOCK_DGRAM, 0);
  fopen("/dev/null", "r");
  fclose(fopen("/dev/null", "r"));
  fdopen(dup(file), "r");
  opendir("/");
  char *pages = map(3 * SIZE);
  munmap(pages + SIZE, SIZE);
  look(pages);
  return fails ? crash() : 0;
}

PRI_ENTRY(box) int open_one(int is_kept) {
  int file = open("/dev/null", O_RDONLY);
  if (is_kept)
    hive_keep_descriptor(file);
  return file;
}

PRI_ENTRY(box) char *map_for_host(void) {
  char *pages = map(SIZE);
  hive_keep_mapping(pages);
  return pages;
}

PRI_ENTRY(box) HIVE_ON_FAULT(FAILED) int fail(void) { return crash(); }
PRI_ENTRY(other) int open_other(void) { return open("/dev/null", O_RDONLY); }

#if !(KIND & (HIVE_SANDBOX | HIVE_TRANSIENT))
PRI_FUN(box) static void too_late(void) { _exit(4); }
PRI_FUN(box) static void far_too_late(void *value) { _exit(5); }

PRI_ENTRY(box) void register_callbacks(void) {
  pthread_key_t key;
  atexit(too_late);
  pthread_key_create(&key, far_too_late);
  pthread_setspecific(key, &key);
}
#else
static void register_callbacks(void) {}
#endif

static void *register_and_fail(void *instance) {
  if (instance)
    hive_select((hive_instance)instance);
  register_callbacks();
  EXPECT(fail() == FAILED);
  return NULL;
}

#if !KIND
PRI_ENTRY(box) HIVE_ON_FAULT(FAILED) int take(char *pages, char **allocated) {
  *allocated = hive_transfer_alloc(SIZE);
  settag(pages, SIZE);
  pages[0] = 's';
  return crash();
}

static void check_transfer_buffers(void) {
  char *lent = hive_transfer_alloc(SIZE), *allocated;
  EXPECT(take(lent, &allocated) == FAILED);
  EXPECT(lent[0] == 0 && hive_transfer_free(lent) == 0);
  EXPECT(hive_transfer_free(allocated) == -1 && errno == EINVAL);
}
#else
static void check_transfer_buffers(void) {}
#endif

static int is_open(int descriptor) { return fcntl(descriptor, F_GETFD) >= 0; }

int main(void) {
  hive_instance instance = open_box();
  int hosts = open("/dev/zero", O_RDONLY), others = open_other();
  int before = count_descriptors();
  for (int round = 0; round < 3; round++) {
    EXPECT(open_all(hosts, 1) == FAILED && while_open == before + 10);
    EXPECT(count_descriptors() == before && is_open(hosts) && is_open(others));
    EXPECT(!is_mapped(mapping) && !is_mapped(mapping + 2 * SIZE));
  }

  EXPECT(open_all(hosts, 0) == 0);
  EXPECT(count_descriptors() == before + ((KIND)&HIVE_TRANSIENT ? 0 : 10));
  int kept = open_one(1), reused = open_one(0);
  char *pages = map_for_host();
  close(reused);
  EXPECT(open("/dev/zero", O_RDONLY) == reused);
  EXPECT(fail() == FAILED && count_descriptors() == before + 2);
  EXPECT(is_open(kept) && is_open(reused) && is_mapped(pages));

  if (instance) {
    int siblings = open_one(0);
    open_box();
    EXPECT(fail() == FAILED && is_open(siblings));
  }

  check_transfer_buffers();
  pthread_t thread;
  pthread_create(&thread, NULL, register_and_fail, (void *)instance);
  pthread_join(thread, NULL);
}
