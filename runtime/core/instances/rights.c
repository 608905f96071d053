/* Which threads may enter an instance that has an owner.
 *
 * No thread id is given out twice, so a new thread has no right. The child of a
 * fork has a new epoch, in which earlier owners and grants count for nothing.
 */
#include "instances.h"

#define LOAD(field) __atomic_load_n(&(field), __ATOMIC_ACQUIRE)

static bool is_alive(uint64_t thread) {
  size_t number = thread % HIVE_MAX_THREADS;
  return number && number <= hive_state->thread_count &&
         hive_thread_at(number)->id == thread;
}

static bool is_current(unsigned party, const struct hive_instance *instance) {
  return instance->epoch == hive_family(party)->epoch;
}

/* It takes no lock, and starts again if a node may have left the list. */
static bool is_granted(unsigned party, const struct hive_instance *instance,
                       uint64_t thread) {
  uint32_t seen = LOAD(instance->revocations), node = LOAD(instance->grants);
  while (node) {
    uint64_t grantee = LOAD(hive_node_at(party, node)->thread);
    node = LOAD(hive_node_at(party, node)->next);
    if (seen != LOAD(instance->revocations)) {
      seen = LOAD(instance->revocations);
      node = LOAD(instance->grants);
    } else if (grantee == thread) {
      return true;
    }
  }
  return false;
}

bool hive_may_enter(unsigned party, const struct hive_instance *instance,
                    uint64_t thread) {
  uint64_t owner = LOAD(instance->owner);
  return !owner || (is_current(party, instance) && !LOAD(instance->is_locked) &&
                    (owner == thread || is_granted(party, instance, thread)));
}

/* Anyone may destroy what its owner has left behind. */
bool hive_may_manage(unsigned party, const struct hive_instance *instance,
                     uint64_t thread) {
  return instance->owner == thread || !is_alive(instance->owner) ||
         !is_current(party, instance);
}

static void remove_grant(unsigned party, struct hive_instance *instance,
                         uint32_t *link) {
  uint32_t node = *link;
  __atomic_store_n(link, hive_node_at(party, node)->next, __ATOMIC_RELEASE);
  __atomic_add_fetch(&instance->revocations, 1, __ATOMIC_SEQ_CST);
  hive_free_node(party, node);
}

/* The grants of threads that have ended go too, or the list could only grow. */
static void withdraw(unsigned party, struct hive_instance *instance,
                     uint64_t thread) {
  for (uint32_t *link = &instance->grants; *link;) {
    struct hive_node *node = hive_node_at(party, *link);
    if (node->thread == thread || !is_alive(node->thread))
      remove_grant(party, instance, link);
    else
      link = &node->next;
  }
}

static long grant(unsigned party, struct hive_instance *instance,
                  uint64_t thread) {
  if (is_granted(party, instance, thread))
    return 0;
  withdraw(party, instance, thread);
  uint32_t node = hive_take_node(party);
  if (!node)
    return -ENOMEM;
  hive_node_at(party, node)->thread = thread;
  hive_push_node(party, &instance->grants, node);
  return 0;
}

void hive_drop_rights(unsigned party, struct hive_instance *instance) {
  while (instance->grants)
    remove_grant(party, instance, &instance->grants);
  instance->owner = 0;
  instance->is_locked = false;
}

long hive_change_rights(long request, unsigned party,
                        struct hive_instance *instance, uint64_t thread,
                        uint64_t argument) {
  if (request == HIVE_REQUEST_OWN && thread && !instance->owner) {
    instance->epoch = hive_family(party)->epoch;
    __atomic_store_n(&instance->owner, thread, __ATOMIC_SEQ_CST);
  }
  if (!thread || instance->owner != thread || !is_current(party, instance))
    return -EPERM;

  switch (request) {
  case HIVE_REQUEST_GRANT:
    return is_alive(argument) ? grant(party, instance, argument) : -ESRCH;
  case HIVE_REQUEST_REVOKE:
    if (argument == thread)
      return -EINVAL;
    withdraw(party, instance, argument);
    return 0;
  case HIVE_REQUEST_HAND_OVER:
    if (!is_alive(argument))
      return -ESRCH;
    __atomic_store_n(&instance->owner, argument, __ATOMIC_SEQ_CST);
    withdraw(party, instance, thread);
    return 0;
  case HIVE_REQUEST_LOCK:
    __atomic_store_n(&instance->is_locked, argument != 0, __ATOMIC_SEQ_CST);
    return 0;
  default:
    return 0;
  }
}
