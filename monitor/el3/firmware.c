/* The monitor as a runtime service of unpatched TF-A, on QEMU's virt board. */
#include "el3.h"

#include <arch_helpers.h>
#include <bearssl_hash.h>
#include <common/debug.h>
#include <common/runtime_svc.h>
#include <lib/el3_runtime/context_mgmt.h>
#include <lib/spinlock.h>
#include <libfdt.h>
#include <plat/common/platform.h>
#include <platform_def.h>

#define GIB (1ULL << 30)
#define TAGGED_ATTRIBUTE 7ULL /* Of MAIR_EL3; TF-A leaves it unused. */

static spinlock_t lock;
static bool serving;

void platform_lock(void) { spin_lock(&lock); }
void platform_unlock(void) { spin_unlock(&lock); }

void platform_panic(const char *invariant) {
  ERROR("Hive: the monitor's invariant does not hold: %s\n", invariant);
  panic();
}

/* DRAM appears three times, 4 GiB apart. TF-A maps its own memory flat. */
void *platform_map(uint64_t pa, unsigned gpi) {
  uint64_t view = pa < NS_DRAM0_BASE ? 0 : gpi - DMI_GPI_NORMAL + 1;
  return (void *)(view * MAX_REGIONS * GIB + pa);
}

static bool has_ns_bit(unsigned gpi) { return gpi != DMI_GPI_ROOT; }
static bool has_nse_bit(unsigned gpi) { return gpi != DMI_GPI_NORMAL; }

void platform_evict(uint64_t pa, unsigned gpi) {
  uint64_t space = (uint64_t)has_ns_bit(gpi) << 63 | (uint64_t)has_nse_bit(gpi)
                                                         << 62;
  dsbosh();
  flush_dcache_to_popa_range_mte2(pa | space, HIVE_REALM_PAGE);
}

void platform_sync_code(void *page) {
  clean_dcache_range((uintptr_t)page, HIVE_REALM_PAGE);
  __asm__ volatile("ic ialluis" ::: "memory");
  dsbish();
}

void platform_flush_gpts(void) {
  dsbosh();
  tlbipaallos();
  dsbosh();
  isb();
}

_Static_assert(sizeof(br_sha256_context) <= sizeof(struct hash), "it fits");

void platform_hash_begin(struct hash *hash) { br_sha256_init((void *)hash); }

void platform_hash_add(struct hash *hash, const void *data, size_t size) {
  br_sha256_update((void *)hash, data, size);
}

void platform_hash_end(struct hash *hash, uint8_t digest[32]) {
  br_sha256_out((void *)hash, digest);
}

/* TF-A's table library refuses aliases, so these blocks are written by hand. */
static void map_dram(void) {
  uint64_t *level1 = (uint64_t *)(read_ttbr0_el3() & ~1ULL);
  for (unsigned gpi = DMI_GPI_NORMAL; gpi <= DMI_GPI_REALM; gpi++) {
    /* A writable block, inner shareable, accessed and never executed. */
    uint64_t block = 1 | 1 << 6 | 7 << 8 | 1ULL << 54 | has_ns_bit(gpi) << 5;
    if (has_nse_bit(gpi))
      block |= 1 << 11 | TAGGED_ATTRIBUTE << 2;
    for (uint64_t pa = NS_DRAM0_BASE; pa < MAX_REGIONS * GIB; pa += GIB)
      level1[(uintptr_t)platform_map(pa, gpi) / GIB] = pa | block;
  }
  dsbish();
  isb();
}

static void enable_tags(void) {
  write_mair_el3(read_mair_el3() | 0xf0ULL << 8 * TAGGED_ATTRIBUTE);
  write_sctlr_el3(read_sctlr_el3() | SCTLR_ATA_BIT);
  isb();
  tlbialle3();
  dsbish();
  isb();
}

