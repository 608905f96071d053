/* Puts a mark in registers, and counts the registers that hold it. */
#ifndef REGISTERS_H
#define REGISTERS_H

#define MARK_VALUE 0x5ec0

/* Those that a domain may write, less x17, which the count is kept in. */
#define GENERAL "0,1,2,3,4,5,6,7,8,9,10,11,12,16,19,20,21,22,23,24,25,26,27,29"
#define VECTORS                                                                \
  "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,"    \
  "27,28,29,30,31"

#define MARK()                                                                 \
  __asm__ volatile(".irp n," GENERAL "\n mov x\\n, %0\n .endr\n"               \
                   ".irp n," VECTORS "\n dup v\\n\\().2d, x0\n .endr"          \
                   :                                                           \
                   : "i"(MARK_VALUE)                                           \
                   : "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8",     \
                     "x9", "x10", "x11", "x12", "x16", "x19", "x20", "x21",    \
                     "x22", "x23", "x24", "x25", "x26", "x27", "fp", "v0",     \
                     "v1", "v2", "v3", "v4", "v5", "v6", "v7", "v8", "v9",     \
                     "v10", "v11", "v12", "v13", "v14", "v15", "v16", "v17",   \
                     "v18", "v19", "v20", "v21", "v22", "v23", "v24", "v25",   \
                     "v26", "v27", "v28", "v29", "v30", "v31")

/* A register holds the mark if subtracting its two digits leaves zero. */
#define TALLY(reg)                                                             \
  "sub " reg ", " reg ", #0x5000\n cmp " reg ", #0xec0\n"                      \
  "add " reg ", " reg ", #0x5000\n cinc x17, x17, eq\n"

#define COUNT_MARKS()                                                          \
  __extension__({                                                              \
    register long count __asm__("x17");                                        \
    __asm__ volatile("mov x17, #0\n"                                           \
                     ".irp n," GENERAL                                         \
                     "\n" TALLY("x\\n") ".endr\n"                              \
                                        ".irp n," VECTORS "\n .irp lane,0,1\n" \
                                        "mov x16, v\\n\\().d[\\lane]\n" TALLY( \
                                            "x16") ".endr\n .endr"             \
                     : "=r"(count)                                             \
                     :                                                         \
                     : "x16", "cc");                                           \
    count;                                                                     \
  })

#endif
