// A domain's view of the host's memory follows every change that the host makes.
//
// RUN: %hive_cc -O2 -pthread -I%src %s -o %t
// RUN: %run %t changes %t.file
// RUN: not %run %t unmapped 2>&1 | FileCheck %s --check-prefixes=CHECK,SEGV
// RUN: not %run %t read-only 2>&1 | FileCheck %s --check-prefixes=CHECK,SEGV
// RUN: not %run %t truncated %t.file 2>&1 | FileCheck %s --check-prefixes=CHECK,BUS
//
// CHECK: ERROR: Hive: crash
// SEGV: domain 1 got SIGSEGV
// BUS: domain 1 got SIGBUS

#define _GNU_SOURCE
#include "Inputs/usage.h"

#include <fcntl.h>
#include <hive.h>
#include <pthread.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PAGE = 4096, BOTH = PROT_READ | PROT_WRITE };

PRI_VAR(1) static int private_word = 7;

PRI_ENTRY(1) int load(volatile int *word) { return *word; }
PRI_ENTRY(1) void store(volatile int *word, int value) { *word = value; }
PRI_ENTRY(1) uintptr_t private_address(void) {
  return (uintptr_t)&private_word;
}
PRI_ENTRY(1) void wait_for(volatile int *word, int value) {
  while (*word != value)
    ;
}
PRI_ENTRY(1) int use_heap(size_t size) {
  char *volatile block = malloc(size);
  memset(block, 1, size);
  int pages = (int)usage().private_pages;
  free(block);
  return pages;
}

static int *map(void *at, int flags, int fd) {
  void *page =
      mmap(at, PAGE, BOTH,
           flags | (at ? MAP_FIXED : 0) | (fd < 0 ? MAP_ANONYMOUS : 0), fd, 0);
  EXPECT(page != MAP_FAILED);
  return page;
}

static int make_file(const char *path) {
  int fd = open(path, O_RDWR | O_CREAT | O_TRUNC, 0600);
  EXPECT(fd >= 0 && ftruncate(fd, PAGE) == 0);
  return fd;
}

static void *wait_inside(void *word) {
  wait_for(word, 5);
  return NULL;
}

static void changes(const char *path) {
  int *page = map(NULL, MAP_PRIVATE, -1), *other = map(NULL, MAP_PRIVATE, -1);
  // The first access finds the kernel's page of zeros.
  EXPECT(load(page) == 0);
  *page = 1;
  EXPECT(load(page) == 1);
  EXPECT(madvise(page, PAGE, MADV_DONTNEED) == 0 && load(page) == 0);
  store(page, 2);
  EXPECT(load(map(page, MAP_PRIVATE, -1)) == 0);
  store(other, 3);
  EXPECT(mremap(other, PAGE, PAGE, MREMAP_MAYMOVE | MREMAP_FIXED, page) ==
         page);
  EXPECT(load(page) == 3);

  // A child shares the page until one of them writes.
  int ends[2], status;
  EXPECT(pipe(ends) == 0);
  if (!fork())
    _exit(read(ends[0], &status, 1) != 1 || *page != 3);
  store(page, 4);
  EXPECT(write(ends[1], "", 1) == 1 && wait(&status) > 0 && status == 0);
  EXPECT(*page == 4);

  // The page changes under a thread that is in the domain.
  pthread_t thread;
  EXPECT(pthread_create(&thread, NULL, wait_inside, page) == 0);
  usleep(20000);
  *map(page, MAP_PRIVATE, -1) = 5;
  EXPECT(pthread_join(thread, NULL) == 0);

  int fd = make_file(path), word;
  page = map(NULL, MAP_SHARED, fd);
  for (int value = 6; value < 8; value++) {
    store(page, value);
    EXPECT(msync(page, PAGE, MS_SYNC) == 0);
    EXPECT(pread(fd, &word, sizeof word, 0) > 0 && word == value);
  }

  // What the host maps at a private address is its own affair.
  int *variable = (int *)private_address();
  map((void *)(private_address() & -PAGE), MAP_PRIVATE, -1);
  *variable = 8;
  EXPECT(load(variable) == 7);

  int most = use_heap(16 << 20);
  EXPECT(most > 4096 && usage().private_pages < most - 2048);
}

int main(int argc, char **argv) {
  if (!strcmp(argv[1], "changes")) {
    changes(argv[2]);
    return 0;
  }
  int fd = argc > 2 ? make_file(argv[2]) : -1;
  int *page = map(NULL, MAP_SHARED, fd);
  store(page, 1);
  if (!strcmp(argv[1], "unmapped"))
    munmap(page, PAGE);
  else if (!strcmp(argv[1], "read-only"))
    mprotect(page, PAGE, PROT_READ);
  else
    ftruncate(fd, 0);
  store(page, 2);
}
