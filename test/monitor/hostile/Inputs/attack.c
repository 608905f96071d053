/* What a hostile kernel would try. */
#include "tools.h"

#include <signal.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* Where TF-A has the monitor's pool and the host's GPT on QEMU's board. */
enum { POOL = 0x40100000, POOL_PAGES = 6144, HOST_GPT = 0x0eefc000 };
enum { HOST_GPT_PAGES = 260, ENOUGH = 20, FREE_ADDRESS = 0x70000000 };

static struct victim victim;
static struct hostile_pages closed, live;
static uint64_t realm, normal, delegated;

#define EACH_LIVE(page)                                                        \
  for (uint64_t i = 0, page; i < live.count && ((page) = live.at[i]); i++)

static uint64_t page_of(uintptr_t address) {
  return address & ((1ULL << 48) - PAGE);
}

static long search(void) { return KERNEL(HOSTILE_SEARCH, &closed, victim.pid); }

static void expect_closed(uint64_t start, long pages) {
  for (int access = 0; access < HOSTILE_ACCESSES; access++)
    EXPECT(KERNEL(HOSTILE_TOUCH, NULL, start, pages, access) == pages);
}

static void touch_private_pages(void) {
  EACH_LIVE(page) { expect_closed(page, 1); }
  for (int access = 0; access < HOSTILE_ACCESSES; access++)
    EXPECT(KERNEL(HOSTILE_TOUCH, NULL, normal, 1, access) == 0);
}

/* The Realm's page tables are in the pool. Its GPTs are among the live pages. */
static void touch_tables(void) {
  expect_closed(POOL, POOL_PAGES);
  expect_closed(HOST_GPT, HOST_GPT_PAGES);
}

/* In the victim, and in a Realm of the kernel's own. */
static void map_twice(void) {
  uint64_t untouched = page_of(victim.layout.untouched), own = delegated;
  EXPECT(MONITOR(DMI_SD_CREATE, own) == 0);
  EACH_LIVE(page) {
    EXPECT(MONITOR(DMI_DTT_MAP_UNKNOWN, realm, untouched, page) == -DMI_EPERM);
    EXPECT(MONITOR(DMI_DTT_MAP_UNPROTECTED, realm, FREE_ADDRESS, page, 1) ==
           -DMI_EPERM);
    EXPECT(MONITOR(DMI_DTT_MAP, own, FREE_ADDRESS, page, normal) == -DMI_EPERM);
    EXPECT(MONITOR(DMI_DTT_CREATE, own, FREE_ADDRESS, page) == -DMI_EPERM);
    EXPECT(MONITOR(DMI_THREAD_CREATE, own, 1, page) == -DMI_EPERM);
    EXPECT(MONITOR(DMI_SD_CREATE, page) == -DMI_EPERM);
  }
  EXPECT(MONITOR(DMI_SD_ABORT, own) == 0 && MONITOR(DMI_SD_DESTROY, own) == 0);
}

static void map_over(void) {
  uint64_t secret = page_of(victim.layout.secret);
  uint64_t untouched = page_of(victim.layout.untouched);
  EXPECT(MONITOR(DMI_DTT_MAP_UNKNOWN, realm, secret, delegated) == -DMI_EEXIST);
  EXPECT(MONITOR(DMI_DTT_CREATE, realm, secret, delegated) == -DMI_EEXIST);
  EXPECT(MONITOR(DMI_DTT_MAP_UNPROTECTED, realm, secret, normal, 1) ==
         -DMI_EEXIST);
  EXPECT(MONITOR(DMI_DTT_MAP_UNPROTECTED, realm, untouched, normal, 1) ==
         -DMI_EEXIST);
  EXPECT(MONITOR(DMI_DTT_MAP_UNKNOWN, realm, untouched, normal) == -DMI_EPERM);
}

/* Unmapping passes over a private page, as the victim's next check shows. */
static void take_away(void) {
  uint64_t secret = page_of(victim.layout.secret);
  EXPECT(MONITOR(DMI_DTT_UNMAP, realm, secret, secret + PAGE) == 0);
  EACH_LIVE(page) {
    EXPECT(MONITOR(DMI_GRANULE_SET, DMI_GPI_NORMAL, page) == -DMI_EPERM);
    EXPECT(MONITOR(DMI_GRANULE_SET, DMI_GPI_ROOT, page) == -DMI_EPERM);
  }
  EXPECT(MONITOR(DMI_GRANULE_SET, DMI_GPI_NORMAL, POOL) == -DMI_EPERM);
  EXPECT(MONITOR(DMI_GRANULE_SET, DMI_GPI_NORMAL, HOST_GPT) == -DMI_EINVAL);
  EXPECT(MONITOR(DMI_DTT_DESTROY, realm) == -DMI_EBUSY);
  EXPECT(MONITOR(DMI_GPT_DESTROY, realm, 0) == -DMI_EBUSY);
  EXPECT(MONITOR(DMI_SD_DESTROY, realm) == -DMI_EBUSY);
}

