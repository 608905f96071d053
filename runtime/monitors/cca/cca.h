/* The cca monitor runs mte's gates, tags and all, inside a Realm. This folder
 * has what differs: the way between the host and the gates, and memory.
 *
 *   the process                  the Realm
 *   client.c, run.S   ◄─ioctl─►  entries.S, and the rest
 *
 * The Realm acts as a second processor for the calling thread. It is handed the
 * host's sp, uses that stack as mte's gates do, and leaves by naming the code
 * in run.S that goes on, and its sp.
 */
#ifndef HIVE_CCA_H
#define HIVE_CCA_H

#include "monitor/abi/device.h"
#include "runtime/monitors/mte/lanes.h"

/* Each entry takes three arguments, and then sp and the FP control state.
 *
 *   SIGNAL   (siginfo or NULL, signal mask, the driver's signal and code)
 *
 * The others are as in struct hive_monitor. */
#define HIVE_ENTRY_ENTER 2
#define HIVE_ENTRY_RESUME 3
#define HIVE_ENTRY_RESUME_SIGNAL 4
#define HIVE_ENTRY_REQUEST 5

/* Both write a struct hive_fault below an address, and return where.
 *
 *   EXAMINE       (the kernel's frame, address), or 0 if it is no violation
 *   EXAMINE_HELD  (the driver's signal and code, address)
 */
#define HIVE_REQUEST_EXAMINE 17
#define HIVE_REQUEST_EXAMINE_HELD 18

/* (handle) hive_select, for a domain. The second takes no lock, and refuses
 * all but a live instance that has no owner. */
#define HIVE_REQUEST_SELECT 19
#define HIVE_REQUEST_TRY_SELECT 29

/* A system call that run.S keeps to itself: (the mask to go on with). */
#define HIVE_SYS_SET_MASK 0xfff

#define HIVE_CCA_SIGNAL_STACK_SIZE 0x6000

/* The program starts here. Masks rely on nothing being mapped below. */
#define HIVE_CCA_LOWEST_ADDRESS 0x200000

#ifndef __ASSEMBLER__
#include "runtime/core/monitor.h"

#include <elf.h>

/* The first of the program's segments that has this type, or NULL. */
static inline const Elf64_Phdr *hive_find_segment(uint32_t type) {
  const Elf64_Ehdr *header = (const void *)HIVE_CCA_LOWEST_ADDRESS;
  const Elf64_Phdr *segments = (const void *)header + header->e_phoff;
  for (size_t i = 0; i < header->e_phnum; i++)
    if (segments[i].p_type == type)
      return &segments[i];
  return NULL;
}

/*--- In the process ------------------------------------------------------*/

/* client.c */
extern const struct hive_monitor hive_cca_monitor;
extern int hive_cca_device;
void hive_cca_cannot_enter(const struct hive_door *door, void *message,
                           long error);
_Noreturn void hive_cca_fail(long error);

/* image.c */
void hive_cca_describe(struct hive_realm_image *image);
/* Sets the protection of the process's own copy of the private variables. */
bool hive_cca_protect_variables(int protection);

/* run.S. A signal that finds the Realm stopped has its pc at the last. */
long hive_cca_run_start(void);
void hive_cca_enter(const struct hive_door *door, void *message);
void hive_cca_resume(void *message);
void hive_cca_resume_signal(size_t thread, uint64_t signal_mask);
long hive_cca_run_request(long request, uintptr_t a, uintptr_t b);
_Noreturn void hive_cca_run_signal(const siginfo_t *info, uint64_t signal_mask);
extern const char hive_cca_running[];

/*--- In the Realm --------------------------------------------------------*/

/* entries.S */
extern const uint64_t hive_cca_entries[HIVE_ENTRIES];

/* memory.c */
long hive_cca_start(void);

/* requests.c */
long hive_cca_try_select(long request, uint64_t handle);
long hive_cca_serve(long request, uintptr_t a, uintptr_t b, unsigned caller);

/* signal.c */
_Noreturn void hive_cca_signal(uintptr_t info, uint64_t signal_mask,
                               uint64_t hint);
_Noreturn void hive_cca_sigreturn(struct hive_signal_frame *frame);
uintptr_t hive_cca_examine(uintptr_t frame, uintptr_t below);
uintptr_t hive_cca_examine_held(uint64_t hint, uintptr_t below);
#endif

#endif
