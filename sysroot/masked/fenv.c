/* The floating-point environment, in C so that the compiler masks it. */

#include <features.h>
#include <fenv.h>

static unsigned control(void) { return __builtin_arm_rsr64("fpcr"); }
static unsigned status(void) { return __builtin_arm_rsr64("fpsr"); }
static void set_control(unsigned bits) { __builtin_arm_wsr64("fpcr", bits); }
static void set_status(unsigned bits) { __builtin_arm_wsr64("fpsr", bits); }

enum { ROUNDING = FE_TONEAREST | FE_UPWARD | FE_DOWNWARD | FE_TOWARDZERO };

int fegetround(void) { return control() & ROUNDING; }

/* fesetround has checked the mode. */
hidden int __fesetround(int mode) {
  set_control((control() & ~ROUNDING) | mode);
  return 0;
}

int fetestexcept(int which) { return status() & which & FE_ALL_EXCEPT; }

int feclearexcept(int which) {
  set_status(status() & ~(which & FE_ALL_EXCEPT));
  return 0;
}

int feraiseexcept(int which) {
  set_status(status() | (which & FE_ALL_EXCEPT));
  return 0;
}

int fegetenv(fenv_t *env) {
  *env = (fenv_t){.__fpcr = control(), .__fpsr = status()};
  return 0;
}

int fesetenv(const fenv_t *env) {
  fenv_t next = env == FE_DFL_ENV ? (fenv_t){0} : *env;
  set_control(next.__fpcr);
  set_status(next.__fpsr);
  return 0;
}
