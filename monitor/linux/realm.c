// SPDX-License-Identifier: GPL-2.0
/* Builds a Realm from a process's image, and takes it apart. */
#include "hive.h"

#include <linux/slab.h>
#include <linux/uaccess.h>

static void set_handle(struct hive_realm *realm, u64 handle) {
  guard(spinlock)(&realm->sharing);
  realm->handle = handle;
}

static void take_apart(struct hive_realm *realm) {
  u64 handle = realm->handle;
  if (handle) {
    s64 result;
    WARN_ON_ONCE(hive_call(DMI_SD_ABORT, handle));
    do {
      result = hive_call(DMI_DTT_DESTROY, handle);
      hive_reclaim(realm);
    } while (result == DMI_RELEASED);

    struct hive_item *gpt, *next;
    list_for_each_entry_safe(gpt, next, &realm->gpts, link) {
      WARN_ON_ONCE(hive_call(DMI_GPT_DESTROY, handle, gpt->key));
      list_del(&gpt->link);
      kfree(gpt);
    }
    hive_destroy_threads(realm);
    /* Invalidations use the handle for as long as a page may be shared. */
    set_handle(realm, 0);
    if (!WARN_ON_ONCE(hive_call(DMI_SD_DESTROY, handle)))
      hive_put_page(realm, handle);
  }
  hive_free_all(realm);
}

/* No thread is in the Realm: either its file or its address space has ended. */
void hive_destroy(struct hive_realm *realm) {
  guard(mutex)(&realm->lock);
  take_apart(realm);
}

static int load(struct hive_realm *realm,
                const struct hive_realm_segment *segment, void *buffer) {
  if (!PAGE_ALIGNED(segment->start | segment->end) ||
      segment->start > segment->end || segment->end > HIVE_ADDRESS_LIMIT)
    return -EINVAL;
  for (u64 va = segment->start; va < segment->end; va += PAGE_SIZE) {
    if (fatal_signal_pending(current))
      return -EINTR;
    if (copy_from_user(buffer, (void __user *)va, PAGE_SIZE))
      return -EFAULT;
    s64 error = hive_give_page(realm, DMI_DTT_MAP, va, virt_to_phys(buffer),
                               segment->kind);
    if (error)
      return error;
    cond_resched();
  }
  return 0;
}

static int build(struct hive_realm *realm, struct hive_realm_image *image) {
  s64 handle = hive_take_page(realm);
  if (handle < 0)
    return handle;
  int error = hive_call(DMI_SD_CREATE, handle);
  if (error) {
    hive_put_page(realm, handle);
    return error;
  }
  set_handle(realm, handle);

  void *buffer = (void *)__get_free_page(GFP_KERNEL_ACCOUNT);
  if (!buffer)
    return -ENOMEM;
  for (unsigned i = 0; i < image->segment_count && !error; i++)
    error = load(realm, &image->segments[i], buffer);
  free_page((unsigned long)buffer);
  if (error)
    return error;

  union hive_registers r = {.x = {0, handle}};
  memcpy(&r.x[2], image->entries, sizeof image->entries);
  error = hive_smc(DMI_SD_SEAL, &r);
  memcpy(image->measurement, &r.x[1], sizeof image->measurement);
  return error;
}

int hive_create(struct hive_realm *realm,
                struct hive_realm_image __user *user) {
  u32 version;
  if (get_user(version, &user->version))
    return -EFAULT;
  if (version != HIVE_DEVICE_VERSION)
    return -EPROTO;
  struct hive_realm_image *image __free(kfree) =
      memdup_user(user, sizeof *image);
  if (IS_ERR(image))
    return PTR_ERR(no_free_ptr(image));
  if (image->segment_count > HIVE_MAX_SEGMENTS)
    return -EINVAL;

  guard(mutex)(&realm->lock);
  if (realm->mm)
    return realm->mm == current->mm ? -EEXIST : -ECHILD;
  int error = build(realm, image);
  if (!error && copy_to_user(user->measurement, image->measurement,
                             sizeof image->measurement))
    error = -EFAULT;
  if (!error)
    error = hive_watch(realm);
  if (error)
    take_apart(realm);
  else
    smp_store_release(&realm->mm, current->mm);
  return error;
}
