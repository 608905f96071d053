// What is particular to system calls that go through copies, as in a Realm.
// REQUIRES: aarch64
// RUN: %build_domain %copying && %run_test

#include "check.h"

#include <hive.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <unistd.h>

enum { PAGE = 4096, LARGE = 1 << 20, DATAGRAM = 100000 };

static void large_transfers(void) {
  char *out = malloc(LARGE), *in = calloc(LARGE, 1);
  for (int i = 0; i < LARGE; i++)
    out[i] = (char)(i % 251);
  int file = memfd_create(PRIVATE("large"), 0), ends[2];
  assert(write(file, out, LARGE) == LARGE);
  assert(pread(file, in, LARGE, 0) == LARGE && !memcmp(in, out, LARGE));

  assert(socketpair(AF_UNIX, SOCK_DGRAM, 0, ends) == 0);
  struct iovec parts[] = {{out, DATAGRAM - 6}, {"public", 6}};
  assert(writev(ends[0], parts, 2) == DATAGRAM);
  assert(recv(ends[1], in, 1, MSG_PEEK | MSG_TRUNC) == DATAGRAM);
  int waiting;
  assert(ioctl(ends[1], FIONREAD, &waiting) == 0 && waiting == DATAGRAM);
  assert(read(ends[1], in, LARGE) == DATAGRAM);
  assert(!memcmp(in + DATAGRAM - 6, "public", 6));
  assert(in[DATAGRAM] == out[DATAGRAM]);
}

static void pages(void) {
  char *page = memset(aligned_alloc(PAGE, PAGE), 1, PAGE);
  unsigned char resident = 0;
  assert(mlock(page, PAGE) == 0 && munlock(page, PAGE) == 0);
  assert(mincore(page, PAGE, &resident) == 0 && resident);
  assert(madvise(page, PAGE, MADV_DONTDUMP) == 0 && page[PAGE - 1] == 1);
  assert(madvise(page, PAGE, MADV_DONTNEED) == 0 && page[PAGE - 1] == 0);
  assert(mprotect(page, PAGE, PROT_NONE) == -1 && errno == EACCES);
  assert(munmap(page, PAGE) == -1 && errno == EINVAL);
  assert(mmap(page, PAGE, PROT_READ, MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS,
              -1, 0) == MAP_FAILED);
  // Nothing says what this call would do with the memory.
  assert(syscall(SYS_times, page) == -1 && errno == EFAULT);
}

static int ends[2];
static sigjmp_buf escape;

static void feed(int number) { write(ends[1], PRIVATE("fed"), 4); }
static void jump_out(int number) { siglongjmp(escape, 1); }

HIVE_HOST static long mapped_pages(void) {
  long pages = 0;
  FILE *maps = fopen("/proc/self/maps", "r");
  for (long start, end; fscanf(maps, "%lx-%lx%*[^\n]", &start, &end) == 2;)
    pages += (end - start) / PAGE;
  fclose(maps);
  return pages;
}

// Each abandoned write would otherwise keep its block of 64 pages.
static void abandoned_calls(void) {
  static volatile long jumps, before;
  assert(pipe(ends) == 0 && close(ends[0]) == 0);
  signal(SIGPIPE, jump_out);
  sigsetjmp(escape, 1);
  if (jumps++ == 2)
    before = mapped_pages();
  if (jumps < 20)
    write(ends[1], PRIVATE("lost"), 4);
  assert(jumps == 20 && mapped_pages() - before < 64);
}

// A handler makes a call of its own while the read waits.
static void nested_calls(void) {
  char text[4];
  assert(pipe(ends) == 0);
  signal(SIGALRM, feed);
  setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {0, 50000}}, NULL);
  assert(read(ends[0], text, 4) == 4);
  assert_text(text, "fed");
}

void test(const char *argument) {
  large_transfers();
  pages();
  abandoned_calls();
  nested_calls();
}
