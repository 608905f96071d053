/* The system registers under which a Realm runs. They are not banked by world,
 * so the kernel has chosen their values and could read what is left in them.
 * Each that matters at EL0 is replaced here, or its feature is off or traps. */
#include "el3.h"

#include "../core/dtt.h"

#include <arch_helpers.h>
#include <plat/common/platform.h>
#include <platform_def.h>

_Static_assert(offsetof(struct hive_realm_context, sp) == CONTEXT_SP &&
                   offsetof(struct hive_realm_context, pc) == CONTEXT_PC &&
                   offsetof(struct hive_realm_context, v) == CONTEXT_V,
               "switch.S has the layout");

#define FLAG(n) (1ULL << (n))

/* Interrupts and external aborts come to EL3, and tags are on. What is left out
 * traps or is off: pointer authentication, guarded control stacks, permission
 * indirection and overlays, FPMR, TPIDR2, SCXTNUM, HCRX, fine-grained traps. */
#define REALM_SCR                                                              \
  (SCR_NSE_BIT | SCR_NS_BIT | SCR_RES1_BITS | SCR_RW_BIT | SCR_IRQ_BIT |       \
   SCR_FIQ_BIT | SCR_EA_BIT | SCR_ATA_BIT)

/* TGE, RW, E2H and ATA. With these, EL1's controls have no say. */
#define REALM_HCR (FLAG(27) | FLAG(31) | FLAG(34) | FLAG(56))

#define MMU_AND_CACHES (FLAG(0) | FLAG(2) | FLAG(12))
#define ALIGNED_SP FLAG(4)
#define ALLOW_ZVA_CTR_WFE (FLAG(14) | FLAG(15) | FLAG(18))
#define WRITE_XOR_EXECUTE FLAG(19)
#define SYNCHRONOUS_TAGS (FLAG(38) | FLAG(42))
/* Each of these is RES1 where its feature is missing. */
#define SCTLR_DEFAULTS 0x30d00980
#define REALM_SCTLR                                                            \
  (MMU_AND_CACHES | ALIGNED_SP | ALLOW_ZVA_CTR_WFE | WRITE_XOR_EXECUTE |       \
   SYNCHRONOUS_TAGS | SCTLR_DEFAULTS)

/* TTBR0 has the DTT, and TTBR1 the vectors in 25 bits. No tag matches all, and
 * the hardware updates no descriptor. */
#define VECTOR_BITS 25
#define CACHED_WALKS 0x35ULL
#define REALM_TCR                                                              \
  ((64 - DTT_TOP_SHIFT) | CACHED_WALKS << 8 | (64 - VECTOR_BITS) << 16 |       \
   CACHED_WALKS << 24 | 2ULL << 30 /* 4 KiB */ | 2ULL << 32 /* 1 TiB */ |      \
   FLAG(37) /* top byte ignored */ | FLAG(56) /* no EL0 walks of TTBR1 */)

/* FP and NEON work. SVE, SME, trace and the activity monitors trap. */
#define REALM_CPTR (3ULL << 20 | FLAG(28) | FLAG(30))

/* A field, its register, and the Realm's value. */
#define SWITCHED(X)                                                            \
  X(hcr, "hcr_el2", REALM_HCR)                                                 \
  X(sctlr, "sctlr_el2", REALM_SCTLR)                                           \
  X(tcr, "tcr_el2", REALM_TCR)                                                 \
  X(mair, "mair_el2", 0xf0ff) /* Normal, and Normal Tagged. */                 \
  X(ttbr0, "ttbr0_el2", world->dtt)                                            \
  X(ttbr1, "S3_4_C2_C0_1", vector_table)                                       \
  X(vbar, "vbar_el2", -FLAG(VECTOR_BITS))                                      \
  X(cptr, "cptr_el2", REALM_CPTR)                                              \
  X(cnthctl, "cnthctl_el2", FLAG(1)) /* Only the virtual counter. */           \
  X(mdscr, "mdscr_el1", FLAG(12)) /* No breakpoint, step or debug channel. */  \
  X(pmuserenr, "pmuserenr_el0", 0)                                             \
  X(gcr, "S3_0_C1_C0_6", FLAG(16)) /* irg and addg exclude no tag. */          \
  X(rgsr, "S3_0_C1_C0_5", FLAG(8))                                             \
  X(tpidr, "tpidr_el0", world->name)                                           \
  X(tpidrro, "tpidrro_el0", 0)                                                 \
  X(elr, "elr_el2", 0)                                                         \
  X(spsr, "spsr_el2", 0)                                                       \
  X(esr, "esr_el2", 0)                                                         \
  X(far, "far_el2", 0)                                                         \
  X(hpfar, "hpfar_el2", 0)                                                     \
  X(afsr0, "afsr0_el2", 0)                                                     \
  X(afsr1, "afsr1_el2", 0)

