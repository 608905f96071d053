// SPDX-License-Identifier: GPL-2.0
/* HIVE_IOCTL_RUN. Only the monitor keeps a thread's state. */
#include "hive.h"

#include <linux/ptrace.h>
#include <linux/sched/task_stack.h>

static void block_signals(struct pt_regs *regs) {
  sigset_t all, before;
  siginitsetinv(&all, sigmask(SIGKILL) | sigmask(SIGSTOP));
  sigprocmask(SIG_SETMASK, &all, &before);
  regs->regs[9] = before.sig[0];
}

static void restore_signals(const struct pt_regs *regs) {
  sigset_t mask;
  siginitset(&mask, regs->regs[9] & ~(sigmask(SIGKILL) | sigmask(SIGSTOP)));
  sigprocmask(SIG_SETMASK, &mask, NULL);
}

static void pass_values(struct pt_regs *regs, const union hive_registers *r) {
  for (unsigned i = 1; i <= HIVE_EXIT_VALUES; i++)
    regs->regs[i] = r->x[i];
}

static long fault(struct pt_regs *regs, struct hive_signal signal) {
  regs->regs[1] = signal.number;
  regs->regs[2] = signal.code;
  block_signals(regs);
  return HIVE_RUN_FAULT;
}

static int supply(struct hive_realm *realm, s64 need) {
  guard(mutex)(&realm->lock);
  return hive_supply(realm, need);
}

static s64 start(struct hive_realm *realm, u64 name, struct pt_regs *regs,
                 union hive_registers *r) {
  u64 how = regs->regs[2];
  s64 result;
  r->x[1] = realm->handle;
  r->x[2] = name;
  if (how == HIVE_RUN_REPLY || how == HIVE_RUN_CONTINUE) {
    r->x[3] = how == HIVE_RUN_REPLY ? DMI_REPLY : DMI_CONTINUE;
    r->x[4] = regs->regs[3];
    if (how == HIVE_RUN_REPLY)
      restore_signals(regs);
    return hive_smc(DMI_SD_RESUME, r);
  }
  r->x[3] = how;
  for (unsigned i = 0; i < HIVE_ENTRY_ARGUMENTS; i++)
    r->x[4 + i] = regs->regs[3 + i];
  do
    result = hive_smc(DMI_SD_ENTER, r);
  while (result == DMI_EVENT(DMI_NEED_THREAD, name) &&
         !(result = supply(realm, result)));
  return result;
}

long hive_run(struct hive_realm *realm) {
  struct pt_regs *regs = current_pt_regs();
  u64 name = read_sysreg(tpidr_el0);
  union hive_registers r = {};

  s64 event = start(realm, name, regs, &r);
  while (event >= 0) {
    struct hive_signal signal = {};
    enum dmi_resume how = DMI_CONTINUE;
    int error = 0;
    switch (DMI_KIND(event)) {
    case DMI_LEFT:
      pass_values(regs, &r);
      if (r.x[HIVE_EXIT_VALUES])
        regs->sp = r.x[HIVE_EXIT_VALUES];
      return HIVE_RUN_LEFT;
    case DMI_SYSTEM:
      pass_values(regs, &r);
      block_signals(regs);
      return HIVE_RUN_SYSTEM;
    case DMI_FAULT:
      return fault(regs, signal);
    case DMI_INTERRUPT: /* Linux has taken it as the call returned. */
      if (DMI_OPERAND(event) && signal_pending(current)) {
        regs->regs[2] = HIVE_RUN_CONTINUE;
        return -ERESTARTNOINTR;
      }
      break;
    case DMI_READ:
    case DMI_WRITE:
      error = hive_share(realm, DMI_OPERAND(event),
                         DMI_KIND(event) == DMI_WRITE, &signal);
      if (error == -EFAULT)
        return fault(regs, signal);
      break;
    case DMI_RELEASED:
      mutex_lock(&realm->lock);
      hive_reclaim(realm);
      mutex_unlock(&realm->lock);
      break;
    default:
      error = supply(realm, event);
      if (error == -ENOMEM && hive_is_need(event)) {
        how = DMI_REFUSE;
        error = 0;
      }
    }
    if (error)
      return error;
    if (fatal_signal_pending(current))
      return -EINTR;
    cond_resched();
    r.x[1] = realm->handle;
    r.x[2] = name;
    r.x[3] = how;
    event = hive_smc(DMI_SD_RESUME, &r);
  }
  return event;
}
