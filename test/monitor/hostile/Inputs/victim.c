/* Keeps a secret in a domain, and follows the orders of victim.h. */
#include "victim.h"
#include "../../../run/Inputs/check.h"
#include "module/hostile.h"

#include <fcntl.h>
#include <hive.h>
#include <pthread.h>
#include <stdbool.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

enum { PAGE = 4096, INSTANCES = 100, THREADS = 3 };

HIVE_DOMAIN(vault, 0);
HIVE_DOMAIN(client, HIVE_INSTANCES);

static struct layout layout;
static _Atomic int released, inside;
static void *message;

PRI_VAR(vault) static volatile uint64_t secret, turns;
PRI_VAR(vault) static char untouched[3 * PAGE];
PRI_VAR(client) static volatile int visits;

PRI_FUN(vault) __attribute__((noinline)) static bool is_intact(uint64_t pid) {
  return secret * HOSTILE_KEY == pid;
}

PRI_ENTRY(vault) void keep(uint64_t pid) {
  secret = pid * HOSTILE_KEY_INVERSE;
  layout.secret = (uintptr_t)&secret;
  layout.code = (uintptr_t)is_intact;
  layout.untouched = (uintptr_t)untouched + PAGE;
}

PRI_ENTRY(vault) bool check(uint64_t pid) { return is_intact(pid); }

/* The secret is in a register. Two cores with these registers would disagree
 * with `turns`. */
PRI_ENTRY(vault) bool spin(void) {
  uint64_t held = secret, own = turns = 0;
  inside++;
  while (!released)
    if (turns++ != own++)
      return false;
  return held == secret;
}

PRI_ENTRY(vault) bool read_some(int file) {
  char buffer[8];
  return read(file, buffer, sizeof buffer) == sizeof buffer;
}

PRI_ENTRY(vault) bool map_some(int file) {
  return mmap(NULL, PAGE, PROT_READ, MAP_SHARED, file, 0) != MAP_FAILED;
}

void hive_cca_resume(void *message);

/* run.S has the message in x19. Returning by hand shows that it is the one. */
HIVE_HOST static void called_out(void) {
  __asm__ volatile("mov %0, x19" : "=r"(message));
  hive_cca_resume(message);
}

PRI_ENTRY(vault) void call_out(void) { called_out(); }

PRI_ENTRY(client) void visit(bool stays) {
  inside += stays;
  do
    visits++;
  while (stays);
}

static void answer(bool is_well) { EXPECT(write(1, &is_well, 1) == 1); }

static void *announce(void *count) {
  while (inside < (intptr_t)count)
    usleep(1000);
  answer(true);
  return NULL;
}

static void enter_new_instance(bool stays) {
  hive_instance instance = hive_create("client");
  EXPECT(instance && hive_select(instance) == 0);
  visit(stays);
}

static void *stay(void *unused) {
  enter_new_instance(true);
  return NULL;
}

static bool follow(enum order order, int file) {
  pthread_t thread;
  switch (order) {
  case ORDER_CHECK:
    return check(getpid());
  case ORDER_SPIN:
    EXPECT(pthread_create(&thread, NULL, announce, (void *)1) == 0);
    return spin();
  case ORDER_TRANSFER:
    return !hive_transfer_alloc(PAGE);
  case ORDER_READ:
    return read_some(file);
  case ORDER_MAP:
    return map_some(file);
  case ORDER_CALL_OUT:
    call_out();
    return true;
  case ORDER_RESUME:
    hive_cca_resume(message);
    return true;
  case ORDER_CROWD:
    for (int i = 0; i < INSTANCES; i++)
      enter_new_instance(false);
    for (int i = 0; i < THREADS; i++)
      EXPECT(pthread_create(&thread, NULL, stay, NULL) == 0);
    while (inside < THREADS)
      usleep(1000);
    return true;
  }
  return false;
}

int main(void) {
  int file = open("/dev/zero", O_RDONLY);
  keep(getpid());
  layout.thread = (uintptr_t)__builtin_thread_pointer();
  layout.release = (uintptr_t)&released;
  EXPECT(write(1, &layout, sizeof layout) == sizeof layout);
  /* Not read, about which the kernel is to lie. */
  for (unsigned char order; readv(0, &(struct iovec){&order, 1}, 1) == 1;)
    answer(follow(order, file));
}