#define TCR2 "S3_4_C2_C0_3"
#define SCTLR2 "S3_4_C1_C0_3"

static struct kernel {
  struct fp_registers fp;
#define FIELD(field, name, value) uint64_t field;
  SWITCHED(FIELD)
  uint64_t scr, tcr2, sctlr2, counters;
  bool displaced;
} kernels[PLATFORM_CORE_COUNT];

static uint64_t vector_table;
static bool has_tcr2, has_sctlr2;

/* Realm EL2 runs nothing but `smc #0`, from every vector. */
void world_init(uint64_t pages) {
  uint64_t *level2 = platform_map(pages, DMI_GPI_REALM);
  uint64_t *level3 = level2 + PAGE_WORDS, *code = level3 + PAGE_WORDS;
  fill_words(code, 0xd4000003d4000003, PAGE_WORDS);
  platform_sync_code(code);
  *level3 = (pages + 2 * PAGE) | DTT_VALID | DTT_READ_ONLY | DTT_NO_EXECUTE |
            7 << 8 /* Inner shareable, and accessed. */;
  *level2 = (pages + PAGE) | DTT_VALID;
  vector_table = pages;

  uint64_t features = READ("S3_0_C0_C7_3"); /* ID_AA64MMFR3_EL1 */
  has_tcr2 = features & 0xf;
  has_sctlr2 = features >> 4 & 0xf;
}

static void displace(struct kernel *kernel, const struct world *world) {
  kernel->displaced = true;
  if ((kernel->counters = READ("pmcntenset_el0")))
    WRITE("pmcntenclr_el0", kernel->counters);
  world_save_fp(&kernel->fp);
#define REPLACE(field, name, value)                                            \
  kernel->field = READ(name);                                                  \
  WRITE(name, value);
  SWITCHED(REPLACE)
  if (has_tcr2 && (kernel->tcr2 = READ(TCR2)))
    WRITE(TCR2, 0);
  if (has_sctlr2 && (kernel->sctlr2 = READ(SCTLR2)))
    WRITE(SCTLR2, 0);
  kernel->scr = read_scr_el3();
  write_scr_el3(REALM_SCR);
  isb();
}

void world_close(void) {
  struct kernel *kernel = &kernels[plat_my_core_pos()];
  if (!kernel->displaced)
    return;
  kernel->displaced = false;
#define RESTORE(field, name, value) WRITE(name, kernel->field);
  SWITCHED(RESTORE)
  if (kernel->tcr2)
    WRITE(TCR2, kernel->tcr2);
  if (kernel->sctlr2)
    WRITE(SCTLR2, kernel->sctlr2);
  write_scr_el3(kernel->scr);
  world_load_fp(&kernel->fp);
  if (kernel->counters)
    WRITE("pmcntenset_el0", kernel->counters);
}

void platform_run(struct hive_realm_context *context,
                  const struct world *world) {
  struct kernel *kernel = &kernels[plat_my_core_pos()];
  if (!kernel->displaced)
    displace(kernel, world);
  WRITE("tpidrro_el0", world->gpt_index);
  struct fp_registers *fp = (void *)((char *)context + CONTEXT_V);
  world_load_fp(fp);
  bool interrupted = world_switch(context, world->gpt / PAGE);
  world_save_fp(fp);

  /* An interrupt can come between an EL2 vector and its smc. The exception
   * counts then, and the interrupt is still pending. */
  uint64_t syndrome = 0, address = 0;
  if (GET_EL(read_spsr_el3()) == MODE_EL2) {
    context->pc = READ("elr_el2");
    context->pstate = READ("spsr_el2");
    syndrome = READ("esr_el2");
    address = READ("far_el2");
  } else {
    context->pc = read_elr_el3();
    context->pstate = read_spsr_el3();
    if (!interrupted) {
      syndrome = READ("esr_el3");
      address = READ("far_el3");
    }
  }
  INVARIANT((context->pstate & 0x1f) == 0); /* EL0, in AArch64. */
  /* Only aborts and a misaligned pc set FAR; otherwise it may be anyone's. */
  unsigned class = syndrome >> 26 & 0x3f;
  context->syndrome = (uint32_t)syndrome;
  context->fault_address = class >= 0x20 && class <= 0x24 ? address : 0;
}

/* The Realm world's entries are those that SCR_EL3 selects. */
void platform_flush_dtts(void) {
  uint64_t scr = read_scr_el3();
  write_scr_el3(scr | SCR_NSE_BIT);
  dsbish();
  isb();
  __asm__ volatile("tlbi alle2is" ::: "memory");
  dsbish();
  write_scr_el3(scr);
  isb();
}
