/* The mte monitor's trusted entry points. monitor.h says what each does. */
#ifndef HIVE_MTE_H
#define HIVE_MTE_H

#include "runtime/core/monitor.h"

/* memory.c */
long hive_mte_create(size_t page_size, size_t signal_frame_size);
/* Maps pages that can have tags, and touches none. */
long hive_mte_reserve(uintptr_t address, size_t size);

/* lanes.c */
extern const struct hive_gates hive_mte_gates;
long hive_mte_serve(long request, uintptr_t a, uintptr_t b, unsigned caller);

/* client.c. The second is where the gates send a call out. */
extern const struct hive_monitor hive_mte_monitor;
void __hive_run_call_out(void *message, void *target,
                         void (*thunk)(void *, void *));

/* gates.S */
void hive_mte_enter(const struct hive_door *door, void *message);
void hive_mte_resume(void *message);
void hive_mte_leave(uintptr_t entry);

/* request.S */
long hive_mte_host_request(long request, uintptr_t a, uintptr_t b);
long hive_mte_trusted_request(long request, uintptr_t a, uintptr_t b);

/* signal.S */
void hive_mte_signal(int number, siginfo_t *info, void *context);
void hive_mte_resume_signal(size_t thread, uint64_t signal_mask);
void hive_mte_run_host(uintptr_t a, uintptr_t b, uintptr_t c,
                       uintptr_t function, uintptr_t sp);

#endif
