/* An assembler for seccomp's classic BPF: one 32-bit accumulator, and jumps
 * that only go forwards. The AArch64 sysroot has no kernel headers. */
#ifndef HIVE_KERNEL_BPF_H
#define HIVE_KERNEL_BPF_H

#include <stdbool.h>
#include <stdint.h>

enum bpf_operation {
  BPF_SET = 0x00,
  BPF_LOAD = 0x20,   /* From struct seccomp_data, by offset. */
  BPF_RECALL = 0x60, /* From a scratch word, by index. */
  BPF_RECALL_X = 0x61,
  BPF_STORE = 0x02,
  BPF_COPY_TO_X = 0x07,
  BPF_ADD = 0x04,
  BPF_ADD_X = 0x0c,
  BPF_AND = 0x54,
  BPF_SHIFT_BY_X = 0x6c,
  BPF_RETURN = 0x06,
};

enum bpf_test {
  BPF_EQUALS = 0x15,
  BPF_ABOVE = 0x25,
  BPF_AT_LEAST = 0x35,
  BPF_AT_LEAST_X = 0x3d,
  BPF_HAS_ANY = 0x45,
};

/* A label is a number above this, which stands for the next instruction. */
#define BPF_NEXT 0
#define BPF_CAPACITY 320

/* As struct sock_filter, but the targets are labels until hive_bpf_finish. */
struct bpf_instruction {
  uint16_t code;
  uint8_t if_true, if_false;
  uint32_t operand;
};

struct bpf {
  unsigned length, last_label;
  uint16_t places[UINT8_MAX + 1];
  struct bpf_instruction code[BPF_CAPACITY];
};

/* A 64-bit number: how to load it, and the operand for each half. */
struct bpf_word {
  enum bpf_operation load;
  uint32_t low, high;
};

void hive_bpf_do(struct bpf *bpf, enum bpf_operation operation,
                 uint32_t operand);
void hive_bpf_branch(struct bpf *bpf, enum bpf_test test, uint32_t operand,
                     unsigned if_true, unsigned if_false);
void hive_bpf_go(struct bpf *bpf, unsigned label);
unsigned hive_bpf_new_label(struct bpf *bpf);
void hive_bpf_place(struct bpf *bpf, unsigned label);

/* Goes to `label` if `word` >= `value`, or with `is_wanted` false if it is not.
 */
void hive_bpf_if_at_least(struct bpf *bpf, struct bpf_word word, uint64_t value,
                          bool is_wanted, unsigned label);

/* Returns false if the program is too long, or a jump too far. */
bool hive_bpf_finish(struct bpf *bpf);

#endif
