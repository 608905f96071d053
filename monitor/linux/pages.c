// SPDX-License-Identifier: GPL-2.0
/* Pages that are lent to the monitor. The kernel dies if it touches one, so
 * they are the driver's alone: in no process, and on no list for reclaim.
 *
 * A change of GPI flushes every core's TLB. So each Realm keeps a small stock
 * of delegated pages, which grows and shrinks by whole lists. */
#include "hive.h"

#include <linux/slab.h>

#define STOCK_LIMIT (4 * DMI_LIST)

atomic_long_t hive_pages_held;

static int refill(struct hive_realm *realm) {
  union hive_registers r = {.x = {0, DMI_GPI_REALM}};
  u64 *list = &r.x[2];
  unsigned count = 0;
  for (; count < DMI_LIST; count++) {
    /* Only the first is worth killing a process for. */
    struct page *page = alloc_page(GFP_KERNEL_ACCOUNT | __GFP_NOWARN |
                                   (count ? __GFP_NORETRY : 0));
    if (!page)
      break;
    list[count] = page_to_phys(page);
  }
  if (!count)
    return -ENOMEM;

  s64 error = hive_smc(DMI_GRANULE_SET, &r);
  if (!WARN_ON_ONCE(error))
    atomic_long_add(count, &hive_pages_held);
  for (unsigned i = 0; i < count; i++) {
    if (error)
      __free_page(phys_to_page(list[i]));
    else
      hive_put_page(realm, list[i]);
  }
  return error;
}

static u64 pop(struct hive_realm *realm) {
  struct page *page = list_first_entry(&realm->stock, struct page, lru);
  list_del(&page->lru);
  realm->stock_count--;
  return page_to_phys(page);
}

/* Returns an unused delegated page, or a negated errno. */
s64 hive_take_page(struct hive_realm *realm) {
  int error = realm->stock_count ? 0 : refill(realm);
  return error ? error : (s64)pop(realm);
}

void hive_put_page(struct hive_realm *realm, u64 pa) {
  list_add(&phys_to_page(pa)->lru, &realm->stock);
  realm->stock_count++;
}

/* Pages that the monitor will not give back are leaked, here and below. */
static void shrink(struct hive_realm *realm, unsigned long limit) {
  while (realm->stock_count > limit) {
    union hive_registers r = {.x = {0, DMI_GPI_NORMAL}};
    unsigned count = min_t(unsigned long, realm->stock_count, DMI_LIST);
    for (unsigned i = 0; i < count; i++)
      r.x[2 + i] = pop(realm);
    if (WARN_ON_ONCE(hive_smc(DMI_GRANULE_SET, &r)))
      continue;
    for (unsigned i = 0; i < count; i++)
      __free_page(phys_to_page(r.x[2 + i]));
    atomic_long_sub(count, &hive_pages_held);
  }
}

void hive_reclaim(struct hive_realm *realm) {
  unsigned count;
  do {
    union hive_registers r = {.x = {0, realm->handle}};
    if (WARN_ON_ONCE(hive_smc(DMI_SD_RECLAIM, &r)))
      return;
    for (count = 0; count < DMI_LIST && r.x[2 + count]; count++)
      hive_put_page(realm, r.x[2 + count]);
    shrink(realm, STOCK_LIMIT);
    cond_resched();
  } while (count == DMI_LIST);
}

static s64 set_range(u64 pa, size_t size, unsigned gpi) {
  for (u64 end = pa + size; pa < end;) {
    union hive_registers r = {.x = {0, gpi}};
    for (unsigned i = 0; i < DMI_LIST && pa < end; i++, pa += PAGE_SIZE)
      r.x[2 + i] = pa;
    s64 error = hive_smc(DMI_GRANULE_SET, &r);
    if (WARN_ON_ONCE(error))
      return error;
  }
  return 0;
}

/* Returns aligned Root memory, or NULL. */
struct hive_item *hive_take_root(struct hive_realm *realm, size_t size) {
  struct hive_item *root = kmalloc(sizeof *root, GFP_KERNEL_ACCOUNT);
  if (!root)
    return NULL;
  struct page *pages = alloc_pages(
      GFP_KERNEL_ACCOUNT | __GFP_RETRY_MAYFAIL | __GFP_NOWARN, get_order(size));
  if (pages)
    atomic_long_add(size / PAGE_SIZE, &hive_pages_held);
  if (!pages || set_range(page_to_phys(pages), size, DMI_GPI_ROOT)) {
    kfree(root);
    return NULL;
  }
  root->key = page_to_phys(pages);
  root->size = size;
  list_add(&root->link, &realm->roots);
  return root;
}

void hive_free_root(struct hive_item *root) {
  if (!set_range(root->key, root->size, DMI_GPI_NORMAL)) {
    __free_pages(phys_to_page(root->key), get_order(root->size));
    atomic_long_sub(root->size / PAGE_SIZE, &hive_pages_held);
  }
  list_del(&root->link);
  kfree(root);
}

void hive_free_all(struct hive_realm *realm) {
  struct hive_item *root, *next;
  list_for_each_entry_safe(root, next, &realm->roots, link) {
    hive_free_root(root);
    cond_resched();
  }
  shrink(realm, 0);
}
