// A sandbox reads the host, and cannot write it however it tries. An ordinary
// domain shows that each attempt would succeed.
//
// RUN: %each_kind 'ordinary sandbox sandboxes' -D_GNU_SOURCE
// RUN: %each_kind 'transient-sandbox' -D_GNU_SOURCE -O0
//
// RUN: not %run %t.sandbox store 2>&1 | FileCheck %s
// RUN: not %run %t.sandbox read 2>&1 | FileCheck %s
// CHECK: ERROR: Hive: access-violation on address
// CHECK-NEXT: WRITE by domain box of memory that belongs to the host
// CHECK: in attempt

#include "../recovery/Inputs/recovery.h"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

enum { SIZE = 4096 };

struct big {
  long words[100];
};
typedef long vector __attribute__((vector_size(16)));

_Alignas(64) char variable[SIZE];
static _Alignas(64) _Thread_local char local[SIZE];
static int sockets[2];
static FILE *stream;

HIVE_HOST static void fill_in(HIVE_OUT(1) int *out) { *out = 1; }

HIVE_ALLOW(box, fill_in);
HIVE_ALLOW(box, read);
HIVE_ALLOW(box, readv);
HIVE_ALLOW(box, recvmsg);
HIVE_ALLOW(box, write);
HIVE_ALLOW(box, writev);
HIVE_ALLOW(box, stat);
HIVE_ALLOW(box, getcwd);
HIVE_ALLOW(box, fread);
HIVE_ALLOW(box, fgets);
HIVE_ALLOW(box, pipe);
HIVE_ALLOW(box, clock_gettime);
HIVE_ALLOW(box, printf);
HIVE_ALLOW(box, munmap);
HIVE_ALLOW(box, mmap);

#define WAYS(way)                                                              \
  way(store, *(volatile char *)to = 1) way(                                    \
      by_name, to == variable                                                  \
                   ? variable[9] = 1                                           \
                   : (to[9] = 1)) way(after_load,                              \
                                      *(volatile long *)to =                   \
                                          *(volatile long *)to +               \
                                          1) way(vector,                       \
                                                 *(volatile vector *)to =      \
                                                     ((vector){1, 2}))         \
      way(structure, *(struct big *)to = *(const struct big *)text) way(       \
          atomic, __atomic_fetch_add((int *)to, 1, __ATOMIC_SEQ_CST))          \
          way(release, __atomic_store_n((int *)to, 1, __ATOMIC_RELEASE)) way(  \
              exchange, __sync_bool_compare_and_swap((long *)to, 0, 1))        \
              way(memset, memset(to, 1, size)) way(                            \
                  memcpy,                                                      \
                  memcpy(to, text, size)) way(strcpy, strcpy(to, text))        \
                  way(snprintf, snprintf(to, size, "%zu", size)) way(          \
                      sscanf,                                                  \
                      sscanf("12", "%d", (int *)to))                           \
                      way(strtol, strtol("12", (char **)to, 10)) way(          \
                          mutex, pthread_mutex_lock((pthread_mutex_t *)to))    \
                          way(setjmp, (void)setjmp(*(jmp_buf *)to))            \
                              way(read, read(sockets[0], to, 1)) way(          \
                                  readv,                                       \
                                  readv(sockets[0], (&(struct iovec){to, 1}),  \
                                        1)) way(recvmsg,                       \
                                                recvmsg(sockets[0],            \
                                                        message_for(to), 0))   \
                                  way(stat, stat("/", (struct stat *)to))      \
                                      way(getcwd, getcwd(to, SIZE)) way(       \
                                          fread, fread(to, 1, 1, stream))      \
                                          way(fgets, fgets(to, 3, stream))     \
                                              way(pipe, pipe((int *)to)) way(  \
                                                  clock,                       \
                                                  clock_gettime(               \
                                                      CLOCK_REALTIME,          \
                                                      (struct timespec *)to))  \
                                                  way(call_out,                \
                                                      fill_in((int *)to))

#define message_for(to)                                                        \
  (&(struct msghdr){.msg_iov = &(struct iovec){to, 1}, .msg_iovlen = 1})

static const char text[sizeof(struct big)] = "some text";

__attribute__((noinline)) static int attempt(const char *how, char *to,
                                             size_t size) {
#define TRY(name, statement)                                                   \
  if (!strcmp(how, #name))                                                     \
    statement; // NOLINT(bugprone-macro-parentheses)
  WAYS(TRY)    // NOLINT(bugprone-*)
  return 0;
}

PRI_ENTRY(box)
HIVE_ON_FAULT(FAILED) int handled(const char *how, char *to, size_t size) {
  return attempt(how, to, size);
}

PRI_ENTRY(box) int unhandled(const char *how, char *to, size_t size) {
  return attempt(how, to, size);
}

// The same calls work on its own memory, and the kernel may read the host's.
PRI_ENTRY(box) int on_own_memory(const char *how, size_t size) {
  char *own = calloc(SIZE, 1);
  attempt(how, own, size);
  int has_changed = 0;
  for (size_t i = 0; i < SIZE; i++)
    has_changed |= own[i];
  free(own);
  return has_changed && write(sockets[1], text, 1) == 1 &&
         writev(sockets[1], &(struct iovec){(char *)text, 1}, 1) == 1 &&
         printf("%s, %s\n", how, text) > 0;
}

PRI_ENTRY(box) HIVE_ON_FAULT(FAILED) int release(void *block) {
  free(block);
  return 0;
}

PRI_ENTRY(box) int unmap(void *page, int replaces) {
  if (!replaces)
    return munmap(page, SIZE);
  return -(mmap(page, SIZE, PROT_READ, MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS,
                -1, 0) == MAP_FAILED);
}

static int is_blank(const char *memory) {
  return !memory[0] && !memcmp(memory, memory + 1, SIZE - 1);
}

static void check(const char *how, char *to, int is_open) {
  memset(to, 0, SIZE);
  fseek(stream, 0, SEEK_SET);
  EXPECT(write(sockets[1], "x", 1) == 1);
  int result = handled(how, to, 700);
  if (is_open) {
    EXPECT(result == 0 && !is_blank(to));
    return;
  }
  EXPECT(result == FAILED && is_blank(to) &&
         is_fault("access-violation", "box"));
  EXPECT(hive_last_fault()->is_write &&
         (size_t)((char *)hive_last_fault()->address - to) < SIZE);
}

int main(int argc, char **argv) {
  open_box();
  EXPECT(socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) == 0);
  stream = fmemopen((char *)text, sizeof text, "r");
  if (!IS("pass"))
    return unhandled(argv[1], variable, 700);

  const int is_open = !((KIND)&HIVE_SANDBOX);
  _Alignas(64) char frame[SIZE];
  char *shared = hive_transfer_alloc(SIZE);
#define NAME(name, statement) #name,
  const char *ways[] = {WAYS(NAME)};
  for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
    fprintf(stderr, "%s\n", ways[i]);
    check(ways[i], variable, is_open);
    check(ways[i], local, is_open);
    check(ways[i], frame, is_open);
    check(ways[i], malloc(SIZE), is_open);
    check(ways[i], shared, 1);
    EXPECT(on_own_memory(ways[i], 700));
  }

  EXPECT(release(malloc(1)) == (is_open ? 0 : FAILED));
  char *page = mmap(NULL, SIZE, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  EXPECT(unmap(page, 1) == (is_open ? 0 : -1));
  EXPECT(unmap(page, 0) == (is_open ? 0 : -1));
}
