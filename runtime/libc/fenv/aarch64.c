/* The part of <fenv.h> that musl has in assembly, which cannot be masked. */
#include <fenv.h>
#include <stdint.h>

enum { ROUNDING_BITS = FE_TOWARDZERO };

#define ACCESSORS(name, reg)                                                   \
  static uint32_t get_##name(void) {                                           \
    uint64_t value;                                                            \
    __asm__ volatile("mrs %0, " #reg : "=r"(value));                           \
    return value;                                                              \
  }                                                                            \
  static int set_##name(uint64_t value) {                                      \
    __asm__ volatile("msr " #reg ", %0" ::"r"(value));                         \
    return 0;                                                                  \
  }

ACCESSORS(control, fpcr)
ACCESSORS(status, fpsr)

int fegetround(void) { return (int)(get_control() & ROUNDING_BITS); }

int __fesetround(int mode) {
  return set_control((get_control() & ~ROUNDING_BITS) | mode);
}

int fetestexcept(int mask) {
  return (int)(get_status() & mask & FE_ALL_EXCEPT);
}

int feclearexcept(int mask) {
  return set_status(get_status() & ~(mask & FE_ALL_EXCEPT));
}

int feraiseexcept(int mask) {
  return set_status(get_status() | (mask & FE_ALL_EXCEPT));
}

int fegetenv(fenv_t *environment) {
  *environment = (fenv_t){get_control(), get_status()};
  return 0;
}

int fesetenv(const fenv_t *environment) {
  fenv_t values = environment == FE_DFL_ENV ? (fenv_t){0} : *environment;
  set_control(values.__fpcr);
  return set_status(values.__fpsr);
}