/* The kernel has yet to run, so the device tree is still the board's. */
static uint64_t dram_size(void) {
  const void *tree = platform_map(PLAT_QEMU_DT_BASE, DMI_GPI_NORMAL);
  int length;
  const fdt64_t *range = fdt_getprop(
      tree, fdt_path_offset(tree, "/memory@40000000"), "reg", &length);
  if (!range || length != 2 * sizeof *range)
    return 0;
  uint64_t size = fdt64_ld(&range[1]) & -(uint64_t)HIVE_REALM_PAGE;
  return size < NS_DRAM0_SIZE ? size : NS_DRAM0_SIZE;
}

static const char *find_obstacle(void) {
  uint64_t pfr0 = read_id_aa64pfr0_el1(), pfr1 = read_id_aa64pfr1_el1();
  unsigned pmu = read_id_aa64dfr0_el1() >> 8 & 0xf;
  if ((pfr1 >> 8 & 0xf) < 2)
    return "has no memory tags";
  /* Loading a NEON register would clear the rest of the kernel's wider one. */
  if (pfr0 >> 32 & 0xf || pfr1 >> 24 & 0xf)
    return "has SVE or SME, which the monitor does not switch";
  if (pmu == 0 || pmu == 0xf)
    return "lacks PMUv3, through which the monitor stops the counters";
  if ((read_gpccr_el3() & 7) != 2)
    return "has a GPT for other than 1 TiB";
  return dram_size() ? NULL : "has no memory in its device tree";
}

static int32_t setup(void) {
  map_dram();
  const char *obstacle = find_obstacle();
  if (obstacle) {
    ERROR("Hive: no Realm can run, as this machine %s\n", obstacle);
    return 0;
  }
  enable_tags();
  struct machine machine = {
      .start = NS_DRAM0_BASE,
      .end = NS_DRAM0_BASE + dram_size(),
      .pool_start = REALM_DRAM_BASE,
      .pool_end = REALM_DRAM_BASE + REALM_DRAM_SIZE,
      .host_gpt = PLAT_QEMU_L0_GPT_BASE,
  };
  world_init(monitor_init(&machine, WORLD_PAGES));
  serving = true;
  return 0;
}

static uintptr_t handle(uint32_t id, u_register_t x1, u_register_t x2,
                        u_register_t x3, u_register_t x4, void *cookie,
                        void *context, u_register_t flags) {
  if (!is_caller_non_secure(flags))
    SMC_RET1(context, SMC_UNK);
  if (!serving)
    SMC_RET1(context, -DMI_ENODEV);
  /* A core loses this whenever the kernel has it powered down. */
  if (!(read_mair_el3() >> 8 * TAGGED_ATTRIBUTE))
    enable_tags();
  monitor_call((uint64_t *)get_gpregs_ctx(context));
  world_close();
  SMC_RET0(context);
}

DECLARE_RT_SVC(hive, OEN_OEM_START, OEN_OEM_END, SMC_TYPE_FAST, setup, handle);

/* With no RMM, TF-A refuses every call for one. So only the monitor enters the
 * Realm world, and never under the host's GPT. */
entry_point_info_t *__real_bl31_plat_get_next_image_ep_info(uint32_t type);
entry_point_info_t *__wrap_bl31_plat_get_next_image_ep_info(uint32_t type) {
  return type == REALM ? NULL : __real_bl31_plat_get_next_image_ep_info(type);
}

/* Linux uses FPMR where there is one, and TF-A 2.12 leaves it trapping. */
void __real_cm_prepare_el3_exit_ns(void);
void __wrap_cm_prepare_el3_exit_ns(void) {
  el3_state_t *state = get_el3state_ctx(cm_get_context(NON_SECURE));
  if (READ("S3_0_C0_C4_2") >> 32 & 0xf) /* ID_AA64PFR2_EL1 */
    write_ctx_reg(state, CTX_SCR_EL3,
                  read_ctx_reg(state, CTX_SCR_EL3) | 1ULL << 50);
  __real_cm_prepare_el3_exit_ns();
}
