// SPDX-License-Identifier: GPL-2.0
/* The driver supplies a Realm with memory and processor time. The monitor
 * checks all that it does. */
#ifndef HIVE_MONITOR_LINUX_HIVE_H
#define HIVE_MONITOR_LINUX_HIVE_H

#include <linux/arm-smccc.h>
#include <linux/mm.h>
#include <linux/mmu_notifier.h>
#include <linux/mutex.h>
#include <linux/sched/signal.h>

#include "../abi/dmi.h"

#define HIVE_ADDRESS_LIMIT BIT_ULL(48)

/* A thread or GPT that the monitor has, or Root pages that it was lent. */
struct hive_item {
  struct list_head link;
  u64 key; /* The name, number or physical address. */
  size_t size;
};

struct hive_realm {
  struct mm_struct *mm; /* Set once it is sealed. */
  struct mmu_interval_notifier notifier;

  /* Orders sharing a page against its invalidation, which cannot sleep. */
  spinlock_t sharing;
  u64 handle; /* Or 0. Changes under both locks. */

  struct mutex lock;      /* Covers the rest. */
  struct list_head stock; /* Unused delegated pages, by `lru`. */
  struct list_head threads, gpts, roots;
  unsigned long stock_count, thread_count, thread_limit;
};

union hive_registers {
  struct arm_smccc_1_2_regs named;
  u64 x[DMI_REGISTERS];
};

static inline s64 hive_smc(enum dmi_call call, union hive_registers *r) {
  r->x[0] = DMI_BASE + call;
  arm_smccc_1_2_smc(&r->named, &r->named);
  return r->x[0];
}

/* For a call whose only result is x0. */
#define hive_call(call, ...)                                                   \
  hive_smc(call, &(union hive_registers){.x = {0, __VA_ARGS__}})

static inline bool hive_is_need(s64 result) {
  return result > 0 && DMI_KIND(result) >= DMI_NEED_TABLE;
}

/* pages.c, under `lock`. */
extern atomic_long_t hive_pages_held;
s64 hive_take_page(struct hive_realm *realm);
void hive_put_page(struct hive_realm *realm, u64 pa);
void hive_reclaim(struct hive_realm *realm);
struct hive_item *hive_take_root(struct hive_realm *realm, size_t size);
void hive_free_root(struct hive_item *root);
void hive_free_all(struct hive_realm *realm);

/* supply.c, under `lock`. */
int hive_supply(struct hive_realm *realm, s64 need);
s64 hive_give_page(struct hive_realm *realm, enum dmi_call call, u64 key, u64 a,
                   u64 b);
void hive_destroy_threads(struct hive_realm *realm);

/* shared.c */
struct hive_signal {
  int number, code;
};
int hive_watch(struct hive_realm *realm);
int hive_share(struct hive_realm *realm, u64 va, bool write,
               struct hive_signal *signal);

/* realm.c */
int hive_create(struct hive_realm *realm, struct hive_realm_image __user *user);
void hive_destroy(struct hive_realm *realm);

/* run.c */
long hive_run(struct hive_realm *realm);

#endif
