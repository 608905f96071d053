/* The trusted half's way past the filter.
 *
 * A filter outlives exec, so a program may also be under those of its
 * ancestors, and have its code where they had theirs. The hatch is a system
 * call instruction where no program has code, which no such filter looks at.
 * A strict filter looks everywhere, and wants a password instead.
 */
#include "kernel.h"
#include "runtime/core/trusted.h"

#include <sys/mman.h>
#include <sys/random.h>

typedef long hatch_function(uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d,
                            uintptr_t e, uintptr_t f, long number);

struct sign {
  hatch_function *hatch;
  const uint64_t *password;
  bool is_final;
};
#define sign ((struct sign *)HIVE_HATCH_SIGN)

/* ARCH/hatch.S */
__attribute__((visibility("hidden"))) extern const char hive_hatch_code[],
    hive_hatch_code_end[];

static long copy_to_new_page(uintptr_t page, size_t size) {
  long error =
      hive_syscall(SYS_mmap, page, size, PROT_READ | PROT_WRITE,
                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1UL);
  if (error != (long)page)
    return error < 0 ? error : -EEXIST;
  hive_copy(page, (uintptr_t)hive_hatch_code,
            hive_hatch_code_end - hive_hatch_code);
  return hive_syscall(SYS_mprotect, page, size, PROT_READ | PROT_EXEC, 0, 0);
}

/* For when an ancestor's filter, or a policy, refuses that mprotect. */
static long map_from_file(uintptr_t page, size_t size) {
  long file = hive_syscall(SYS_memfd_create, (uintptr_t)"hive-hatch",
                           MFD_CLOEXEC, 0, 0, 0);
  if (file < 0)
    return file;
  long result = hive_syscall(SYS_write, file, (uintptr_t)hive_hatch_code,
                             hive_hatch_code_end - hive_hatch_code, 0, 0);
  if (result >= 0)
    result = hive_syscall(SYS_mmap, page, size, PROT_READ | PROT_EXEC,
                          MAP_PRIVATE | MAP_FIXED_NOREPLACE, file);
  hive_syscall(SYS_close, file, 0, 0, 0, 0);
  return result == (long)page ? 0 : result < 0 ? result : -EEXIST;
}

/* At a known address it would be a gift to any exploit. */
long hive_open_hatch(size_t page_size) {
  uint64_t random = 0;
  hive_syscall(SYS_getrandom, (uintptr_t)&random, sizeof random, GRND_INSECURE,
               0, 0);
  uintptr_t page =
      HIVE_HATCHES + (random % (1UL << HIVE_PLACE_BITS) & -page_size);
  long error = copy_to_new_page(page, page_size);
  if (error && (error = map_from_file(page += page_size, page_size)))
    return error;

  long result = ((hatch_function *)page)(
      HIVE_HATCH_SIGN, page_size, PROT_READ | PROT_WRITE,
      MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1UL, 0, SYS_mmap);
  if (result != HIVE_HATCH_SIGN)
    return result < 0 ? result : -EEXIST;
  sign->hatch = (hatch_function *)page;
  return 0;
}

/* The password goes in an argument that the kernel ignores. */
long hive_trusted_syscall(long number, uintptr_t a, uintptr_t b, uintptr_t c,
                          uintptr_t d, uintptr_t e) {
  if (hive_in_realm())
    return hive_syscall(number, a, b, c, d, e);
  uint64_t password = sign->password ? *sign->password : 0;
  return number == SYS_mmap ? sign->hatch(a, b, c, d, password, 0, number)
                            : sign->hatch(a, b, c, d, e, password, number);
}

static long choose_password(void) {
  long error = hive_state->memory->map(HIVE_PASSWORD, hive_state->page_size,
                                       HIVE_TRUSTED_PARTY);
  if (error)
    return error;
  uintptr_t password = hive_labelled(HIVE_PASSWORD, HIVE_TRUSTED_PARTY);
  sign->password = (const uint64_t *)password;
  error = hive_syscall(SYS_getrandom, password, sizeof(uint64_t), 0, 0, 0);
  return error < 0 ? error : 0;
}

long hive_defend(const struct hive_layout *layout) {
  if (hive_in_realm() || sign->is_final)
    return -EPERM;
  sign->is_final = true;
  long error = __hive_defences.is_strict ? choose_password() : 0;
  if (!error)
    error = hive_trusted_syscall(SYS_mprotect, HIVE_HATCH_SIGN,
                                 hive_state->page_size, PROT_READ, 0, 0);
  if (error || !__hive_defences.has_filter)
    return error;
  return hive_install_filter(layout, sign->password ? *sign->password : 0);
}