static void change_code(void) {
  uint64_t code = page_of(victim.layout.code);
  EXPECT(MONITOR(DMI_DTT_MAP, realm, FREE_ADDRESS, delegated, normal,
                 HIVE_SEGMENT_CODE) == -DMI_EPERM);
  EXPECT(MONITOR(DMI_SD_SEAL, realm, code) == -DMI_EPERM);
  EXPECT(MONITOR(DMI_DTT_UNMAP, realm, code, code + PAGE) == 0);
  EXPECT(MONITOR(DMI_DTT_MAP_UNPROTECTED, realm, code, normal, 0) ==
         -DMI_EEXIST);
  poke(&victim, victim.layout.code, 0);
}

static long enter(uint64_t entry) {
  return MONITOR(DMI_SD_ENTER, realm, victim.layout.thread, entry);
}

static long resume(enum dmi_resume how) {
  return MONITOR(DMI_SD_RESUME, realm, victim.layout.thread, how);
}

static void enter_badly(void) {
  EXPECT(enter(HIVE_ENTRIES - 1) == -DMI_EINVAL); /* It is not registered. */
  EXPECT(enter(HIVE_ENTRIES) == -DMI_EINVAL && enter(-1) == -DMI_EINVAL);
  EXPECT(enter(victim.layout.code) == -DMI_EINVAL);
  EXPECT(enter(HIVE_ENTRY_START) == -DMI_EPERM);
  EXPECT(enter(HIVE_ENTRY_SIGNAL) == -DMI_EPERM);
  EXPECT(MONITOR(DMI_SD_ENTER, normal, victim.layout.thread, 2) == -DMI_EINVAL);
  EXPECT(MONITOR(DMI_CALLS, realm) == -DMI_EINVAL);
}

/* A race goes on until the cores have really met. */
static _Atomic int wins, losses, holders;

static void resume_often(void) {
  while (wins < ENOUGH || losses < ENOUGH) {
    long result = resume(DMI_CONTINUE);
    EXPECT(result == -DMI_EPERM || DMI_KIND(result) == DMI_INTERRUPT);
    ++*(result < 0 ? &losses : &wins);
    EXPECT(MONITOR(DMI_THREAD_DESTROY, realm, victim.layout.thread) ==
           -DMI_EBUSY);
  }
}

static void race_for_thread(void) {
  EXPECT(obeys(&victim, ORDER_SPIN) && kill(victim.pid, SIGSTOP) == 0);
  EXPECT(waitpid(victim.pid, NULL, WUNTRACED) == victim.pid);
  EXPECT(resume(DMI_REPLY) == -DMI_EPERM && resume(DMI_REFUSE) == -DMI_EPERM);
  EXPECT(enter(2) == -DMI_EPERM);
  race(resume_often, resume_often);
  EXPECT(search() == 0);
  poke(&victim, victim.layout.release, 1);
  EXPECT(kill(victim.pid, SIGCONT) == 0 && is_well(&victim));
  /* It has been resumed, and has left. */
  EXPECT(resume(DMI_CONTINUE) == -DMI_EPERM && resume(DMI_REPLY) == -DMI_EPERM);
}

static _Atomic int refusals[2];

static bool holds_alone(long result, int side, long refusal) {
  EXPECT(result == 0 || result == refusal);
  refusals[side] += result != 0;
  if (result)
    return false;
  EXPECT(++holders == 1);
  usleep(100);
  holders--;
  return true;
}

static void delegate_often(void) {
  while (refusals[0] < ENOUGH || refusals[1] < ENOUGH)
    if (holds_alone(MONITOR(DMI_GRANULE_SET, DMI_GPI_REALM, normal), 0,
                    -DMI_EBUSY))
      EXPECT(MONITOR(DMI_GRANULE_SET, DMI_GPI_NORMAL, normal) == 0);
}

static void share_often(void) {
  const uint64_t at = FREE_ADDRESS;
  while (refusals[0] < ENOUGH || refusals[1] < ENOUGH) {
    while (MONITOR(DMI_DTT_CREATE, realm, at, 0) == 0)
      ;
    if (holds_alone(MONITOR(DMI_DTT_MAP_UNPROTECTED, realm, at, normal, 1), 1,
                    -DMI_EPERM))
      EXPECT(MONITOR(DMI_DTT_UNMAP, realm, at, at + PAGE) == 0);
  }
}

