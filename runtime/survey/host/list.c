/* The list of a survey's violations, its banner and its summary. */
#include "origin.h"
#include "runtime/host/host.h"
#include "runtime/report/fault.h"
#include "runtime/report/options.h"
#include "runtime/report/output.h"
#include "runtime/report/stack.h"
#include "runtime/report/symbolizer.h"
#include "runtime/report/symbols.h"
#include "runtime/survey/lock.h"
#include "runtime/survey/survey.h"
#include "site.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_VIOLATIONS 4096
#define MAX_SITES 16381

/* With the place, this makes a violation distinct. */
struct deed {
  uintptr_t callee; /* Of a private call. */
  unsigned actor, owner;
  bool is_write;
};

static struct violation {
  struct deed deed;
  struct hive_place place;
  struct hive_origin origin;
  unsigned long count;
} violations[MAX_VIOLATIONS];
static unsigned violation_count;
static unsigned long unlisted_count;

/* A hash table. Several instructions can lead to one violation. */
static struct site {
  uintptr_t pc;
  struct violation *violation;
} sites[MAX_SITES];

static bool is_same(struct deed a, struct deed b) {
  return a.callee == b.callee && a.actor == b.actor && a.owner == b.owner &&
         a.is_write == b.is_write;
}

static void print_origin(const char *lead, struct hive_origin origin) {
  if (!origin.function)
    return;
  __hive_print("%s %s '", lead, origin.how);
  __hive_print_name(origin.function);
  __hive_print("'\n");
}

static struct violation *add_violation(const struct hive_fault *fault,
                                       struct deed deed, uintptr_t site) {
  struct violation *new = &violations[violation_count];
  *new = (struct violation){.deed = deed};
  __hive_find_place(site, &new->place);
  for (struct violation *old = violations; old != new; old++)
    if (is_same(old->deed, deed) &&
        __hive_is_same_place(&old->place, &new->place))
      return old;

  new->origin = __hive_guess_origin(fault);
  violation_count++;
  __hive_print_fault(fault);
  print_origin("The pointer", new->origin);
  __hive_print_summary(fault);
  __hive_print("\n");
  return new;
}

/* After a fork the symbolizer runs as a child, which is none of the program's
 * business. */
static void drop_child_signal(const sigset_t *pending_before) {
  siginfo_t child = {0};
  waitid(P_ALL, 0, &child, WEXITED | WSTOPPED | WNOHANG | WNOWAIT);
  if (child.si_pid || sigismember(pending_before, SIGCHLD))
    return;
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, SIGCHLD);
  sigtimedwait(&set, NULL, &(struct timespec){0});
}

static void add_site(struct site *site, uintptr_t pc,
                     const struct hive_fault *fault, struct deed deed) {
  sigset_t pending;
  sigpending(&pending);
  site->violation = add_violation(fault, deed, pc);
  site->pc = pc;
  drop_child_signal(&pending);
}

static unsigned long *find_count(const struct hive_fault *fault) {
  struct deed deed = {
      .callee = fault->kind == HIVE_TRAP_PRIVATE_CALL ? fault->address : 0,
      .actor = fault->actor,
      .owner = fault->owner,
      .is_write = fault->is_write};
  uintptr_t pc = __hive_find_site(fault);
  for (size_t tries = 0; tries < MAX_SITES; tries++) {
    struct site *site = &sites[(pc + tries) % MAX_SITES];
    if (!site->pc && violation_count == MAX_VIOLATIONS)
      break;
    if (!site->pc)
      add_site(site, pc, fault, deed);
    if (site->pc == pc && is_same(site->violation->deed, deed))
      return &site->violation->count;
  }
  return &unlisted_count;
}

void __hive_survey_record(const void *fault) {
  int saved_errno = errno, cancel_state;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
  if (__hive_options.symbolize)
    __hive_load_symbols();
  ++*find_count(fault);
  pthread_setcancelstate(cancel_state, NULL);
  errno = saved_errno;
}

static void print_violation(const struct violation *violation) {
  struct deed deed = violation->deed;
  __hive_print("%10lu  %s by ", violation->count,
               deed.callee     ? "CALL"
               : deed.is_write ? "WRITE"
                               : "READ");
  __hive_print_party(deed.actor);
  __hive_print(" of ");
  const char *callee = deed.callee ? __hive_function_at(deed.callee) : NULL;
  if (callee) {
    __hive_print("'");
    __hive_print_name(callee);
    __hive_print("' in ");
  }
  __hive_print_party(deed.owner);
  if (*violation->place.source)
    __hive_print(", at %s", violation->place.source);
  else
    __hive_print(", at 0x%lx", violation->place.site);
  if (*violation->place.function) {
    __hive_print(" in ");
    __hive_print_name(violation->place.function);
  }
  __hive_print("\n");
  print_origin("            the pointer", violation->origin);
}

static void print_summary(void) {
  unsigned distinct = 0;
  unsigned long total = unlisted_count;
  for (unsigned i = 0; i < violation_count; i++) {
    distinct += violations[i].count != 0;
    total += violations[i].count;
  }
  __hive_print("==%d==SURVEY: Hive: %u distinct violation%s, %lu in all\n",
               getpid(), distinct, distinct == 1 ? "" : "s", total);
  for (unsigned i = 0; i < violation_count; i++)
    if (violations[i].count)
      print_violation(&violations[i]);
  if (unlisted_count)
    __hive_print("%10lu  at other places, for which the list had no room\n",
                 unlisted_count);
}

static void finish(void) {
  uint64_t mask = __hive_swap_signal_mask(-1UL);
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
  hive_lock_survey();
  print_summary();
  hive_unlock_survey();
  __hive_swap_signal_mask(mask);
}

/* A child does not print again what its parent has, but counts for itself. */
static void start_child(void) {
  uint64_t mask = __hive_swap_signal_mask(-1UL);
  for (unsigned i = 0; i < violation_count; i++)
    violations[i].count = 0;
  unlisted_count = 0;
  __hive_reopen_log();
  __hive_swap_signal_mask(mask);
}

/* The banner goes to stderr, whatever HIVE_OPTIONS says. */
static void start(void) {
  int saved_errno = errno;
  __hive_start_up();
  if (__hive_options.symbolize)
    __hive_keep_symbolizer();
  pthread_atfork(NULL, NULL, start_child);
  (void)dprintf(STDERR_FILENO,
                "==%d==WARNING: Hive: this program is NOT PROTECTED: it was "
                "linked with -fhive-survey, which lets violations through\n",
                getpid());
  errno = saved_errno;
}

/* Priority 0 runs before the program's constructors, and after its
 * destructors. */
__attribute__((used, section(".init_array.0"))) static void (*const first)(
    void) = start;
__attribute__((used, section(".fini_array.0"))) static void (*const last)(
    void) = finish;
