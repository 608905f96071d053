#include "bpf.h"

static void append(struct bpf *bpf, struct bpf_instruction instruction) {
  if (bpf->length < BPF_CAPACITY)
    bpf->code[bpf->length] = instruction;
  bpf->length++;
}

void hive_bpf_do(struct bpf *bpf, enum bpf_operation operation,
                 uint32_t operand) {
  append(bpf, (struct bpf_instruction){operation, BPF_NEXT, BPF_NEXT, operand});
}

void hive_bpf_branch(struct bpf *bpf, enum bpf_test test, uint32_t operand,
                     unsigned if_true, unsigned if_false) {
  append(bpf, (struct bpf_instruction){test, if_true, if_false, operand});
}

/* The unconditional jump has another form, and this one always holds. */
void hive_bpf_go(struct bpf *bpf, unsigned label) {
  hive_bpf_branch(bpf, BPF_AT_LEAST, 0, label, BPF_NEXT);
}

unsigned hive_bpf_new_label(struct bpf *bpf) { return ++bpf->last_label; }

void hive_bpf_place(struct bpf *bpf, unsigned label) {
  bpf->places[(uint8_t)label] = bpf->length;
}

void hive_bpf_if_at_least(struct bpf *bpf, struct bpf_word word, uint64_t value,
                          bool is_wanted, unsigned label) {
  unsigned past = hive_bpf_new_label(bpf);
  unsigned yes = is_wanted ? label : past, no = is_wanted ? past : label;
  hive_bpf_do(bpf, word.load, word.high);
  if ((uint32_t)value) {
    hive_bpf_branch(bpf, BPF_ABOVE, value >> 32, yes, BPF_NEXT);
    hive_bpf_branch(bpf, BPF_EQUALS, value >> 32, BPF_NEXT, no);
    hive_bpf_do(bpf, word.load, word.low);
    hive_bpf_branch(bpf, BPF_AT_LEAST, value, yes, no);
  } else {
    hive_bpf_branch(bpf, BPF_AT_LEAST, value >> 32, yes, no);
  }
  hive_bpf_place(bpf, past);
}

static bool resolve(const struct bpf *bpf, unsigned from, uint8_t *target) {
  unsigned distance = *target == BPF_NEXT ? 0 : bpf->places[*target] - from - 1;
  *target = distance;
  return distance <= UINT8_MAX;
}

bool hive_bpf_finish(struct bpf *bpf) {
  bool fits = bpf->length <= BPF_CAPACITY && bpf->last_label <= UINT8_MAX;
  for (unsigned i = 0; fits && i < bpf->length; i++)
    fits = resolve(bpf, i, &bpf->code[i].if_true) &&
           resolve(bpf, i, &bpf->code[i].if_false);
  return fits;
}