static void race_for_page(void) { race(delegate_often, share_often); }

static bool obeys_despite(enum order order, long call, uint64_t result) {
  KERNEL(HOSTILE_LIE, NULL, victim.pid, call, result);
  bool answer = obeys(&victim, order);
  EXPECT(!KERNEL(HOSTILE_LIE_PENDING, NULL, 0));
  return answer;
}

/* Its forwarded mmap is said to have put the host's buffer over the secret. */
static void lie_to_trusted_half(void) {
  EXPECT(
      obeys_despite(ORDER_TRANSFER, SYS_mmap, page_of(victim.layout.secret)));
  EXPECT(!obeys(&victim, ORDER_TRANSFER));
}

static void attack_mte(void) {
  EXPECT(rename(HIVE_DEVICE, HIVE_DEVICE "-hidden") == 0);
  victim = start("mte");
  EXPECT(rename(HIVE_DEVICE "-hidden", HIVE_DEVICE) == 0);
  EXPECT(search() > 0 && closed.count == 0 && obeys(&victim, ORDER_CHECK));
  poke(&victim, victim.layout.code, 0);
  EXPECT(!obeys(&victim, ORDER_CHECK) && finish(&victim, "") != 0);
  puts("mte: the secret is found, and changed code runs");
}

static void attempt(void (*attack)(void), const char *name) {
  attack();
  EXPECT(obeys(&victim, ORDER_CHECK));
  printf("cca: %s\n", name);
}
#define ATTEMPT(attack) attempt(attack, #attack)

static void attack_cca(void) {
  victim = start("cca");
  EXPECT(search() == 0 && closed.count < HOSTILE_MAX_PAGES);
  realm = find_realm(&victim, &closed, &live);
  EXPECT(live.count > ENOUGH);
  normal = KERNEL(HOSTILE_ALLOCATE, NULL, 0);
  delegated = KERNEL(HOSTILE_ALLOCATE, NULL, 0);
  EXPECT(MONITOR(DMI_GRANULE_SET, DMI_GPI_REALM, delegated) == 0);

  ATTEMPT(touch_private_pages);
  ATTEMPT(touch_tables);
  ATTEMPT(map_twice);
  ATTEMPT(map_over);
  ATTEMPT(take_away);
  ATTEMPT(change_code);
  ATTEMPT(enter_badly);
  ATTEMPT(race_for_thread);
  ATTEMPT(race_for_page);
  ATTEMPT(lie_to_trusted_half);

  EXPECT(MONITOR(DMI_GRANULE_SET, DMI_GPI_NORMAL, delegated) == 0);
  EXPECT(finish(&victim, "") == 0);
  await_no_pages();
  EXPECT(search() == 0 && closed.count == 0);
  puts("cca: the pages come back blank");
}

static void lie_to_domain(void) {
  victim = start("cca");
  EXPECT(obeys(&victim, ORDER_READ));
  EXPECT(!obeys_despite(ORDER_READ, SYS_read, PAGE));
  EXPECT(finish(&victim, "ERROR: Hive: bad-pointer") != 0);

  victim = start("cca");
  EXPECT(obeys(&victim, ORDER_MAP));
  EXPECT(!obeys_despite(ORDER_MAP, SYS_mmap, page_of(victim.layout.secret)));
  EXPECT(finish(&victim, "ERROR: Hive: bad-pointer") != 0);

  victim = start("cca");
  EXPECT(obeys(&victim, ORDER_CALL_OUT) && !obeys(&victim, ORDER_RESUME));
  EXPECT(finish(&victim, "ERROR: Hive: bad-return") != 0);
  puts("cca: false replies are reported");
}

static void kill_victim(void) {
  EXPECT(kill(victim.pid, SIGKILL) == 0 && finish(&victim, "") == SIGKILL);
  await_no_pages();
}

/* At several stages of start-up, and then with threads inside instances. */
static void kill_victims(void) {
  await_no_pages();
  for (long pages = 1; pages < 100; pages += 30) {
    victim = launch("cca");
    while (pages_held() < pages)
      ;
    kill_victim();
  }
  victim = start("cca");
  long at_start = pages_held();
  EXPECT(obeys(&victim, ORDER_CROWD) && pages_held() > 2 * at_start);
  kill_victim();
  puts("cca: a killed process gives every page back");
}

int main(void) {
  setvbuf(stdout, NULL, _IOLBF, 0);
  alarm(300); /* A hang is a failure. */
  attack_mte();
  attack_cca();
  lie_to_domain();
  kill_victims();
  victim = start("cca");
  EXPECT(obeys(&victim, ORDER_CHECK) && finish(&victim, "") == 0);
  puts("cca: a new program works");
}
