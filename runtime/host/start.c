/* Chooses a monitor and creates the domains, before the program's own code. */
#include "recovery/recovery.h"
#include "runtime/core/report.h"
#include "runtime/kernel/host/defences.h"
#include "runtime/report/options.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/mman.h>

/* Enough for any kernel that does not state the size. */
#define DEFAULT_SIGNAL_FRAME_SIZE 0x4000

/* Until start-up has run: an entry can be called from an early constructor. */
static void start_and_enter(const struct hive_door *door, void *message) {
  __hive_start_up();
  __hive_monitor.enter(door, message);
}

struct hive_monitor __hive_monitor = {.enter = start_and_enter};

/* The option can only insist on the best monitor, and never picks a weaker. */
static const struct hive_monitor *choose_monitor(void) {
  const char *missing = NULL, *required = __hive_options.monitor;
  for (const struct hive_monitor *const *each = hive_monitors; *each; each++) {
    bool is_required = !strcmp((*each)->name, required);
    if ((missing = (*each)->missing())) {
      if (is_required)
        hive_report_error("unsupported-machine", missing);
    } else if (is_required || !*required) {
      return *each;
    } else {
      hive_report_error("unsupported-machine",
                        "HIVE_OPTIONS requires a monitor other than the best "
                        "one that this program has on this machine");
    }
  }
  hive_report_error("unsupported-machine", missing);
}

static int compare_routes(const void *left, const void *right) {
  const struct hive_route *a = left, *b = right;
  return (a->pointer > b->pointer) - (a->pointer < b->pointer);
}

static void seal(struct hive_range table, size_t page_size) {
  uintptr_t start = hive_loaded(table.start) & -page_size;
  if (table.end != table.start &&
      mprotect((void *)start, hive_loaded(table.end) - start, PROT_READ))
    hive_report_error("start-up-failed", "cannot make the tables read-only");
}

static void sort_routes(void) {
  struct hive_range routes = hive_loaded_range(__hive_image.routes);
  qsort((void *)routes.start,
        (routes.end - routes.start) / sizeof(struct hive_route),
        sizeof(struct hive_route), compare_routes);
}

/* Gates and domains rely on these, so nobody may change them afterwards. */
static void seal_tables(size_t page_size) {
  seal(__hive_image.routes, page_size);
  seal(__hive_image.doors, page_size);
  for (unsigned party = 1; party <= __hive_image.domain_count; party++)
    if (hive_has_instances(party))
      seal(hive_domain(party)->data, page_size);
}

static void start(void) {
  hive_read_options();
  const struct hive_monitor *monitor = choose_monitor();
  size_t page_size = getauxval(AT_PAGESZ);
  size_t frame_size = getauxval(AT_MINSIGSTKSZ);
  if (frame_size < DEFAULT_SIGNAL_FRAME_SIZE)
    frame_size = DEFAULT_SIGNAL_FRAME_SIZE;
  sort_routes();
  if (!monitor->is_closed_to_kernel)
    __hive_prepare_defences(page_size);
  const char *problem = monitor->create(page_size, frame_size);
  if (problem)
    hive_report_error("start-up-failed", problem);
  seal_tables(page_size);

  /* An earlier thread may be entering, so `enter` changes last. */
  struct hive_monitor chosen = *monitor;
  chosen.enter = start_and_enter;
  __hive_monitor = chosen;
  __hive_watch_threads();
  __hive_watch_forks();
  __hive_watch_instances();
  __hive_watch_recovery();
  __hive_watch_faults();
  if (!monitor->is_closed_to_kernel)
    __hive_raise_defences(page_size);
  __atomic_store_n(&__hive_monitor.enter, monitor->enter, __ATOMIC_RELEASE);
}

void __hive_start_up(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  int saved_errno = errno;
  pthread_once(&once, start);
  errno = saved_errno;
}

/* Priority 0 is below any that a program may use. */
__attribute__((used, section(".init_array.0"))) static void (*const start_up)(
    void) = __hive_start_up;
