/* What the program learns of a fault that was handled: <hive/recovery.h>. */
#include "recovery.h"
#include "runtime/core/forks.h"
#include "runtime/include/hive/wrappers.h"
#include "runtime/report/fault.h"
#include "runtime/report/symbols.h"

#include <elf.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>

_Thread_local struct hive_outcome __hive_outcome;

static hive_rewind_callback *_Atomic callback;
static _Atomic unsigned long rewinds_left = ULONG_MAX;

void __hive_note_fault(const struct hive_rewind *rewind) {
  unsigned party = hive_handle_party(rewind->culprit);
  int kind = rewind->kind;
  __hive_outcome = (struct hive_outcome){
      .is_news = true,
      .has_fault = true,
      .kind = kind,
      .fault = {.kind = __hive_kind_name(kind),
                .domain = (const char *)hive_loaded(hive_domain(party)->name),
                .instance = hive_domain(party)->flags & HIVE_DOMAIN_INSTANCES &&
                                    !hive_has_flag(party, HIVE_DOMAIN_TRANSIENT)
                                ? rewind->culprit
                                : 0,
                .pc = (const void *)rewind->pc,
                .address = kind == HIVE_FAULT_CRASH &&
                                   rewind->signal != SIGSEGV &&
                                   rewind->signal != SIGBUS
                               ? NULL
                               : (const void *)rewind->address,
                .signal = kind == HIVE_FAULT_CRASH  ? rewind->signal
                          : kind == HIVE_TRAP_ABORT ? SIGABRT
                                                    : 0,
                .is_write = rewind->is_write}};
}

static bool take_rewind(void) {
  unsigned long left = rewinds_left;
  while (left && left != ULONG_MAX &&
         !__c11_atomic_compare_exchange_weak(&rewinds_left, &left, left - 1,
                                             __ATOMIC_RELAXED,
                                             __ATOMIC_RELAXED))
    ;
  return left;
}

__attribute__((cold, noinline)) static _Noreturn void
report_limit(const struct hive_fault_info *fault) {
  char text[512];
  int length = snprintf(text, sizeof text,
                        "hive_limit_rewinds allows no more, and there was ");
  hive_describe_fault(fault, text + length, sizeof text - length);
  hive_report_error("rewind-limit", text);
}

/* The callback may make such calls itself. */
void __hive_announce_fault(void) {
  __hive_outcome.is_news = false;
  const struct hive_outcome outcome = __hive_outcome;
  if (outcome.kind != HIVE_TRAP_DISCARDED && !take_rewind())
    report_limit(&outcome.fault);
  hive_rewind_callback *tell = callback;
  if (!tell)
    return;
  int saved_errno = errno;
  tell(&outcome.fault);
  errno = saved_errno;
  __hive_outcome = outcome;
}

int __hive_was_rewound(void) {
  if (__builtin_expect(!__hive_outcome.is_news, 1))
    return __hive_outcome.has_fault = false;
  __hive_announce_fault();
  return true;
}

bool __hive_call_quietly(void (*entry)(void)) {
  const struct hive_outcome outcome = __hive_outcome;
  __hive_outcome.is_news = false;
  entry();
  bool has_returned = !__hive_outcome.is_news;
  __hive_outcome = outcome;
  return has_returned;
}

const struct hive_fault_info *hive_last_fault(void) {
  return __hive_outcome.has_fault ? &__hive_outcome.fault : NULL;
}

int hive_describe_fault(const struct hive_fault_info *fault, char *buffer,
                        size_t size) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, __hive_load_symbols);
  char signal[24] = "", address[40] = "", place[24];
  if (fault->signal)
    snprintf(signal, sizeof signal, " (signal %d)", fault->signal);
  if (fault->address)
    snprintf(address, sizeof address, " %s %p",
             fault->is_write ? "writing" : "on address", fault->address);
  snprintf(place, sizeof place, "%#lx", (unsigned long)fault->pc);
  struct hive_symbol symbol = {.name = place};
  __hive_find_symbol((uintptr_t)fault->pc, STT_FUNC, &symbol);
  const char *suffix = strstr(symbol.name, HIVE_DOMAIN_INFIX);
  return snprintf(buffer, size, "%s%s%s in %.*s, domain '%s'", fault->kind,
                  signal, address,
                  suffix ? (int)(suffix - symbol.name) : INT_MAX, symbol.name,
                  fault->domain);
}

hive_rewind_callback *hive_on_rewind(hive_rewind_callback *next) {
  return __c11_atomic_exchange(&callback, next, __ATOMIC_ACQ_REL);
}

void hive_limit_rewinds(unsigned long count) { rewinds_left = count; }
