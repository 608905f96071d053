/* The pku monitor's trusted entry points. monitor.h says what each does. */
#ifndef HIVE_PKU_H
#define HIVE_PKU_H

#include "runtime/core/monitor.h"

/* hive_state.features */
#define HIVE_PKU_AVX512 1
#define HIVE_PKU_KERNEL_OPENS_KEYS 2 /* to write a signal frame */

struct hive_signal_frame;

/* client.c. From the thread pointer; the gates use it with the host's rights.
 */
extern ptrdiff_t __hive_errno_offset;

/* memory.c */
long hive_pku_create(size_t page_size, size_t signal_frame_size);
long hive_pku_serve(long request, uintptr_t a, uintptr_t b, unsigned caller);

/* machine.c */
unsigned hive_pku_features(void);
void hive_pku_signal_arrived(struct hive_signal_frame *frame);

/* instances.c */
bool hive_pku_is_label(uintptr_t address, unsigned party);
long hive_pku_map_label(uintptr_t address, unsigned party);

/* lanes.c */
extern const struct hive_gates hive_pku_gates;

/* gates.S */
void hive_pku_resume(void *message);
void hive_pku_leave(uintptr_t entry);

/* request.S */
long hive_pku_host_request(long request, uintptr_t a, uintptr_t b);
long hive_pku_trusted_request(long request, uintptr_t a, uintptr_t b);

/* signal.S */
void hive_pku_signal(int number, siginfo_t *info, void *context);
void hive_pku_resume_signal(size_t thread, uint64_t signal_mask);
void hive_pku_run_host(uintptr_t a, uintptr_t b, uintptr_t c,
                       uintptr_t function, uintptr_t sp);

#endif
