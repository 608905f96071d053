/* <hive/instances.h> under HIVE_DISABLE. Each variable has one copy, so a
 * handle stands for nothing, and every one but 0 is accepted. */
#ifndef HIVE_DISABLED_INSTANCES_H
#define HIVE_DISABLED_INSTANCES_H

HIVE_INLINE_ hive_instance hive_create(const char *domain) {
  /* Each file counts for itself, from the address of its counter. */
  static hive_instance count;
  const hive_instance first = (hive_instance)(size_t)&count << 24;
  (void)domain;
#ifdef __GNUC__
  return first + __sync_add_and_fetch(&count, 1);
#else
  return first + ++count;
#endif
}

HIVE_INLINE_ int hive_select(hive_instance instance) {
  if (instance)
    return 0;
  errno = EINVAL;
  return -1;
}

HIVE_INLINE_ hive_instance hive_selected(const char *domain) {
  (void)domain;
  return 1;
}

HIVE_INLINE_ hive_thread_id hive_thread_self(void) {
  return (hive_thread_id)(size_t)&errno;
}

HIVE_INLINE_ int hive_get_usage(hive_instance instance, size_t *bytes) {
  *bytes = 0;
  return hive_select(instance);
}

HIVE_INLINE_ int hive_get_counters(const char *domain,
                                   struct hive_counters *counters) {
  const struct hive_counters none = {0, 0, 0, 0, 0};
  (void)domain;
  *counters = none;
  return 0;
}

HIVE_INLINE_ int hive_accept_(hive_instance instance, hive_uint64_ ignored) {
  (void)ignored;
  return hive_select(instance);
}

#define hive_destroy hive_select
#define hive_own hive_select
#define hive_lock_instance hive_select
#define hive_unlock_instance hive_select
#define hive_set_quota hive_accept_
#define hive_set_hot hive_accept_
#define hive_grant hive_accept_
#define hive_revoke hive_accept_
#define hive_transfer_ownership hive_accept_

#endif
