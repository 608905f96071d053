/* What differs between processors and kernels that have protection keys. */
#include "pku.h"
#include "runtime/core/trusted.h"

#include <sys/utsname.h>

#define XSAVE_OPMASK 5
#define XSAVE_PKRU 9

static unsigned read_number(const char **text) {
  unsigned number = 0;
  for (; **text >= '0' && **text <= '9'; ++*text)
    number = number * 10 + (**text - '0');
  *text += **text == '.';
  return number;
}

/* Before Linux 6.12 a frame is written with the interrupted code's rights. */
static bool kernel_opens_keys(void) {
  struct utsname system;
  system.release[0] = '\0';
  hive_syscall(SYS_uname, (uintptr_t)&system, 0, 0, 0, 0);
  const char *release = system.release;
  unsigned major = read_number(&release), minor = read_number(&release);
  return major > 6 || (major == 6 && minor >= 12);
}

static bool has_avx512(void) {
  uint32_t enabled, unused;
  __asm__("xgetbv" : "=a"(enabled), "=d"(unused) : "c"(0));
  return enabled >> XSAVE_OPMASK & 1;
}

unsigned hive_pku_features(void) {
  return (has_avx512() ? HIVE_PKU_AVX512 : 0) |
         (kernel_opens_keys() ? HIVE_PKU_KERNEL_OPENS_KEYS : 0);
}

/* The first kernels that open the keys can leave PKRU marked as unused in the
 * frame, on AMD processors. Resuming that frame would open every key. */
void hive_pku_signal_arrived(struct hive_signal_frame *frame) {
  char *area = (char *)frame->context.uc_mcontext.fpregs;
  if ((hive_state->features & HIVE_PKU_KERNEL_OPENS_KEYS) &&
      (size_t)(area - (char *)frame) < sizeof *frame)
    *(uint64_t *)(area + HIVE_XSAVE_HEADER) |= 1 << XSAVE_PKRU;
  hive_signal_arrived(frame);
}
