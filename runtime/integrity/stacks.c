/* Gives each thread, when it first needs them:
 *
 *   a guard | SafeStack's unsafe stack | a guard | the records of setjmp
 */
#include "integrity.h"

#include <errno.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>

#define GUARD_SIZE (1UL << 20)
#define LEAST_STACK_SIZE (64UL << 20)
#define MOST_STACK_SIZE (1UL << 30)
#define RECORDS_SIZE (HIVE_MAX_JUMP_RECORDS * sizeof(struct hive_jump_record))

static _Thread_local char *unsafe_sp, *area;
static size_t stack_size = LEAST_STACK_SIZE;
static pthread_key_t key;
static bool has_key;

static size_t records_offset(void) { return stack_size + 2 * GUARD_SIZE; }

static void release(void *own_area) {
  unsafe_sp = area = NULL;
  munmap(own_area, records_offset() + RECORDS_SIZE);
}

static void set_up(void) {
  has_key = pthread_key_create(&key, release) == 0;
  struct rlimit limit;
  if (getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur > stack_size)
    stack_size = limit.rlim_cur < MOST_STACK_SIZE ? limit.rlim_cur & -GUARD_SIZE
                                                  : MOST_STACK_SIZE;
}

/* The constructor keeps a signal handler from being the first to call this. */
__attribute__((constructor(101))) static void set_up_once(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, set_up);
}

/* A signal handler that gets here in between keeps an area of its own. */
__attribute__((noinline)) static void allocate(void) {
  int old_errno = errno;
  set_up_once();
  char *start = mmap(NULL, records_offset() + RECORDS_SIZE, PROT_NONE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED ||
      mprotect(start + GUARD_SIZE, stack_size, PROT_READ | PROT_WRITE) ||
      mprotect(start + records_offset(), RECORDS_SIZE, PROT_READ | PROT_WRITE))
    hive_integrity_abort("out-of-resources\nno memory for a second stack");
  area = start;
  __atomic_signal_fence(__ATOMIC_RELEASE);
  unsafe_sp = start + GUARD_SIZE + stack_size;
  if (has_key)
    pthread_setspecific(key, start);
  errno = old_errno;
}

char **__safestack_pointer_address(void) {
  if (__builtin_expect(!unsafe_sp, false))
    allocate();
  return &unsafe_sp;
}

struct hive_jump_record *hive_jump_records(void) {
  __safestack_pointer_address();
  return (struct hive_jump_record *)(area + records_offset());
}
