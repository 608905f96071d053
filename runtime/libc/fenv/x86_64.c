/* <fenv.h> as glibc has it. SSE and the x87 each have their own flags, masks
 * and rounding mode. A flag is set if it is in either. */
#include <fenv.h>
#include <stdint.h>

enum {
  ALL_FLAGS = 0x3f, /* With the one for denormal operands. */
  X87_ROUNDING = 0xc00,
  X87_DEFAULT = 0x37f,
  SSE_ROUNDING_SHIFT = 3,
  SSE_MASK_SHIFT = 7,
  SSE_DEFAULT = 0x1f80,
};

static unsigned get_sse(void) {
  unsigned value;
  __asm__ volatile("stmxcsr %0" : "=m"(value));
  return value;
}

static void set_sse(unsigned value) {
  __asm__ volatile("ldmxcsr %0" ::"m"(value));
}

static unsigned get_control(void) {
  uint16_t value;
  __asm__ volatile("fnstcw %0" : "=m"(value));
  return value;
}

static void set_control(uint16_t value) {
  __asm__ volatile("fldcw %0" ::"m"(value));
}

static unsigned get_status(void) {
  uint16_t value;
  __asm__ volatile("fnstsw %0" : "=a"(value));
  return value;
}

/* Only a whole environment can replace the x87's flags. */
static void set_x87(unsigned control, unsigned flags) {
  fenv_t now;
  __asm__ volatile("fnstenv %0" : "=m"(now));
  now.__control_word = control;
  now.__status_word = (now.__status_word & ~ALL_FLAGS) | (flags & ALL_FLAGS);
  __asm__ volatile("fldenv %0" ::"m"(now));
}

int fegetround(void) { return (int)(get_control() & X87_ROUNDING); }

int fesetround(int mode) {
  if (mode & ~X87_ROUNDING)
    return 1;
  set_control((get_control() & ~X87_ROUNDING) | mode);
  set_sse((get_sse() & ~(X87_ROUNDING << SSE_ROUNDING_SHIFT)) |
          mode << SSE_ROUNDING_SHIFT);
  return 0;
}

int fetestexcept(int flags) {
  return (int)((get_status() | get_sse()) & flags & FE_ALL_EXCEPT);
}

int feclearexcept(int flags) {
  flags &= FE_ALL_EXCEPT;
  if (get_status() & flags)
    set_x87(get_control(), get_status() & ~flags);
  set_sse(get_sse() & ~flags);
  return 0;
}

/* SSE does not trap on a flag that is merely set. The x87 does. */
int fesetexcept(int flags) {
  set_sse(get_sse() | (flags & FE_ALL_EXCEPT));
  return 0;
}

int feraiseexcept(int flags) {
  unsigned trapping = flags & fegetexcept();
  if (trapping) {
    set_x87(get_control(), get_status() | trapping);
    __asm__ volatile("fwait");
  }
  return fesetexcept(flags);
}

int fegetexceptflag(fexcept_t *saved, int flags) {
  *saved = fetestexcept(flags);
  return 0;
}

int fesetexceptflag(const fexcept_t *saved, int flags) {
  feclearexcept(flags);
  return fesetexcept(*saved & flags);
}

int fetestexceptflag(const fexcept_t *saved, int flags) {
  return *saved & flags & FE_ALL_EXCEPT;
}

int fegetexcept(void) { return (int)(~get_control() & FE_ALL_EXCEPT); }

/* Returns the exceptions that trapped before. */
static int set_traps(unsigned traps) {
  int before = fegetexcept();
  unsigned masked = ~traps & FE_ALL_EXCEPT;
  set_control((get_control() & ~FE_ALL_EXCEPT) | masked);
  set_sse((get_sse() & ~(FE_ALL_EXCEPT << SSE_MASK_SHIFT)) |
          masked << SSE_MASK_SHIFT);
  return before;
}

int feenableexcept(int flags) { return set_traps(fegetexcept() | flags); }

int fedisableexcept(int flags) { return set_traps(fegetexcept() & ~flags); }

int fegetenv(fenv_t *environment) {
  *environment = (fenv_t){.__control_word = get_control(),
                          .__status_word = get_status(),
                          .__mxcsr = get_sse()};
  return 0;
}

int fesetenv(const fenv_t *environment) {
  if (environment == FE_DFL_ENV || environment == FE_NOMASK_ENV) {
    set_x87(X87_DEFAULT, 0);
    set_sse(SSE_DEFAULT);
    set_traps(environment == FE_NOMASK_ENV ? FE_ALL_EXCEPT : 0);
  } else {
    set_x87(environment->__control_word, environment->__status_word);
    set_sse(environment->__mxcsr);
  }
  return 0;
}

int feholdexcept(fenv_t *environment) {
  fegetenv(environment);
  feclearexcept(FE_ALL_EXCEPT);
  set_traps(0);
  return 0;
}

int feupdateenv(const fenv_t *environment) {
  int raised = fetestexcept(FE_ALL_EXCEPT);
  fesetenv(environment);
  return feraiseexcept(raised);
}

int fegetmode(femode_t *mode) {
  *mode = (femode_t){.__control_word = get_control(), .__mxcsr = get_sse()};
  return 0;
}

int fesetmode(const femode_t *mode) {
  set_control(mode == FE_DFL_MODE ? X87_DEFAULT : mode->__control_word);
  unsigned sse = mode == FE_DFL_MODE ? SSE_DEFAULT : mode->__mxcsr;
  set_sse((sse & ~ALL_FLAGS) | (get_sse() & ALL_FLAGS));
  return 0;
}
