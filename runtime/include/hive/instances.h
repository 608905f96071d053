/* A copy of a domain for each client. <hive.h> includes this file.
 *
 * Unless it says otherwise, a function returns 0, or -1 and sets errno. Each
 * that takes a handle fails with EINVAL if that never was one, and with ESTALE
 * if the instance has been destroyed. */
#ifndef HIVE_INSTANCES_H
#define HIVE_INSTANCES_H

#include <stddef.h>

/* <stdint.h> would settle libc's features before a file that -include follows.
 */
#ifdef __UINT64_TYPE__
typedef __UINT64_TYPE__ hive_uint64_;
#else
#include <stdint.h>
typedef uint64_t hive_uint64_;
#endif

/* Neither is ever 0, or given out twice. */
typedef hive_uint64_ hive_instance;
typedef hive_uint64_ hive_thread_id;

struct hive_counters {
  hive_uint64_ instances; /* That exist now. */
  /* Entries and returns into an instance that had a tag, or had to get one. */
  hive_uint64_ hits, misses;
  hive_uint64_ preemptions; /* Tags taken from an instance that was running. */
  hive_uint64_ tags;        /* That the instances share; 0 if they need none. */
};

#ifndef HIVE_DISABLE

#ifdef __cplusplus
extern "C" {
#endif

/* A new instance, with the domain's initial variables and an empty heap.
 * Returns 0 and sets errno to ENOENT (no such domain), EINVAL (it lacks
 * HIVE_INSTANCES) or ENOMEM. */
hive_instance hive_create(const char *domain);

/* Makes this thread's next entries to the instance's domain run in it. EPERM:
 * the thread has no right to enter it, or it is locked. */
int hive_select(hive_instance instance);

/* What this thread has selected in a domain, or 0. */
hive_instance hive_selected(const char *domain);

/* Wipes an instance. EBUSY: a call into it has not returned. EPERM: another
 * thread owns it. */
int hive_destroy(hive_instance instance);

/* Limits the bytes that the instance's heap may hold; 0 is no limit. */
int hive_set_quota(hive_instance instance, size_t bytes);
int hive_get_usage(hive_instance instance, size_t *bytes);

/* A hot instance keeps its tag. ENOSPC: that would leave none for the rest. */
int hive_set_hot(hive_instance instance, int hot);

/* Fails as hive_create does. */
int hive_get_counters(const char *domain, struct hive_counters *counters);

/* This thread, as an owner names it. */
hive_thread_id hive_thread_self(void);

/* Makes this thread the owner of an instance that has none. From then on only
 * the owner, and the threads that it grants the right, may enter. */
int hive_own(hive_instance instance);

/* For the owner alone: anyone else gets EPERM. ESRCH: the thread has ended. */
int hive_grant(hive_instance instance, hive_thread_id thread);
int hive_revoke(hive_instance instance, hive_thread_id thread);
int hive_transfer_ownership(hive_instance instance, hive_thread_id thread);
/* Nobody enters a locked instance, not even its owner. */
int hive_lock_instance(hive_instance instance);
int hive_unlock_instance(hive_instance instance);

#ifdef __cplusplus
}
#endif

#endif
#endif
