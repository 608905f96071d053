/* Chooses a monitor and creates the domains, before the program's own code. */
#include "host.h"
#include "runtime/core/report.h"

#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/mman.h>

/* Enough for any AArch64 kernel that does not state the size. */
#define DEFAULT_SIGNAL_FRAME_SIZE 0x4000

static const struct hive_monitor *const monitors[] = {&hive_mte_monitor};

/* Until start-up has run: an entry can be called from an early constructor. */
static void start_and_enter(const struct hive_door *door, void *message) {
  __hive_start_up();
  __hive_monitor.enter(door, message);
}

struct hive_monitor __hive_monitor = {.enter = start_and_enter};

static const struct hive_monitor *choose_monitor(void) {
  const char *missing = NULL;
  for (size_t i = 0; i < sizeof monitors / sizeof *monitors; i++)
    if (!(missing = monitors[i]->missing()))
      return monitors[i];
  hive_report_error("unsupported-machine", missing);
}

static int compare_routes(const void *left, const void *right) {
  const struct hive_route *a = left, *b = right;
  return (a->pointer > b->pointer) - (a->pointer < b->pointer);
}

/* Domains search the routes, so nobody may change them afterwards. */
static void seal_routes(void) {
  void *routes = (void *)__hive_image.routes.start;
  size_t size = __hive_image.routes.end - __hive_image.routes.start;
  qsort(routes, size / sizeof(struct hive_route), sizeof(struct hive_route),
        compare_routes);
  if (size && mprotect(routes, size, PROT_READ))
    hive_report_error("start-up-failed", "cannot make the routes read-only");
}

void __hive_start_up(void) {
  if (__hive_monitor.name)
    return;
  hive_read_options();
  const struct hive_monitor *monitor = choose_monitor();
  size_t frame_size = getauxval(AT_MINSIGSTKSZ);
  if (frame_size < DEFAULT_SIGNAL_FRAME_SIZE)
    frame_size = DEFAULT_SIGNAL_FRAME_SIZE;
  if (monitor->create(getauxval(AT_PAGESZ), frame_size))
    hive_report_error("start-up-failed",
                      "cannot map private memory, which needs tagged addresses "
                      "and a 48-bit address space; check `ulimit -v` and "
                      "`sysctl abi.tagged_addr_disabled`");
  seal_routes();
  __hive_monitor = *monitor;
  __hive_watch_threads();
  __hive_watch_faults();
}

/* Priority 0 is below any that a program may use. */
__attribute__((used, section(".init_array.0"))) static void (*const start_up)(
    void) = __hive_start_up;
