// SPDX-License-Identifier: GPL-2.0
/* The process's own pages, as its Realm sees them. The DTT is a secondary MMU,
 * as a KVM guest's is: it holds no reference, and loses a page before Linux
 * does anything else with it. */
#include "hive.h"

#include <linux/pagemap.h>

static bool invalidate(struct mmu_interval_notifier *notifier,
                       const struct mmu_notifier_range *range,
                       unsigned long sequence) {
  struct hive_realm *realm = container_of(notifier, typeof(*realm), notifier);
  if (range->event == MMU_NOTIFY_RELEASE) {
    mmu_interval_set_seq(notifier, sequence);
    hive_destroy(realm);
    return true;
  }

  u64 next = range->start & PAGE_MASK;
  u64 end = PAGE_ALIGN(min_t(u64, range->end, HIVE_ADDRESS_LIMIT));
  bool more;
  do {
    union hive_registers r = {.x = {0, 0, next, end}};
    spin_lock(&realm->sharing);
    mmu_interval_set_seq(notifier, sequence);
    r.x[1] = realm->handle;
    more = realm->handle && !WARN_ON_ONCE(hive_smc(DMI_DTT_UNMAP, &r));
    spin_unlock(&realm->sharing);
    next = r.x[1];
  } while (more && next < end);
  return true;
}

int hive_watch(struct hive_realm *realm) {
  static const struct mmu_interval_notifier_ops operations = {invalidate};
  return mmu_interval_notifier_insert(&realm->notifier, current->mm, 0,
                                      HIVE_ADDRESS_LIMIT, &operations);
}

static long get_page_at(u64 va, bool write, struct page **page) {
  unsigned flags = write ? FOLL_WRITE : 0;
  long result = get_user_pages_unlocked(va, 1, page, flags);
  /* A stack grows only for a real access. */
  if (result == -EFAULT && !fault_in_readable((char __user *)va, 1))
    result = get_user_pages_unlocked(va, 1, page, flags);
  return result;
}

/* What the process would get for the same access. */
static struct hive_signal signal_for(u64 va, bool write) {
  struct hive_signal signal = {SIGBUS, BUS_ADRERR};
  mmap_read_lock(current->mm);
  struct vm_area_struct *vma = vma_lookup(current->mm, va);
  if (!vma)
    signal = (struct hive_signal){SIGSEGV, SEGV_MAPERR};
  else if (!(vma->vm_flags & (write ? VM_WRITE : VM_READ)))
    signal = (struct hive_signal){SIGSEGV, SEGV_ACCERR};
  mmap_read_unlock(current->mm);
  return signal;
}

static s64 try_to_share(struct hive_realm *realm, u64 va, bool write) {
  for (;;) {
    unsigned long sequence = mmu_interval_read_begin(&realm->notifier);
    struct page *page;
    long got = get_page_at(va, write, &page);
    if (fatal_signal_pending(current)) {
      if (got == 1)
        put_page(page);
      return -EINTR;
    }
    if (got != 1)
      return got == -ENOMEM ? got : -EFAULT;

    s64 result = -EAGAIN;
    spin_lock(&realm->sharing);
    if (!mmu_interval_read_retry(&realm->notifier, sequence))
      result = hive_call(DMI_DTT_MAP_UNPROTECTED, realm->handle, va,
                         page_to_phys(page), write);
    spin_unlock(&realm->sharing);
    put_page(page);
    if (result != -EAGAIN)
      return result;
    cond_resched();
  }
}

/* Gives -EFAULT, and the signal, if the process has no such page. */
int hive_share(struct hive_realm *realm, u64 va, bool write,
               struct hive_signal *signal) {
  s64 result;
  while (hive_is_need(result = try_to_share(realm, va, write))) {
    guard(mutex)(&realm->lock);
    if ((result = hive_supply(realm, result)))
      return result;
  }
  /* The monitor refuses what is not DRAM. */
  if (result == -EFAULT || result == -DMI_EPERM) {
    *signal = signal_for(va, write);
    return -EFAULT;
  }
  /* The Realm has meanwhile made the address something else. */
  return result == -DMI_EEXIST ? 0 : result;
}
