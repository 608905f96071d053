/* <hive/instances.h>. The trusted half decides everything, and checks again at
 * each entry. What is kept here only lets hive_select answer without asking. */
#include "runtime/include/hive/instances.h"
#include "recovery/recovery.h"
#include "runtime/core/report.h"

#include <errno.h>
#include <pthread.h>
#include <sys/mman.h>

_Thread_local uint64_t __hive_selected[HIVE_MAX_DOMAINS + 1];

/* A *pass* is an instance's generation, above ANYONE or the ticket of the last
 * thread that was found to have the right to enter it. */
enum { ANYONE = 1, PAGE_BITS = 13 };
static uint64_t
    *passes[HIVE_MAX_DOMAINS + 1][1 << (HIVE_INDEX_BITS - PAGE_BITS)];
static _Thread_local uint32_t ticket;

static uint64_t **page_of(hive_instance instance) {
  unsigned party = hive_handle_party(instance);
  return &passes[party <= HIVE_MAX_DOMAINS ? party : 0]
                [hive_handle_index(instance) >> PAGE_BITS];
}

static uint64_t *pass_of(hive_instance instance) {
  uint64_t *page = __atomic_load_n(page_of(instance), __ATOMIC_ACQUIRE);
  return page ? page + instance % (1 << PAGE_BITS) : NULL;
}

static uint64_t pass_for(hive_instance instance, uint32_t holder) {
  return (instance & -(1UL << HIVE_GENERATION_SHIFT)) | holder;
}

