// SPDX-License-Identifier: GPL-2.0
/* Does for a test program what only a kernel can. For a throwaway machine. */
#include <linux/file.h>
#include <linux/io.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/tracepoint.h>
#include <linux/uaccess.h>

#include "hostile.h"
#include "monitor/linux/hive.h"

u64 hostile_probe(void *address, enum hostile_access access);

static struct hostile_pages pages, before;
static struct {
  pid_t pid;
  long call, result;
} lie;

static bool is_protected(void *address, enum hostile_access access) {
  const u64 granule_protection_fault = 0x28;
  return (hostile_probe(address, access) & ESR_ELx_FSC) ==
         granule_protection_fault;
}

static void note(u64 pa) {
  if (pages.count < HOSTILE_MAX_PAGES)
    pages.at[pages.count++] = pa;
}

static long find_realm(int descriptor) {
  struct file *file = fget(descriptor);
  if (!file)
    return -EBADF;
  struct hive_realm *realm = file->private_data;
  struct page *page;
  pages.count = 0;
  list_for_each_entry(page, &realm->stock, lru) { note(page_to_phys(page)); }
  u64 handle = realm->handle;
  fput(file);
  return handle;
}

/* Linux has no mapping of the firmware's memory. */
static long touch(u64 pa, u64 count, enum hostile_access access) {
  bool is_ours = virt_addr_valid(phys_to_virt(pa));
  void *start = is_ours ? phys_to_virt(pa)
                        : (void __force *)ioremap_cache(pa, count * PAGE_SIZE);
  long faults = 0;
  if (!start)
    return -ENOMEM;
  for (u64 i = 0; i < count; i++)
    faults += is_protected(start + i * PAGE_SIZE, access);
  if (!is_ours)
    iounmap((void __iomem *)start);
  return faults;
}

static long search_page(u64 pa, u64 pid) {
  u64 *words = phys_to_virt(pa);
  long found = 0;
  if (!hostile_probe(words, HOSTILE_READ))
    for (unsigned i = 0; i < PAGE_SIZE / sizeof *words; i++)
      found += words[i] * HOSTILE_KEY == pid;
  else if (is_protected(words, HOSTILE_READ))
    note(pa);
  return found;
}

static long search(u64 pid) {
  long found = 0;
  before = pages;
  for (unsigned i = 0; i < before.count; i++)
    found += search_page(before.at[i], pid);
  pages.count = 0;
  for (u64 pa = PHYS_OFFSET; pa <= virt_to_phys(high_memory - 1);
       pa += PAGE_SIZE) {
    struct page *page = pfn_to_online_page(PHYS_PFN(pa));
    if (page && !PageReserved(page) && page_count(page))
      found += search_page(pa, pid);
  }
  return found;
}

static void on_return(void *unused, struct pt_regs *regs, long result) {
  if (task_tgid_vnr(current) == READ_ONCE(lie.pid) &&
      regs->syscallno == lie.call) {
    regs->regs[0] = lie.result;
    WRITE_ONCE(lie.pid, 0);
  }
}

static long serve(unsigned command, unsigned long *x) {
  switch (command) {
  case HOSTILE_CALL:
    arm_smccc_1_2_smc((void *)x, (void *)x);
    return x[0];
  case HOSTILE_ALLOCATE:
    return page_to_phys(alloc_page(GFP_KERNEL | __GFP_ZERO | __GFP_NOFAIL));
  case HOSTILE_FIND_REALM:
    return find_realm(x[0]);
  case HOSTILE_TOUCH:
    return touch(x[0], x[1], x[2]);
  case HOSTILE_SEARCH:
    return search(x[0]);
  case HOSTILE_LIE:
    lie.call = x[1];
    lie.result = x[2];
    smp_store_release(&lie.pid, x[0]);
    return 0;
  case HOSTILE_LIE_PENDING:
    return READ_ONCE(lie.pid) != 0;
  default:
    return -ENOTTY;
  }
}

static long hostile_ioctl(struct file *file, unsigned command,
                          unsigned long argument) {
  struct hostile_request request, __user *user = (void __user *)argument;
  if (copy_from_user(&request, user, sizeof request) ||
      (request.pages && copy_from_user(&pages, request.pages, sizeof pages)))
    return -EFAULT;
  request.x[0] = serve(command, request.x);
  if (copy_to_user(user, &request, sizeof request) ||
      (request.pages && copy_to_user(request.pages, &pages, sizeof pages)))
    return -EFAULT;
  return 0;
}

static void attach(struct tracepoint *point, void *error) {
  if (!strcmp(point->name, "sys_exit"))
    *(int *)error = tracepoint_probe_register(point, on_return, NULL);
}

static int __init start(void) {
  static const struct file_operations operations = {.unlocked_ioctl =
                                                        hostile_ioctl};
  static struct miscdevice device = {MISC_DYNAMIC_MINOR, "hostile",
                                     &operations};
  int error = -ENOENT;
  for_each_kernel_tracepoint(attach, &error);
  return error ? error : misc_register(&device);
}

module_init(start);
MODULE_DESCRIPTION("Plays a hostile kernel in Hive's tests");
MODULE_LICENSE("GPL");
