// SPDX-License-Identifier: GPL-2.0
/* /dev/hive, and the module. */
#include "hive.h"

#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

static_assert(PAGE_SIZE == HIVE_REALM_PAGE);
static_assert(DMI_EPERM == EPERM && DMI_EIO == EIO && DMI_ENOEXEC == ENOEXEC &&
              DMI_EEXIST == EEXIST && DMI_EINVAL == EINVAL);

static int hive_open(struct inode *inode, struct file *file) {
  struct hive_realm *realm = kzalloc(sizeof *realm, GFP_KERNEL_ACCOUNT);
  if (!realm)
    return -ENOMEM;
  spin_lock_init(&realm->sharing);
  mutex_init(&realm->lock);
  INIT_LIST_HEAD(&realm->stock);
  INIT_LIST_HEAD(&realm->threads);
  INIT_LIST_HEAD(&realm->gpts);
  INIT_LIST_HEAD(&realm->roots);
  file->private_data = realm;
  return 0;
}

static int hive_release(struct inode *inode, struct file *file) {
  struct hive_realm *realm = file->private_data;
  if (realm->mm) {
    /* In this order, or Linux could free a page that is still shared. */
    hive_destroy(realm);
    mmu_interval_notifier_remove(&realm->notifier);
  }
  kfree(realm);
  return 0;
}

static long usage(struct hive_realm *realm, void __user *user) {
  union hive_registers r = {.x = {0, realm->handle}};
  s64 error = hive_smc(DMI_SD_QUERY, &r);
  if (error)
    return error;
  return copy_to_user(user, &r.x[1], sizeof(struct hive_realm_usage)) ? -EFAULT
                                                                      : 0;
}

static long hive_ioctl(struct file *file, unsigned command,
                       unsigned long argument) {
  struct hive_realm *realm = file->private_data;
  if (command == HIVE_IOCTL_CREATE)
    return hive_create(realm, (void __user *)argument);
  if (command != HIVE_IOCTL_RUN && command != HIVE_IOCTL_USAGE)
    return -ENOTTY;
  /* The notifier keeps that mm allocated, so no other has its address. */
  struct mm_struct *mm = smp_load_acquire(&realm->mm);
  if (mm != current->mm)
    return mm ? -ECHILD : -ENXIO;
  return command == HIVE_IOCTL_RUN ? hive_run(realm)
                                   : usage(realm, (void __user *)argument);
}

static const struct file_operations operations = {
    .owner = THIS_MODULE,
    .open = hive_open,
    .release = hive_release,
    .unlocked_ioctl = hive_ioctl,
};

static struct miscdevice device = {
    .minor = MISC_DYNAMIC_MINOR,
    .name = "hive",
    .fops = &operations,
    .mode = 0666,
};

static int get_pages(char *buffer, const struct kernel_param *parameter) {
  return sysfs_emit(buffer, "%ld\n", atomic_long_read(&hive_pages_held));
}

static int set_pages(const char *value, const struct kernel_param *parameter) {
  return -EPERM;
}

module_param_call(pages, set_pages, get_pages, NULL, 0444);
MODULE_PARM_DESC(pages, "The pages that the monitor has now, for all Realms");

static int __init hive_init(void) {
  union hive_registers r = {};
  /* Without firmware at EL3, the instruction itself would be undefined. */
  s64 error = arm_smccc_1_1_get_conduit() == SMCCC_CONDUIT_SMC
                  ? hive_smc(DMI_VERSION, &r)
                  : SMCCC_RET_NOT_SUPPORTED;
  if (error == -DMI_ENODEV) {
    pr_err("hive: the monitor refuses this machine; its console says why\n");
    return -ENODEV;
  }
  if (error || r.x[1] != DMI_REVISION) {
    pr_err("hive: the firmware has no monitor of revision %d\n", DMI_REVISION);
    return -ENODEV;
  }
  if (virt_to_phys(high_memory - 1) >= r.x[3]) {
    pr_err("hive: the monitor tracks no memory above %#llx\n", r.x[3]);
    return -ENODEV;
  }
  return misc_register(&device);
}

static void __exit hive_exit(void) { misc_deregister(&device); }

module_init(hive_init);
module_exit(hive_exit);
MODULE_DESCRIPTION("Runs Hive's domains in the Realm world");
MODULE_LICENSE("GPL");
