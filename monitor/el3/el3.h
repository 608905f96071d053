/* What the service's parts share. C and assembly include this file. */
#ifndef HIVE_MONITOR_EL3_EL3_H
#define HIVE_MONITOR_EL3_EL3_H

/* Offsets in struct hive_realm_context. */
#define CONTEXT_SP 248
#define CONTEXT_PC 256
#define CONTEXT_V 288

#ifndef __ASSEMBLER__
#include "../core/platform.h"

#define READ(name)                                                             \
  ({                                                                           \
    uint64_t value_;                                                           \
    __asm__ volatile("mrs %0, " name : "=r"(value_));                          \
    value_;                                                                    \
  })
#define WRITE(name, value)                                                     \
  __asm__ volatile("msr " name ", %x0" ::"rZ"((uint64_t)(value)) : "memory")

/* The pages of the vectors and of their two tables. */
#define WORLD_PAGES 3

/* world.c */
void world_init(uint64_t pages);
/* Gives the kernel its registers back, if platform_run has taken them. */
void world_close(void);

/* switch.S */
struct fp_registers {
  uint64_t v[32][2], fpsr, fpcr;
} __attribute__((aligned(16)));
void world_save_fp(struct fp_registers *registers);
void world_load_fp(const struct fp_registers *registers);
/* Returns whether what came to EL3 was an interrupt. */
bool world_switch(struct hive_realm_context *context, uint64_t gptbr);
#endif

#endif
