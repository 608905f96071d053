/* Counts what the cca monitor costs. It runs on an emulated machine whose clock
 * advances a nanosecond for each instruction, at every exception level.
 *
 * Each line of output is a name and a number, with a tab between. */
#include "../race.h"
#include "monitor/abi/device.h"

#include <fcntl.h>
#include <hive.h>
#include <stdint.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

HIVE_DOMAIN(client, HIVE_INSTANCES);

/* A timer's interrupt only ever adds to a round, so the least is taken. */
enum { ROUNDS = 8, REPEATS = 64, PAGE = HIVE_REALM_PAGE };
enum { INSTANCES = 1000, FEW = 8 };

extern int hive_cca_device;

static hive_instance instances[INSTANCES];
static int sink;

PRI_VAR(client) static char *volatile block;
PRI_VAR(outer) static char message[64];
PRI_VAR(outer) static volatile char untouched[ROUNDS * REPEATS][PAGE];

#define NOT_INLINED __attribute__((noinline))
PRI_ENTRY(inner) NOT_INLINED void in_domain(void) { KEEP(0); }
PRI_ENTRY(client) NOT_INLINED void in_instance(void) { KEEP(0); }
HIVE_HOST NOT_INLINED void in_host(void) { KEEP(0); }

PRI_ENTRY(client) void fill(void) { *(block = malloc(64)) = 1; }

/* Each is compiled twice, for the host and as a helper of a domain's. */
#define WORK(name, ...)                                                        \
  static void name(const void *job, size_t repeats) {                          \
    for (size_t i = 0; i < repeats; i++)                                       \
      __VA_ARGS__;                                                             \
  }                                                                            \
  PRI_ENTRY(outer) void name##_inside(const void *job, size_t repeats) {       \
    name(job, repeats);                                                        \
  }

static void visit(size_t index) {
  require(!hive_select(instances[index]), "hive_select");
  in_instance();
}

WORK(enter, in_domain())
WORK(call_host, in_host())
WORK(within_gpt, visit(i % FEW))
WORK(between_gpts, visit(i % 2 * (INSTANCES - 1)))
WORK(empty_call, KEEP(getppid()))
WORK(write_block, require(write(sink, job, sizeof message) > 0, "write"))
WORK(touch, ((volatile char *)job)[i * PAGE] = 1)

PRI_ENTRY(outer) void write_private(const void *job, size_t repeats) {
  write_block(message, repeats);
}

PRI_ENTRY(outer) void touch_private(const void *job, size_t repeats) {
  PRI_VAR(outer) static size_t used;
  touch((const void *)untouched[used], repeats);
  used += repeats;
}

static uint64_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000000UL + time.tv_nsec;
}

static uint64_t count(kernel *run, size_t repeats) {
  void *pages = mmap(NULL, (size_t)REPEATS * PAGE, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  require(pages != MAP_FAILED, "mmap");
  uint64_t start = now();
  run(pages, repeats);
  return now() - start;
}

/* A round of no repeats gives the cost of the clock, and of the way in. */
static void measure(const char *name, kernel *run) {
  uint64_t least = UINT64_MAX, idle = UINT64_MAX;
  for (int round = 0; round < ROUNDS; round++) {
    uint64_t with = count(run, REPEATS), without = count(run, 0);
    least = with < least ? with : least;
    idle = without < idle ? without : idle;
  }
  printf("%s\t%.0f\n", name, (double)(least - idle) / REPEATS);
}

static struct hive_realm_usage usage(void) {
  struct hive_realm_usage result;
  require(!ioctl(hive_cca_device, HIVE_IOCTL_USAGE, &result), HIVE_DEVICE);
  return result;
}

static void make_instances(void) {
  struct hive_realm_usage before = usage();
  for (size_t i = 0; i < INSTANCES; i++) {
    require((instances[i] = hive_create("client")), "hive_create");
    require(!hive_select(instances[i]), "hive_select");
    fill();
  }
  struct hive_realm_usage after = usage();
  printf("instances\t%d\ngpts\t%lu\ngpt bytes\t%lu\nother bytes\t%lu\n",
         INSTANCES, after.gpts, after.gpt_bytes,
         PAGE * (after.private_pages + after.table_pages -
                 before.private_pages - before.table_pages));
}

int main(void) {
  require((sink = open("/dev/null", O_WRONLY)) >= 0, "/dev/null");
  measure("host to domain", enter);
  measure("domain to host", call_host_inside);
  measure("domain to domain", enter_inside);
  measure("getppid, plain", empty_call);
  measure("getppid", empty_call_inside);
  measure("write, plain", write_block);
  measure("write", write_private);
  measure("fault, plain", touch);
  measure("private fault", touch_private);
  measure("shared fault", touch_inside);

  make_instances();
  measure("host to instance", within_gpt);
  measure("domain to instance", within_gpt_inside);
  measure("domain to another GPT", between_gpts_inside);
}
