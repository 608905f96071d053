/* The monitor's view of memory is read-only, so its first write to each page in a
 * step comes here. */
#include "model.h"

#include <signal.h>
#include <sys/mman.h>

static struct {
  uint64_t pa;
  uint8_t before[PAGE];
} writes[WATCHED];
static size_t count;

static void on_fault(int number, siginfo_t *info, void *context) {
  uint64_t pa = ((uint8_t *)info->si_addr - monitor_memory) & -PAGE;
  REQUIRE(pa < KERNEL_END && count < COUNT(writes));
  writes[count].pa = pa;
  memcpy(writes[count++].before, memory + pa, PAGE);
  REQUIRE(!mprotect(monitor_memory + pa, PAGE, PROT_READ | PROT_WRITE));
}

void watch_writes(void) {
  struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO};
  REQUIRE(!sigaction(SIGSEGV, &action, NULL));
  REQUIRE(!mprotect(monitor_memory, KERNEL_END, PROT_READ));
}

bool has_written(void) { return count; }

bool is_blank(uint64_t pa, unsigned tag) {
  static const uint8_t zeros[PAGE];
  return !memcmp(memory + pa, zeros, PAGE) && state_of(pa)->tag == tag;
}

static bool names(const struct call *call, uint64_t pa) {
  if (call && call->number == DMI_GRANULE_SET)
    for (unsigned i = 2; i < DMI_REGISTERS && call->x[i]; i++)
      if (call->x[i] == pa)
        return true;
  return call &&
         (call->number == DMI_DTT_MAP || call->number == DMI_DTT_MAP_UNKNOWN) &&
         call->x[3] == pa;
}

/* Only TAKE writes to a mapped page, and only the context. */
static void check_data(const struct cause *cause, uint64_t pa,
                       uint8_t before[PAGE]) {
  REQUIRE(cause->svc == HIVE_SVC_TAKE);
  const struct thread *thread = cause->thread;
  uint64_t va = thread->context.x[0] << 8 >> 8;
  uint64_t descriptor =
      translate(fake_top_table(cause->realm->page), va).descriptor;
  REQUIRE(target_of(descriptor) == pa && !(descriptor & PTE_READ_ONLY));
  REQUIRE(page_at(pa)->gpt == EVERY && va % PAGE + sizeof thread->held <= PAGE);
  memcpy(before + va % PAGE, &thread->held, sizeof thread->held);
  REQUIRE(!memcmp(before, memory + pa, PAGE));
}

/* In an L1 table, each run is all one contiguous descriptor or has none. */
static void check_runs(const uint64_t *entries) {
  const size_t run = RUN_SIZE / (16 * PAGE);
  for (size_t i = 0; i < PAGE / sizeof *entries; i++) {
    uint64_t first = entries[i - i % run];
    bool is_contiguous = (first & 0xf) == 1 || (entries[i] & 0xf) == 1;
    REQUIRE(!is_contiguous || entries[i] == first);
  }
}

static bool is_l0(const struct page *page, uint64_t pa) {
  return page->gpt != EVERY &&
         pa - page->owner->gpts[page->gpt].l0 < DMI_L0_SIZE;
}

static void check_change(const struct cause *cause, uint64_t pa,
                         uint8_t before[PAGE]) {
  if (pa < WATCHED_START) {
    bool is_host_l1 = pa >= HOST_GPT + DMI_L1_SIZE && pa < GIB;
    REQUIRE(is_host_l1 || pa >= POOL_START + DMI_L1_SIZE);
    REQUIRE(!cause->is_futile);
    if (is_host_l1)
      check_runs(words_at(pa));
    return;
  }
  const struct page *page = page_at(pa);
  /* Refused code stays behind in the unused page that it was copied to. */
  REQUIRE(!cause->is_futile || page->use == USE_DELEGATED);
  REQUIRE(!page->owner || page->owner == cause->realm);
  REQUIRE(page->use != USE_PLATFORM);
  if (names(cause->call, pa))
    return;
  REQUIRE(page->use != USE_NORMAL && page->use != USE_ROOT);
  if (page->use == USE_DATA)
    check_data(cause, pa, before);
  if (page->use == USE_GPT_TABLE && !is_l0(page, pa))
    check_runs(words_at(pa));
}

void check_writes(const struct cause *cause) {
  while (count) {
    uint64_t pa = writes[--count].pa;
    if (memcmp(writes[count].before, memory + pa, PAGE))
      check_change(cause, pa, writes[count].before);
    REQUIRE(!mprotect(monitor_memory + pa, PAGE, PROT_READ));
  }
}