/* Without memory for it, each hive_select asks. */
static void give_pass(hive_instance instance, uint32_t holder) {
  if (!pass_of(instance)) {
    size_t size = sizeof(uint64_t) << PAGE_BITS;
    uint64_t *none = NULL, *page = mmap(NULL, size, PROT_READ | PROT_WRITE,
                                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (page == MAP_FAILED)
      return;
    if (!__atomic_compare_exchange_n(page_of(instance), &none, page, false,
                                     __ATOMIC_RELEASE, __ATOMIC_RELAXED))
      munmap(page, size);
  }
  __atomic_store_n(pass_of(instance), pass_for(instance, holder),
                   __ATOMIC_SEQ_CST);
}

static void cancel_pass(hive_instance instance) {
  if (pass_of(instance))
    __atomic_store_n(pass_of(instance), 0, __ATOMIC_SEQ_CST);
}

/* For the requests that may take a right away. */
static int change(long what, hive_instance instance, uint64_t argument) {
  if (__hive_ask(what, instance, argument) < 0)
    return -1;
  cancel_pass(instance);
  return 0;
}

unsigned __hive_find_party(const char *name) {
  unsigned party = __hive_image.domain_count;
  while (party &&
         strcmp(name, (const char *)hive_loaded(hive_domain(party)->name)) != 0)
    party--;
  return party;
}

/* Returns 0 and sets errno if there is none with instances. */
static unsigned find_family(const char *name) {
  unsigned party = name ? __hive_find_party(name) : 0;
  if (hive_has_flag(party, HIVE_DOMAIN_INSTANCES))
    return party;
  errno = name && !party ? ENOENT : EINVAL;
  return 0;
}

hive_instance hive_create(const char *domain) {
  unsigned party = find_family(domain);
  long instance = party ? __hive_ask(HIVE_REQUEST_NEW_INSTANCE, party, 0) : -1;
  if (instance < 0)
    return 0;
  give_pass(instance, ANYONE);
  return instance;
}

/* A change of rights cancels the pass afterwards. So if the answer is still the
 * same once the pass is given, no change can have missed it. */
__attribute__((noinline)) static int select_slowly(hive_instance instance) {
  static uint32_t last_ticket = ANYONE;
  long is_owned = __hive_ask(HIVE_REQUEST_MAY_ENTER, instance, 0);
  if (is_owned < 0)
    return -1;
  while (ticket <= ANYONE)
    ticket = __atomic_add_fetch(&last_ticket, 1, __ATOMIC_RELAXED);
  give_pass(instance, is_owned ? ticket : ANYONE);
  if (__hive_monitor.request(HIVE_REQUEST_MAY_ENTER, instance, 0) != is_owned)
    cancel_pass(instance);
  __hive_selected[hive_handle_party(instance)] = instance;
  return 0;
}

int hive_select(hive_instance instance) {
  const uint64_t *where = pass_of(instance);
  uint64_t pass = where ? __atomic_load_n(where, __ATOMIC_RELAXED) : 0;
  if (!pass || (pass != pass_for(instance, ANYONE) &&
                pass != pass_for(instance, ticket)))
    return select_slowly(instance);
  __hive_selected[hive_handle_party(instance)] = instance;
  return 0;
}

static uint64_t *selection_for(hive_instance instance) {
  unsigned party = hive_handle_party(instance);
  return &__hive_selected[party <= HIVE_MAX_DOMAINS ? party : 0];
}

bool __hive_begin_visit(uint64_t instance, uint64_t *before) {
  *before = *selection_for(instance);
  if (!hive_has_flag(hive_handle_party(instance), HIVE_DOMAIN_INSTANCES))
    return true;
  *selection_for(instance) = instance;
  return hive_select(instance) == 0;
}

void __hive_end_visit(uint64_t instance, uint64_t before) {
  *selection_for(instance) = before;
}

hive_instance hive_selected(const char *domain) {
  unsigned party = find_family(domain);
  return party ? __hive_selected[party] : 0;
}

int hive_destroy(hive_instance instance) {
  if (change(HIVE_REQUEST_DESTROY, instance, 0))
    return -1;
  __hive_free_keepsakes(instance);
  __hive_forget_holdings(instance);
  return 0;
}

int hive_set_quota(hive_instance instance, size_t bytes) {
  return (int)__hive_ask(HIVE_REQUEST_SET_QUOTA, instance, bytes);
}

int hive_get_usage(hive_instance instance, size_t *bytes) {
  long usage = __hive_ask(HIVE_REQUEST_USAGE, instance, 0);
  if (usage < 0)
    return -1;
  *bytes = usage;
  return 0;
}

int hive_set_hot(hive_instance instance, int hot) {
  return (int)__hive_ask(HIVE_REQUEST_SET_HOT, instance, hot != 0);
}

int hive_get_counters(const char *domain, struct hive_counters *counters) {
  unsigned party = find_family(domain);
  uint64_t words[sizeof *counters / sizeof(uint64_t)];
  if (!party)
    return -1;
  for (size_t i = 0; i < sizeof words / sizeof *words; i++)
    words[i] = __hive_ask(HIVE_REQUEST_COUNT, party, i);
  memcpy(counters, words, sizeof words);
  return 0;
}

hive_thread_id hive_thread_self(void) {
  if (!__hive_thread_number)
    __hive_attach();
  return __hive_ask(HIVE_REQUEST_SELF, 0, 0);
}

int hive_own(hive_instance instance) {
  hive_thread_self();
  return change(HIVE_REQUEST_OWN, instance, 0);
}

int hive_grant(hive_instance instance, hive_thread_id thread) {
  return (int)__hive_ask(HIVE_REQUEST_GRANT, instance, thread);
}

int hive_revoke(hive_instance instance, hive_thread_id thread) {
  return change(HIVE_REQUEST_REVOKE, instance, thread);
}

int hive_transfer_ownership(hive_instance instance, hive_thread_id thread) {
  return change(HIVE_REQUEST_HAND_OVER, instance, thread);
}

int hive_lock_instance(hive_instance instance) {
  return change(HIVE_REQUEST_LOCK, instance, true);
}

int hive_unlock_instance(hive_instance instance) {
  return (int)__hive_ask(HIVE_REQUEST_LOCK, instance, false);
}

static void after_fork_in_child(void) {
  __hive_unlock_keepsakes();
  ticket = 0;
  __hive_monitor.request(HIVE_REQUEST_SETTLE, true, 0);
}

void __hive_watch_instances(void) {
  for (unsigned party = 1; party <= __hive_image.domain_count; party++)
    if (hive_has_instances(party)) {
      if (pthread_atfork(__hive_lock_keepsakes, __hive_unlock_keepsakes,
                         after_fork_in_child))
        hive_report_error("start-up-failed", "out of memory");
      return;
    }
}
