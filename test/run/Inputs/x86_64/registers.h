/* Puts a mark in registers, and counts the registers that hold it. */
#ifndef REGISTERS_H
#define REGISTERS_H

/* All but r11, which the count is kept in. */
#define GENERAL "rax,rbx,rcx,rdx,rsi,rdi,rbp,r8,r9,r10,r12,r13,r14,r15"
#define VECTORS "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15"
#define X87 "0,1,2,3,4,5,6,7"

#define MARK()                                                                 \
  __asm__ volatile(".irp r," GENERAL "\n mov $0x5ec0, %%\\r\n .endr\n"         \
                   ".irp n," VECTORS "\n vmovq %%rax, %%xmm\\n\n"              \
                   "vinsertf128 $1, %%xmm\\n, %%ymm\\n, %%ymm\\n\n .endr\n"    \
                   ".irp n," X87 "\n movq %%rax, %%mm\\n\n .endr\n emms"       \
                   :                                                           \
                   :                                                           \
                   : "rax", "rbx", "rcx", "rdx", "rsi", "rdi", "rbp", "r8",    \
                     "r9", "r10", "r12", "r13", "r14", "r15", "xmm0", "xmm1",  \
                     "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8",   \
                     "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14",      \
                     "xmm15")

#define TALLY(reg) "cmp $0x5ec0, " reg "\n jne 1f\n inc %%r11\n 1:\n"
#define TALLY_RAX TALLY("%%rax")
#define TALLY_GENERAL TALLY("%%\\r")

#define COUNT_MARKS()                                                          \
  __extension__({                                                              \
    register long count __asm__("r11");                                        \
    __asm__ volatile("xor %%r11, %%r11\n"                                      \
                     ".irp r," GENERAL "\n" TALLY_GENERAL ".endr\n"            \
                     ".irp n," VECTORS "\n vmovq %%xmm\\n, %%rax\n" TALLY_RAX  \
                     "vextractf128 $1, %%ymm\\n, %%xmm0\n"                     \
                     "vmovq %%xmm0, %%rax\n" TALLY_RAX ".endr\n"               \
                     ".irp n," X87 "\n movq %%mm\\n, %%rax\n" TALLY_RAX        \
                     ".endr\n emms"                                            \
                     : "=r"(count)                                             \
                     :                                                         \
                     : "rax", "xmm0", "cc");                                   \
    count;                                                                     \
  })

#endif
