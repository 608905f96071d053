/* <hive/recovery.h> under HIVE_DISABLE: nothing is rewound. */
#ifndef HIVE_DISABLED_RECOVERY_H
#define HIVE_DISABLED_RECOVERY_H

HIVE_INLINE_ const struct hive_fault_info *hive_last_fault(void) {
  return NULL;
}

HIVE_INLINE_ int hive_describe_fault(const struct hive_fault_info *fault,
                                     char *buffer, size_t size) {
  (void)fault;
  if (size)
    *buffer = '\0';
  return 0;
}

HIVE_INLINE_ hive_rewind_callback *
hive_on_rewind(hive_rewind_callback *callback) {
  (void)callback;
  return NULL;
}

HIVE_INLINE_ void hive_limit_rewinds(unsigned long count) { (void)count; }
HIVE_INLINE_ void hive_keep_descriptor(int descriptor) { (void)descriptor; }
HIVE_INLINE_ void hive_keep_mapping(const void *start) { (void)start; }

#endif
