// The gates believe nothing that the host can write. This calls the runtime's
// internals as a corrupted stub would, so it has no unprotected build.
//
// RUN: %hive_cc -O2 -pthread -D_GNU_SOURCE -I%src %s -o %t
// RUN: not %run %t copied-door 2>&1 | FileCheck %s --check-prefix=DOOR
// RUN: not %run %t misaligned-door 2>&1 | FileCheck %s --check-prefix=DOOR
// RUN: not %run %t call-out-door 2>&1 | FileCheck %s --check-prefix=DOOR
// RUN: not %run %t private-message 2>&1 | FileCheck %s --check-prefix=ACCESS
// RUN: not %run %t false-return 2>&1 | FileCheck %s --check-prefix=RETURN
// RUN: not %run %t foreign-return 2>&1 | FileCheck %s --check-prefix=RETURN
// RUN: %run %t stolen-number
// RUN: %run %t requests
// RUN: not --crash %run %t write-routes
// RUN: not --crash %run %t write-constants
//
// DOOR: ERROR: Hive: {{.*}}door
// ACCESS: ERROR: Hive: {{access-violation|bad-pointer}}
// RETURN: ERROR: Hive: {{.*}}return

#include "Inputs/check.h"
#include "runtime/core/thread.h"
#include "runtime/host/host.h"

#include <errno.h>
#include <hive.h>
#include <pthread.h>
#include <string.h>
#include <sys/resource.h>

PRI_VAR(1) static long key[2] = {1, 2};
PRI_ENTRY(1) long echo(long value) { return value; }
PRI_ENTRY(1) long *where(void) { return key; }
PRI_ENTRY(1) void call(void (*function)(void)) { function(); }

PRI_ENTRY(1) uintptr_t frame_address(void) {
  volatile char local;
  volatile uintptr_t address = (uintptr_t)&local;
  return address;
}

static size_t main_thread;
static uintptr_t main_frame;

static void *steal_number(void *unused) {
  __hive_thread_number = main_thread;
  EXPECT(frame_address() != main_frame);
  return NULL;
}

static void *return_for_main(void *unused) {
  __hive_thread_number = main_thread;
  __hive_monitor.resume(&unused);
  return NULL;
}

static void on_thread(void *(*function)(void *)) {
  pthread_t thread;
  pthread_create(&thread, NULL, function, NULL);
  pthread_join(thread, NULL);
}

static void return_on_thread(void) { on_thread(return_for_main); }

static const struct hive_door *door_of(long (*entry)(long)) {
  const struct hive_route *route =
      (const void *)hive_loaded(__hive_image.routes.start);
  while (route->pointer != (uintptr_t)entry || route->party != HIVE_HOST_PARTY)
    route++;
  return (const void *)route->target;
}

static const struct hive_door *call_out_door(void) {
  const struct hive_door *door =
      (const void *)hive_loaded(__hive_image.doors.start);
  while (door->party != HIVE_HOST_PARTY)
    door++;
  return door;
}

long (*const constants[])(long) = {echo};

int main(int argc, char **argv) {
  _Alignas(16) long message[2] = {0};
  const struct hive_door *echo_door = door_of(echo);
  struct hive_door copy = *echo_door;
  setrlimit(RLIMIT_CORE, &(struct rlimit){0});
  main_frame = frame_address();
  main_thread = __hive_thread_number;
  __hive_enter(echo_door, message);

  const char *test = argv[1];
  if (strcmp(test, "copied-door") == 0)
    __hive_enter(&copy, message);
  if (strcmp(test, "misaligned-door") == 0)
    __hive_enter((const void *)((const char *)echo_door + 8), message);
  if (strcmp(test, "call-out-door") == 0)
    __hive_enter(call_out_door(), message);
  if (strcmp(test, "private-message") == 0)
    __hive_enter(echo_door, (void *)hive_labelled((uintptr_t)where(), 1));
  if (strcmp(test, "false-return") == 0)
    __hive_monitor.resume(message);
  if (strcmp(test, "foreign-return") == 0)
    call(return_on_thread);
  if (strcmp(test, "stolen-number") == 0) {
    on_thread(steal_number);
    EXPECT(frame_address() == main_frame);
  }
  if (strcmp(test, "requests") == 0) {
    long (*request)(long, uintptr_t, uintptr_t) = __hive_monitor.request;
    EXPECT(request(HIVE_REQUEST_UNMAP, hive_heap_start(1), 1 << 16) == -EPERM);
    EXPECT(request(HIVE_REQUEST_TOUCH, HIVE_TRANSFERS, 1) == -EPERM);
    EXPECT(request(HIVE_REQUEST_OPEN_LANE, main_thread, 15) == -EINVAL);
    EXPECT(request(HIVE_REQUEST_OPEN_LANE, main_thread + 1, 1) == -EINVAL);
    EXPECT(__hive_monitor.create(4096, 4096) != NULL);
  }
  if (strcmp(test, "write-routes") == 0)
    *(volatile char *)hive_loaded(__hive_image.routes.start) = 0;
  if (strcmp(test, "write-constants") == 0) {
    char *volatile table = (char *)constants;
    *table = 0;
  }
}
