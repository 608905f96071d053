/* The file in which the plugin in count.c keeps its totals. */
#ifndef BENCH_COUNTS_H
#define BENCH_COUNTS_H

#include <fcntl.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_THREADS = 64 };

/* There is one for each thread, and the first is the main thread's. */
struct counts {
  volatile uint64_t instructions, system_calls;
};

/* The file must have the right size. Returns NULL and sets errno on failure. */
static inline struct counts *map_counts(const char *path) {
  int fd = open(path, O_RDWR);
  if (fd < 0)
    return NULL;
  void *counts = mmap(NULL, MAX_THREADS * sizeof(struct counts),
                      PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
  close(fd);
  return counts == MAP_FAILED ? NULL : counts;
}

#endif
