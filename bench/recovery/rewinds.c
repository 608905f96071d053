/* What a rewind and a sandbox's entry cost, on x86-64. */
#include "../x86_64/rival.h"
#include "../x86_64/timer.h"

#include <hive.h>
#include <signal.h>
#include <string.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

HIVE_DOMAIN(client, HIVE_INSTANCES);
HIVE_DOMAIN(box, HIVE_SANDBOX);
HIVE_DOMAIN(fresh, HIVE_SANDBOX | HIVE_TRANSIENT);

enum { BLOCK_SIZE = 64, LOAD_LENGTH = 2 };

static int *volatile nowhere;

/* Each domain has a little state, and the fault comes once it is in use. */
#define SMALL_DOMAIN(name)                                                     \
  PRI_VAR(name) static volatile char name##_key[32];                           \
  PRI_VAR(name) static char *volatile name##_block;                            \
  PRI_ENTRY(name) HIVE_ON_FAULT(-1) int name##_fail(bool uses_heap) {          \
    name##_key[0] = 1;                                                         \
    if (uses_heap)                                                             \
      name##_block = malloc(BLOCK_SIZE);                                       \
    return *nowhere;                                                           \
  }                                                                            \
  static void rewind_##name(const void *job, size_t repeats) {                 \
    while (repeats--)                                                          \
      require(name##_fail(job != NULL) == -1, "a rewind");                     \
  }
SMALL_DOMAIN(client)
SMALL_DOMAIN(box)
SMALL_DOMAIN(ordinary)

#define CALLS(name, entry, ...)                                                \
  static void name(const void *job, size_t repeats) {                          \
    char output[BLOCK_SIZE];                                                   \
    KEEP(output);                                                              \
    while (repeats--)                                                          \
      KEEP(entry(__VA_ARGS__));                                                \
  }

PRI_ENTRY(ordinary) int plain(void) { return 0; }
PRI_ENTRY(ordinary) HIVE_ON_FAULT(-1) int handled(void) { return 0; }
PRI_ENTRY(box) HIVE_ON_FAULT(-1) int boxed(void) { return 0; }
PRI_ENTRY(fresh) HIVE_ON_FAULT(-1) int transient(void) { return 0; }
PRI_ENTRY(box) HIVE_ON_FAULT(-1) int fill(HIVE_OUT(BLOCK_SIZE) char *out) {
  return *out = 1;
}
CALLS(call_plain, plain)
CALLS(call_handled, handled)
CALLS(call_boxed, boxed)
CALLS(call_transient, transient)
CALLS(call_fill, fill, output)

static void skip_load(int number, siginfo_t *info, void *context) {
  ((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP] += LOAD_LENGTH;
}

__attribute__((naked)) static void return_from_signal(void) {
  __asm__("mov %0, %%eax; syscall" ::"i"(SYS_rt_sigreturn));
}

/* The kernel's own handler and return, with nothing of Hive's in between. */
static void fault_bare(const void *job, size_t repeats) {
  struct {
    void (*handler)(int, siginfo_t *, void *);
    unsigned long flags, restorer, mask;
  } hives, bare;
  syscall(SYS_rt_sigaction, SIGSEGV, NULL, &hives, sizeof hives.mask);
  bare = hives;
  bare.handler = skip_load;
  bare.flags &= ~(unsigned long)SA_ONSTACK;
  bare.restorer = (unsigned long)return_from_signal;
  bare.mask = 0;
  require(!syscall(SYS_rt_sigaction, SIGSEGV, &bare, NULL, sizeof bare.mask),
          "rt_sigaction");
  while (repeats--)
    __asm__ volatile("xor %%eax, %%eax; mov (%%rax), %%eax" ::: "rax", "cc");
  syscall(SYS_rt_sigaction, SIGSEGV, &hives, NULL, sizeof hives.mask);
}

int main(int argc, char **argv) {
  static const struct contender rewinds[] = {
      {.name = "a bare fault and signal return", .run = fault_bare},
      {.name = "an instance", .run = rewind_client},
      {.name = "a sandbox", .run = rewind_box},
      {.name = "an ordinary domain", .run = rewind_ordinary},
      {0}};
  static const struct contender calls[] = {
      {.name = "an ordinary entry", .run = call_plain},
      {.name = "with HIVE_ON_FAULT", .run = call_handled},
      {.name = "and in a sandbox", .run = call_boxed},
      {.name = "and with 64 bytes of output", .run = call_fill},
      {.name = "or transient", .run = call_transient},
      {0}};
  require(argc == 2, "the milliseconds of a race");
  race_ns = strtod(argv[1], NULL) * 1e6;
  stay_on_this_core();
  require(!hive_select(hive_create("client")), "hive_select");
  race("rewind", "variables", NULL, 1, rewinds);
  race("rewind", "and a heap", "", 1, rewinds);
  race("call", "time", NULL, 1, calls);
}
