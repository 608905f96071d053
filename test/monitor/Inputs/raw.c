/* Uses /dev/hive with no runtime. Each case runs in a process of its own, after
 * which the monitor must have no page left. Arguments choose cases. */
#define _GNU_SOURCE
#include "../../../monitor/abi/device.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

#define CHECK(holds)                                                           \
  ((holds) ? (void)0 : (printf("line %d: %s\n", __LINE__, #holds), _exit(1)))

#define PAGE 4096UL
#define ARENA (1UL << 44)
#define ENTRY_CALL 2
#define TAGGED(address, tag) ((uint64_t)(address) | (uint64_t)(tag) << 56)
#define COMMON(tag) (HIVE_PAGE_COMMON | (tag) << HIVE_PAGE_TAG_SHIFT)
#define GROUPED(tag, gpt)                                                      \
  (HIVE_PAGE_GROUPED | (tag) << HIVE_PAGE_TAG_SHIFT |                          \
   (gpt) << HIVE_PAGE_GPT_SHIFT)

enum { TRANSLATION = 4, PERMISSION = 12, TAG_CHECK = 0x11, GPF = 0x28 };

extern char trusted_start[], code_start[], code_end[], variables_start[],
    variables_end[], variable[], entry_start[], entry_signal[], entry_call[],
    r_set[], r_move[], r_switch[], r_restore[], r_abort[], r_system[], r_tag[],
    r_nothing[], r_load[], r_store[], r_touch[], r_wait[], r_identity[],
    r_features[];
long run(int fd, uint64_t x[8]);

static int device;
static struct hive_realm_image image;
static _Thread_local uint64_t out[8];

static long enter(uint64_t entry, const uint64_t arguments[5]) {
  out[2] = entry;
  memcpy(&out[3], arguments, 5 * sizeof *out);
  return run(device, out);
}

static uint64_t result_of(long exit, int line) {
  if (exit != HIVE_RUN_LEFT) {
    printf("line %d: the Realm gave %ld\n", line, exit);
    _exit(1);
  }
  return out[1];
}

#define TRY(routine, ...)                                                      \
  enter(ENTRY_CALL, (uint64_t[5]){(uint64_t)(routine), __VA_ARGS__})
#define CALL(...) result_of(TRY(__VA_ARGS__), __LINE__)

/* Takes a fault, and returns its status without the level. */
static unsigned fault_of(long exit) {
  CHECK(exit == HIVE_RUN_FAULT);
  sigset_t none = {0};
  pthread_sigmask(SIG_SETMASK, &none, NULL);
  CHECK(enter(HIVE_ENTRY_SIGNAL, (uint64_t[5]){0}) == HIVE_RUN_LEFT);
  unsigned status = out[1] & 0x3f;
  return status < 16 ? status & ~3U : status;
}

static bool signals(long exit, uint64_t number, uint64_t code) {
  return out[1] == number && out[2] == code && fault_of(exit);
}

static long pages_held(void) {
  char text[32] = {0};
  int fd = open("/sys/module/hive/parameters/pages", O_RDONLY);
  CHECK(read(fd, text, sizeof text - 1) > 0);
  close(fd);
  return strtol(text, NULL, 10);
}

static struct hive_realm_usage usage(void) {
  struct hive_realm_usage now;
  CHECK(ioctl(device, HIVE_IOCTL_USAGE, &now) == 0);
  return now;
}

static uint64_t *map(size_t size) {
  void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK(pages != MAP_FAILED);
  return pages;
}

static void start(void) {
  image = (struct hive_realm_image){
      .version = HIVE_DEVICE_VERSION,
      .segment_count = 3,
      .entries = {(uint64_t)entry_start, (uint64_t)entry_signal,
                  (uint64_t)entry_call},
      .segments = {
          {(uint64_t)trusted_start, (uint64_t)code_start, HIVE_SEGMENT_TRUSTED},
          {(uint64_t)code_start, (uint64_t)code_end, HIVE_SEGMENT_CODE},
          {(uint64_t)variables_start, (uint64_t)variables_end,
           HIVE_SEGMENT_VARIABLES}}};
  CHECK((device = open(HIVE_DEVICE, O_RDWR)) >= 0);
  CHECK(ioctl(device, HIVE_IOCTL_CREATE, &image) == 0);
  CHECK(TRY(r_nothing, 0) == -EPERM);
  CHECK(enter(HIVE_ENTRY_START, (uint64_t[5]){0}) == HIVE_RUN_LEFT);
}

static void test_entries(void) {
  CHECK(CALL(r_nothing, 1, 2, 3) == 1 && out[2] == 2 && out[3] == 3);
  CHECK(enter(HIVE_ENTRY_START, (uint64_t[5]){0}) == -EPERM);
  CHECK(enter(HIVE_ENTRY_SIGNAL, (uint64_t[5]){0}) == -EPERM);
  CHECK(enter(HIVE_RUN_CONTINUE, (uint64_t[5]){0}) == -EPERM);
  CHECK(enter(3, (uint64_t[5]){0}) == -EINVAL);

  uint64_t d8 = 5;
  __asm__ volatile("fmov d8, %0" : : "r"(d8) : "d8");
  CHECK(CALL(r_identity, 0) == (uint64_t)__builtin_thread_pointer());
  __asm__ volatile("fmov %0, d8" : "=r"(d8));
  CHECK(out[2] == 1 && out[3] == 0 && d8 == 5);
  CHECK(CALL(r_features, 0) && out[2] && !(out[3] & 16));

  CHECK(TRY(r_system, 10, 11, 12, 172) == HIVE_RUN_SYSTEM);
  CHECK(out[1] == 10 && out[3] == 12 && out[7] == 172 && out[0] == 0);
  CHECK(TRY(r_nothing, 0) == -EPERM);
  CHECK(enter(HIVE_RUN_CONTINUE, (uint64_t[5]){0}) == -EPERM);
  CHECK(enter(HIVE_RUN_REPLY, (uint64_t[5]){77}) == HIVE_RUN_LEFT);
  CHECK(out[1] == 77);
  CHECK(TRY(r_abort, 0) == -EIO && TRY(r_nothing, 0) == -EIO);
}

static void test_image(void) {
  CHECK(CALL(r_load, (uint64_t)variable) == 42);
  CALL(r_store, (uint64_t)variable, 43);
  CHECK(CALL(r_load, (uint64_t)variable) == 43 && *variable == 42);
  CHECK(fault_of(TRY(r_store, (uint64_t)code_start)) == PERMISSION);
  CHECK(fault_of(TRY(variables_start, 0)) == PERMISSION);
  CHECK(fault_of(TRY(run, 0)) == TRANSLATION);

  struct hive_realm_image first = image;
  *variable = 1;
  start();
  CHECK(memcmp(first.measurement, image.measurement, 32) != 0);
  *variable = 42;
  start();
  CHECK(memcmp(first.measurement, image.measurement, 32) == 0);

  uint32_t *code = (uint32_t *)map(PAGE);
  image.segments[image.segment_count++] = (struct hive_realm_segment){
      (uint64_t)code, (uint64_t)code + PAGE, HIVE_SEGMENT_CODE};
  int other = open(HIVE_DEVICE, O_RDWR);
  code[1023] = 0xd9200800; /* stg x0, [x0] */
  CHECK(ioctl(other, HIVE_IOCTL_CREATE, &image) && errno == ENOEXEC);
  code[1023] = 0;
  CHECK(ioctl(other, HIVE_IOCTL_CREATE, &image) == 0);
}

static void test_private(void) {
  uint64_t tables = usage().table_pages, pages = usage().private_pages;
  CHECK(CALL(r_set, ARENA, ARENA, HIVE_PAGE_CLOSED) == 0);
  CHECK(usage().table_pages == tables);
  CHECK(fault_of(TRY(r_load, ARENA)) == TRANSLATION);
  CHECK(CALL(r_set, ARENA + 1, PAGE, COMMON(0)) == (uint64_t)-EINVAL);
  CHECK(CALL(r_set, ARENA, PAGE, GROUPED(0, 9)) == (uint64_t)-EINVAL);

  uint64_t base = ARENA + PAGE, count = 3000;
  CHECK(CALL(r_set, base, count * PAGE, COMMON(7)) == 0);
  CALL(r_touch, TAGGED(base, 7), count);
  CHECK(usage().private_pages == pages + count);
  CHECK(CALL(r_load, TAGGED(base, 7)) == 1);
  CHECK(CALL(r_tag, base + PAGE - 16) == 7);
  CHECK(fault_of(TRY(r_load, TAGGED(base, 6))) == TAG_CHECK);
  CHECK(CALL(r_set, base, PAGE, COMMON(3)) == 0);
  CHECK(CALL(r_load, TAGGED(base, 3)) == 0);

  CHECK(CALL(r_set, base, count * PAGE, HIVE_PAGE_CLOSED) == 0);
  CHECK(usage().private_pages == pages && usage().table_pages == tables);
  CHECK(pages_held() < 300);
}

/* More than the monitor's own region holds. */
static void test_tables(void) {
  uint64_t step = 1 << 21, count = 6500;
  for (uint64_t i = 0; i < count; i++)
    CHECK(CALL(r_set, ARENA + i * step, PAGE, COMMON(0)) == 0);
  CHECK(usage().table_pages > count && pages_held() > 500);
  CHECK(CALL(r_switch, 1) == 0);
  CHECK(CALL(r_load, ARENA + (count - 1) * step) == 0);
  CHECK(CALL(r_set, ARENA, ARENA, HIVE_PAGE_SHARED) == 0);
  CHECK(usage().table_pages < 16 && pages_held() < 300);
}

static void test_gpts(void) {
  enum { COUNT = 200 };
  for (uint64_t i = 0; i < COUNT; i++) {
    CHECK(CALL(r_switch, i) == 0);
    CHECK(CALL(r_set, ARENA + i * PAGE, PAGE, GROUPED(1, i)) == 0);
    CALL(r_store, TAGGED(ARENA + i * PAGE, 1), 100 + i);
    CHECK(CALL(r_load, (uint64_t)variable) == 42);
  }
  CALL(r_identity, 0);
  CHECK(out[2] == COUNT && usage().gpts == COUNT);
  printf("%lu bytes for each GPT\n", usage().gpt_bytes / COUNT);

  uint64_t first = TAGGED(ARENA, 1), late = ARENA + COUNT * PAGE;
  CHECK(fault_of(TRY(r_load, first)) == GPF && out[2] == first);
  CHECK(CALL(r_set, late, 2 * PAGE, COMMON(2)) == 0);
  CALL(r_store, TAGGED(late, 2), 9);
  CHECK(CALL(r_move, ARENA, PAGE, COUNT - 1) == 0);
  CHECK(CALL(r_load, first) == 100);
  CHECK(CALL(r_switch, 0) == 0 && fault_of(TRY(r_load, first)) == GPF);
  CHECK(CALL(r_load, TAGGED(late, 2)) == 9);

  CHECK(CALL(r_move, late, 2 * PAGE, 5) == 0);
  CHECK(fault_of(TRY(r_load, TAGGED(late, 2))) == GPF);
  CHECK(fault_of(TRY(r_load, TAGGED(late + PAGE, 2))) == GPF);
  CHECK(CALL(r_switch, 5) == 0 && CALL(r_load, TAGGED(late, 2)) == 9);
  CHECK(CALL(r_load, TAGGED(late + PAGE, 2)) == 0);
  CHECK(CALL(r_move, (uint64_t)code_start, PAGE, 5) == (uint64_t)-EINVAL);
}

static void test_shared(void) {
  volatile uint64_t *word = map(PAGE);
  void *page = (void *)word;
  uint64_t at = (uint64_t)word;
  CHECK(CALL(r_load, at) == 0);
  *word = 1;
  CHECK(CALL(r_load, TAGGED(at, 9)) == 1);
  CALL(r_store, at, 2);
  CHECK(*word == 2);

  int gate[2], status;
  CHECK(pipe(gate) == 0);
  if (!fork())
    _exit(read(gate[0], &status, 1) != 1 || *word != 2 ||
          TRY(r_nothing, 0) != -ECHILD);
  CALL(r_store, at, 3);
  CHECK(write(gate[1], "", 1) == 1 && wait(&status) > 0 && status == 0);

  CHECK(mprotect(page, PAGE, PROT_READ) == 0 && CALL(r_load, at) == 3);
  CHECK(signals(TRY(r_store, at, 4), SIGSEGV, SEGV_ACCERR));
  void *moved = mremap(page, PAGE, PAGE, MREMAP_MAYMOVE | MREMAP_FIXED,
                       (void *)(2 * ARENA));
  CHECK(signals(TRY(r_load, at), SIGSEGV, SEGV_MAPERR));
  CHECK(CALL(r_load, (uint64_t)moved) == 3);
  CHECK(madvise(moved, PAGE, MADV_DONTNEED) == 0);
  CHECK(CALL(r_load, (uint64_t)moved) == 0);
  CALL(r_store, (uint64_t)&status / 8 * 8 - (2 << 20), 1);

  int file = memfd_create("raw", 0);
  CHECK(ftruncate(file, PAGE) == 0);
  at = (uint64_t)mmap(NULL, PAGE, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  CALL(r_store, at, 6);
  CHECK(read(file, &status, sizeof status) > 0 && status == 6);
  CHECK(ftruncate(file, 0) == 0);
  CHECK(signals(TRY(r_load, at), SIGBUS, BUS_ADRERR));
}

static volatile uint64_t waiting[2];

/* The first signal leaves the thread stopped. The second takes its context. */
static void on_alarm(int number, siginfo_t *info, void *context) {
  static int count;
  (void)number, (void)info;
  mcontext_t *saved = &((ucontext_t *)context)->uc_mcontext;
  if (saved->regs[2] != HIVE_RUN_CONTINUE || ++count < 2)
    return;
  CHECK(enter(HIVE_ENTRY_SIGNAL, (uint64_t[5]){0}) == HIVE_RUN_LEFT);
  CHECK(out[1] == 0 && out[3] - (uint64_t)code_start < PAGE);
  waiting[0] = 1;
  saved->regs[2] = ENTRY_CALL;
  saved->regs[3] = (uint64_t)r_restore;
  saved->regs[4] = (uint64_t)variables_start;
  CHECK(setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL) == 0);
  signal(SIGALRM, SIG_IGN);
}

static void test_signals(void) {
  struct sigaction action = {.sa_sigaction = on_alarm, .sa_flags = SA_SIGINFO};
  CHECK(sigaction(SIGALRM, &action, NULL) == 0);
  ualarm(20000, 20000);
  CHECK(CALL(r_wait, (uint64_t)waiting, 1234) == 1234);
}

/* A stack of its own gives the thread a name that no other has had. */
static pthread_t spawn(void *(*body)(void *), void *argument) {
  pthread_t thread;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, map(64 * PAGE), 64 * PAGE);
  CHECK(pthread_create(&thread, &attributes, body, argument) == 0);
  return thread;
}

static void *wait_in_realm(void *words) {
  return (void *)TRY(r_wait, (uint64_t)words);
}

static void *touch_arena(void *unused) {
  for (int i = 0; i < 4; i++)
    CALL(r_touch, ARENA, 200);
  return unused;
}

static void *enter_once(void *unused) {
  CALL(r_nothing, 0);
  return unused;
}

static void test_threads(void) {
  pthread_t threads[4];
  CHECK(CALL(r_set, ARENA, 200 * PAGE, COMMON(0)) == 0);
  for (int i = 0; i < 4; i++)
    threads[i] = spawn(touch_arena, NULL);
  for (int i = 0; i < 4; i++)
    pthread_join(threads[i], NULL);
  for (uint64_t i = 0; i < 200; i++)
    CHECK(CALL(r_load, ARENA + i * PAGE) == 16);

  /* The records of threads that have ended do not pile up. */
  long before = pages_held();
  for (int i = 0; i < 200; i++)
    pthread_join(spawn(enter_once, NULL), NULL);
  CHECK(pages_held() < before + 64);
}

/* Returns once another thread is counting in the page. */
static pthread_t start_counting(uint64_t *page) {
  pthread_t thread = spawn(wait_in_realm, page);
  while (!CALL(r_load, (uint64_t)&page[1]))
    sched_yield();
  return thread;
}

static bool faults(pthread_t thread) {
  void *exit;
  return pthread_join(thread, &exit) == 0 && (long)exit == HIVE_RUN_FAULT;
}

/* A running thread loses a page at once, and not at its next interrupt. */
static void test_revocation(void) {
  for (int round = 0; round < 20; round++) {
    uint64_t *page = map(PAGE), at = (uint64_t)page;
    pthread_t thread = start_counting(page);
    CHECK(mprotect(page, PAGE, PROT_READ) == 0);
    uint64_t count = *(volatile uint64_t *)&page[1];
    CHECK(faults(thread) && page[1] == count);

    CHECK(CALL(r_switch, 0) == 0 && CALL(r_set, at, PAGE, GROUPED(0, 0)) == 0);
    thread = start_counting(page);
    CHECK(CALL(r_switch, 1) == 0 && CALL(r_move, at, PAGE, 1) == 0);
    count = CALL(r_load, at + 8);
    CHECK(faults(thread) && CALL(r_load, at + 8) == count);
  }
}

static void test_endings(void) {
  long before = pages_held();
  for (int killed = 0; killed < 2; killed++) {
    volatile uint64_t *words = mmap(NULL, PAGE, PROT_READ | PROT_WRITE,
                                    MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    pid_t child = fork();
    if (!child) {
      start();
      CHECK(CALL(r_set, ARENA, 500 * PAGE, GROUPED(0, 0)) == 0);
      CALL(r_touch, ARENA, 500);
      CALL(r_wait, (uint64_t)words);
      execl("/bin/sleep", "sleep", "1000", NULL);
      _exit(1);
    }
    while (!words[1])
      sched_yield();
    CHECK(pages_held() > before + 500);
    if (killed)
      kill(child, SIGKILL);
    else
      words[0] = 1;
    while (pages_held() != before)
      sched_yield();
    int status;
    CHECK(kill(child, SIGKILL) == 0 && wait(&status) > 0 && status == SIGKILL);
  }
  CHECK(close(device) == 0 && pages_held() == 0);
}

int main(int argc, char **argv) {
#define CASE(name)                                                             \
  {                                                                            \
    #name, test_##name                                                         \
  }
  static const struct {
    const char *name;
    void (*run)(void);
  } cases[] = {CASE(entries), CASE(image),     CASE(private), CASE(tables),
               CASE(gpts),    CASE(shared),    CASE(signals), CASE(threads),
               CASE(endings), CASE(revocation)};
  int failures = 0;
  setvbuf(stdout, NULL, _IONBF, 0);
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    bool chosen = argc == 1;
    for (int j = 1; j < argc; j++)
      chosen |= !strcmp(argv[j], cases[i].name);
    if (!chosen)
      continue;
    if (!fork()) {
      start();
      cases[i].run();
      _exit(0);
    }
    int status;
    bool passed = wait(&status) > 0 && status == 0 && pages_held() == 0;
    printf("%s: %s\n", passed ? "PASS" : "FAIL", cases[i].name);
    failures += !passed;
  }
  return failures != 0;
}
