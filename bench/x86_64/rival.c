#include "rival.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

static cpu_set_t other_cores;
static bool started, impossible;
static clockid_t rival_clock;
static double began, rival_began;

static struct {
  _Alignas(64) kernel *_Atomic run;
  const void *job;
  atomic_bool running;
} order;

void stay_on_this_core(void) {
  cpu_set_t own;
  int core = sched_getcpu();
  require(!sched_getaffinity(0, sizeof own, &other_cores), "sched_getaffinity");
  CPU_CLR(core, &other_cores);
  CPU_ZERO(&own);
  CPU_SET(core, &own);
  require(!sched_setaffinity(0, sizeof own, &own), "sched_setaffinity");
}

static void *follow_orders(void *unused) {
  for (;;) {
    kernel *run = order.run;
    if (order.running != (run != NULL))
      order.running = run != NULL;
    if (run)
      run(order.job, 1);
  }
}

void start_rival(void) {
  if (!CPU_COUNT(&other_cores)) {
    impossible = true;
    race_ns = 0;
    return;
  }
  pthread_t thread;
  errno = pthread_create(&thread, NULL, follow_orders, NULL);
  if (!errno)
    errno = pthread_setaffinity_np(thread, sizeof other_cores, &other_cores);
  if (!errno)
    errno = pthread_getcpuclockid(thread, &rival_clock);
  require(!errno, "a second thread");
  started = true;
}

static void give_order(kernel *run) {
  order.run = run;
  while (order.running != (run != NULL))
    __builtin_ia32_pause();
}

void rival_begin(kernel *run, const void *job) {
  if (!started)
    return;
  order.job = job;
  give_order(run);
  rival_began = read_clock(rival_clock);
  began = read_clock(CLOCK_MONOTONIC);
}

/* A rival that waits for a lock sleeps, so half of the time has to do. */
bool rival_end(void) {
  if (!started)
    return !impossible;
  double passed = read_clock(CLOCK_MONOTONIC) - began;
  double ran = read_clock(rival_clock) - rival_began;
  give_order(NULL);
  return ran > passed / 2;
}
