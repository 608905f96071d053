// SPDX-License-Identifier: GPL-2.0
/* Meets the monitor's needs: tables, GPTs and thread records. */
#include "hive.h"

#include <linux/slab.h>

#define FEW_THREADS 16

/* Makes a call of the form (Realm, key, page, a, b), with whatever it needs. */
s64 hive_give_page(struct hive_realm *realm, enum dmi_call call, u64 key, u64 a,
                   u64 b) {
  s64 pa = hive_take_page(realm), result;
  if (pa < 0)
    return pa;
  do
    result = hive_call(call, realm->handle, key, pa, a, b);
  while (hive_is_need(result) && !(result = hive_supply(realm, result)));
  if (result)
    hive_put_page(realm, pa);
  return result;
}

static s64 create_listed(struct hive_realm *realm, enum dmi_call call, u64 key,
                         u64 argument, struct list_head *list) {
  struct hive_item *item = kmalloc(sizeof *item, GFP_KERNEL_ACCOUNT);
  s64 error = item ? hive_give_page(realm, call, key, argument, 0) : -ENOMEM;
  if (error) {
    kfree(item);
    return error;
  }
  item->key = key;
  list_add(&item->link, list);
  return 0;
}

/* Destroys those that the monitor lets go. */
void hive_destroy_threads(struct hive_realm *realm) {
  struct hive_item *thread, *next;
  list_for_each_entry_safe(thread, next, &realm->threads, link) {
    if (!hive_call(DMI_THREAD_DESTROY, realm->handle, thread->key)) {
      list_del(&thread->link);
      kfree(thread);
      realm->thread_count--;
    }
    cond_resched();
  }
  hive_reclaim(realm);
}

/* Nothing says when a thread has ended. But an idle record holds nothing, so
 * all of those go when there are many, and a live thread just gets another. */
static s64 create_thread(struct hive_realm *realm, u64 name) {
  unsigned long live = get_nr_threads(current);
  if (realm->thread_count >= FEW_THREADS + max(realm->thread_limit, 2 * live)) {
    hive_destroy_threads(realm);
    realm->thread_limit = 2 * realm->thread_count;
  }
  s64 error = create_listed(realm, DMI_THREAD_CREATE, name, 0, &realm->threads);
  realm->thread_count += !error;
  return error;
}

static s64 create_table(struct hive_realm *realm, u64 va) {
  s64 error = hive_call(DMI_DTT_CREATE, realm->handle, va, 0);
  return error == -DMI_ENOSPC ? hive_give_page(realm, DMI_DTT_CREATE, va, 0, 0)
                              : error;
}

static s64 create_gpt_table(struct hive_realm *realm, bool l0, u64 operand) {
  struct hive_item *root =
      hive_take_root(realm, l0 ? DMI_L0_SIZE : DMI_L1_SIZE);
  if (!root)
    return -ENOMEM;
  s64 error = l0 ? create_listed(realm, DMI_GPT_CREATE, operand, root->key,
                                 &realm->gpts)
                 : hive_call(DMI_GPT_EXTEND, realm->handle, operand, root->key);
  if (error)
    hive_free_root(root);
  return error;
}

int hive_supply(struct hive_realm *realm, s64 need) {
  lockdep_assert_held(&realm->lock);
  u64 operand = DMI_OPERAND(need);
  s64 error;
  if (fatal_signal_pending(current))
    return -EINTR;
  switch (DMI_KIND(need)) {
  case DMI_PRIVATE:
    error = hive_give_page(realm, DMI_DTT_MAP_UNKNOWN, operand, 0, 0);
    break;
  case DMI_NEED_TABLE:
    error = create_table(realm, operand);
    break;
  case DMI_NEED_THREAD:
    error = create_thread(realm, operand);
    break;
  default:
    error = create_gpt_table(realm, DMI_KIND(need) == DMI_NEED_GPT, operand);
  }
  /* Another thread has got there first. */
  return error == -DMI_EEXIST ? 0 : error;
}
