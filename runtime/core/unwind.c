/* Interprets DWARF call frame information, for sp, the frame pointer and the
 * return address only. The tables are read-only and made by the link. The stack
 * is not, and is reached only through the caller's reader. */
#include "unwind.h"

#include "abi.h"

enum { FP = HIVE_DWARF_FP, LR = HIVE_DWARF_RETURN, SP = HIVE_DWARF_SP };

/* Pointer encodings, DW_EH_PE_*: a format, and what the value is added to. */
enum {
  PE_ABSPTR = 0x00,
  PE_UDATA4 = 0x03,
  PE_UDATA8 = 0x04,
  PE_SDATA4 = 0x0b,
  PE_SDATA8 = 0x0c,
  PE_FORMAT = 0x0f,
  PE_PCREL = 0x10,
  PE_DATAREL = 0x30,
  PE_BASE = 0x70,
};

/* Instructions, DW_CFA_*. The last three hold an operand in their low bits. */
enum {
  CFA_NOP = 0x00,
  CFA_ADVANCE_LOC1 = 0x02,
  CFA_ADVANCE_LOC2 = 0x03,
  CFA_ADVANCE_LOC4 = 0x04,
  CFA_OFFSET_EXTENDED = 0x05,
  CFA_RESTORE_EXTENDED = 0x06,
  CFA_UNDEFINED = 0x07,
  CFA_SAME_VALUE = 0x08,
  CFA_REGISTER = 0x09,
  CFA_REMEMBER_STATE = 0x0a,
  CFA_RESTORE_STATE = 0x0b,
  CFA_DEF_CFA = 0x0c,
  CFA_DEF_CFA_REGISTER = 0x0d,
  CFA_DEF_CFA_OFFSET = 0x0e,
  CFA_DEF_CFA_EXPRESSION = 0x0f,
  CFA_EXPRESSION = 0x10,
  CFA_OFFSET_EXTENDED_SF = 0x11,
  CFA_DEF_CFA_SF = 0x12,
  CFA_DEF_CFA_OFFSET_SF = 0x13,
  CFA_VAL_EXPRESSION = 0x16,
  CFA_NEGATE_RA_STATE = 0x2d,
  CFA_GNU_ARGS_SIZE = 0x2e,
  CFA_ADVANCE_LOC = 0x40,
  CFA_OFFSET = 0x80,
  CFA_RESTORE = 0xc0,
};

#define MAX_REMEMBERED 4
#define NO_REGISTER UINT32_MAX
/* Above these bits, a return address may carry a signature. */
#define ADDRESS_MASK ((UINT64_C(1) << 48) - 1)

/*--- Reading ---------------------------------------------------------------*/

/* Reading past the end, or anything not understood, sets `failed`. */
struct cursor {
  const uint8_t *next, *end;
  bool failed;
};

static const uint8_t *skip(struct cursor *in, uint64_t size) {
  const uint8_t *start = in->next;
  in->failed |= size > (uint64_t)(in->end - start);
  in->next = in->failed ? in->end : start + size;
  return start;
}

static uint64_t read_fixed(struct cursor *in, unsigned size) {
  const uint8_t *bytes = skip(in, size);
  uint64_t value = 0;
  while (!in->failed && size--)
    value = value << 8 | bytes[size];
  return value;
}

static uint64_t read_leb(struct cursor *in, bool is_signed) {
  uint64_t value = 0;
  for (unsigned shift = 0; shift < 64; shift += 7) {
    uint64_t byte = read_fixed(in, 1);
    value |= (byte & 0x7f) << shift;
    if (!(byte & 0x80))
      return is_signed && (byte & 0x40) ? value | ~UINT64_C(0x7f) << shift
                                        : value;
  }
  in->failed = true;
  return 0;
}

static uint64_t read_uleb(struct cursor *in) { return read_leb(in, false); }
static uint64_t read_sleb(struct cursor *in) { return read_leb(in, true); }

static uintptr_t read_pointer(struct cursor *in, unsigned encoding) {
  uintptr_t base = 0;
  if ((encoding & PE_BASE) == PE_PCREL)
    base = (uintptr_t)in->next;
  else if (encoding & PE_BASE)
    in->failed = true;
  switch (encoding & PE_FORMAT) {
  case PE_UDATA4:
    return base + read_fixed(in, 4);
  case PE_SDATA4:
    return base + (uintptr_t)(int32_t)read_fixed(in, 4);
  case PE_ABSPTR:
  case PE_UDATA8:
  case PE_SDATA8:
    return base + read_fixed(in, 8);
  default:
    in->failed = true;
    return 0;
  }
}

/*--- Finding a function's entry --------------------------------------------*/

/* .eh_frame_hdr, as linkers write it. Offsets are from its start. */
struct index {
  uint8_t version, frames_encoding, count_encoding, table_encoding;
  int32_t frames;
  uint32_t count;
  struct {
    int32_t function, entry;
  } table[];
};

/* A CIE and an FDE together. Signed factors wrap round, as addresses do. */
struct entry {
  uint64_t code_factor, data_factor;
  unsigned encoding;
  bool has_augmentation, is_signal;
  uintptr_t start;
  struct cursor common, own; /* Instructions. */
};

static const uint8_t *search_index(struct hive_range tables, uintptr_t pc) {
  const struct index *index = (const struct index *)tables.start;
  uint64_t size = tables.end - tables.start;
  if (size < sizeof *index || index->version != 1 ||
      (index->frames_encoding & PE_FORMAT) != PE_SDATA4 ||
      index->count_encoding != PE_UDATA4 ||
      index->table_encoding != (PE_DATAREL | PE_SDATA4) ||
      index->count > (size - sizeof *index) / sizeof *index->table)
    return NULL;

  uint32_t low = 0, high = index->count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if ((uintptr_t)index + (uintptr_t)index->table[middle].function <= pc)
      low = middle + 1;
    else
      high = middle;
  }
  return low ? (const uint8_t *)index + index->table[low - 1].entry : NULL;
}

static void open_record(struct cursor *in, const uint8_t *record) {
  *in = (struct cursor){record, record + 4, false};
  uint64_t length = read_fixed(in, 4);
  in->failed = length == UINT32_MAX; /* The 64-bit format. */
  in->end += in->failed ? 0 : length;
}

static void read_augmentation(struct entry *entry, const uint8_t *letters) {
  uint64_t size = read_uleb(&entry->common);
  const uint8_t *start = skip(&entry->common, size);
  struct cursor data = {start, entry->common.next, entry->common.failed};
  for (; *letters && !data.failed; letters++) {
    if (*letters == 'R')
      entry->encoding = (unsigned)read_fixed(&data, 1);
    else if (*letters == 'L')
      skip(&data, 1);
    else if (*letters == 'P')
      read_pointer(&data, (unsigned)read_fixed(&data, 1));
    else if (*letters == 'S')
      entry->is_signal = true;
    else if (*letters != 'B' &&
             *letters != 'G') /* Signing key, tagged frame. */
      data.failed = true;
  }
  entry->common.failed |= data.failed;
}

static bool read_common(struct entry *entry, const uint8_t *record) {
  struct cursor *in = &entry->common;
  open_record(in, record);
  if (read_fixed(in, 4) != 0 || read_fixed(in, 1) != 1) /* Id and version. */
    return false;
  const uint8_t *letters = in->next;
  while (read_fixed(in, 1))
    continue;
  entry->code_factor = read_uleb(in);
  entry->data_factor = read_sleb(in);
  if (read_fixed(in, 1) != LR)
    return false;

  entry->encoding = PE_ABSPTR;
  entry->is_signal = false;
  entry->has_augmentation = *letters == 'z';
  if (entry->has_augmentation)
    read_augmentation(entry, letters + 1);
  return !in->failed && (entry->has_augmentation || !*letters);
}

static bool find_entry(struct entry *entry, struct hive_range tables,
                       uintptr_t pc) {
  const uint8_t *record = search_index(tables, pc);
  if (!record)
    return false;
  struct cursor *in = &entry->own;
  open_record(in, record);
  const uint8_t *link = in->next;
  uint64_t distance = read_fixed(in, 4);
  if (!distance || !read_common(entry, link - distance))
    return false;
  entry->start = read_pointer(in, entry->encoding);
  uint64_t size = read_pointer(in, entry->encoding & PE_FORMAT);
  if (entry->has_augmentation)
    skip(in, read_uleb(in));
  return !in->failed && pc - entry->start < size;
}

/*--- Running its instructions ----------------------------------------------*/

struct rule {
  enum { UNCHANGED, SAVED, UNKNOWN } how;
  int32_t offset; /* From the frame address, if SAVED. */
};

struct row {
  uint32_t base; /* The frame address is this register plus `offset`. */
  int32_t offset;
  struct rule fp, lr;
};

struct machine {
  struct row row, initial, remembered[MAX_REMEMBERED];
  unsigned depth;
  uintptr_t location;
};

static void set_rule(struct row *row, uint64_t number, struct rule rule) {
  if (number == FP)
    row->fp = rule;
  else if (number == LR)
    row->lr = rule;
}

static void save(struct row *row, uint64_t number, uint64_t offset) {
  set_rule(row, number, (struct rule){SAVED, (int32_t)offset});
}

static void forget(struct row *row, uint64_t number) {
  set_rule(row, number, (struct rule){UNKNOWN, 0});
}

static void restore(struct machine *machine, uint64_t number) {
  set_rule(&machine->row, number,
           number == FP ? machine->initial.fp : machine->initial.lr);
}

static void execute(struct machine *machine, const struct entry *entry,
                    struct cursor *in) {
  struct row *row = &machine->row;
  unsigned byte = (unsigned)read_fixed(in, 1);
  unsigned opcode = byte < CFA_ADVANCE_LOC ? byte : byte & CFA_RESTORE;
  uint64_t operand = byte - opcode;
  switch (opcode) {
  case CFA_NOP:
  case CFA_NEGATE_RA_STATE:
    break;
  case CFA_GNU_ARGS_SIZE:
    read_uleb(in);
    break;
  case CFA_ADVANCE_LOC1:
  case CFA_ADVANCE_LOC2:
  case CFA_ADVANCE_LOC4:
    operand = read_fixed(in, 1U << (opcode - CFA_ADVANCE_LOC1));
    __attribute__((fallthrough));
  case CFA_ADVANCE_LOC:
    machine->location += operand * entry->code_factor;
    break;

  case CFA_OFFSET_EXTENDED:
  case CFA_OFFSET_EXTENDED_SF:
    operand = read_uleb(in);
    __attribute__((fallthrough));
  case CFA_OFFSET:
    save(row, operand,
         read_leb(in, opcode == CFA_OFFSET_EXTENDED_SF) * entry->data_factor);
    break;
  case CFA_RESTORE_EXTENDED:
    operand = read_uleb(in);
    __attribute__((fallthrough));
  case CFA_RESTORE:
    restore(machine, operand);
    break;
  case CFA_SAME_VALUE:
    set_rule(row, read_uleb(in), (struct rule){UNCHANGED, 0});
    break;
  case CFA_UNDEFINED:
    forget(row, read_uleb(in));
    break;
  case CFA_REGISTER:
    forget(row, read_uleb(in));
    read_uleb(in);
    break;
  case CFA_EXPRESSION:
  case CFA_VAL_EXPRESSION:
    forget(row, read_uleb(in));
    skip(in, read_uleb(in));
    break;

  case CFA_DEF_CFA:
    row->base = (uint32_t)read_uleb(in);
    __attribute__((fallthrough));
  case CFA_DEF_CFA_OFFSET:
    row->offset = (int32_t)read_uleb(in);
    break;
  case CFA_DEF_CFA_SF:
    row->base = (uint32_t)read_uleb(in);
    __attribute__((fallthrough));
  case CFA_DEF_CFA_OFFSET_SF:
    row->offset = (int32_t)(read_sleb(in) * entry->data_factor);
    break;
  case CFA_DEF_CFA_REGISTER:
    row->base = (uint32_t)read_uleb(in);
    break;
  case CFA_DEF_CFA_EXPRESSION:
    row->base = NO_REGISTER;
    skip(in, read_uleb(in));
    break;

  case CFA_REMEMBER_STATE:
    in->failed |= machine->depth == MAX_REMEMBERED;
    if (!in->failed)
      machine->remembered[machine->depth++] = *row;
    break;
  case CFA_RESTORE_STATE:
    in->failed |= machine->depth == 0;
    if (!in->failed)
      *row = machine->remembered[--machine->depth];
    break;
  default:
    in->failed = true;
  }
}

static bool run_to(struct machine *machine, const struct entry *entry,
                   struct cursor *in, uintptr_t pc) {
  while (in->next != in->end && !in->failed && machine->location <= pc)
    execute(machine, entry, in);
  return !in->failed;
}

static bool find_row(struct row *row, struct entry *entry, uintptr_t pc) {
  /* Field by field: clearing all of it would call memset. */
  struct machine machine;
  machine.row = machine.initial = (struct row){.base = NO_REGISTER};
  machine.depth = 0;
  machine.location = entry->start;
  if (!run_to(&machine, entry, &entry->common, pc))
    return false;
  machine.initial = machine.row;
  if (!run_to(&machine, entry, &entry->own, pc))
    return false;
  *row = machine.row;
  return true;
}

static bool recover(struct rule rule, uintptr_t frame_address,
                    hive_stack_reader *read, uintptr_t *value) {
  return rule.how == SAVED ? read(frame_address + (uintptr_t)rule.offset, value)
                           : rule.how == UNCHANGED;
}

bool hive_unwind_step(struct hive_frame *frame, struct hive_range tables,
                      hive_stack_reader *read) {
  uintptr_t pc = frame->pc - frame->is_return;
  struct entry entry;
  struct row row;
  if (!find_entry(&entry, tables, pc) || !find_row(&row, &entry, pc) ||
      (row.base != SP && row.base != FP))
    return false;
  /* A call overwrites the link register, so a caller must have saved it. */
  if (frame->is_return && row.lr.how != SAVED)
    return false;

  uintptr_t sp =
      (row.base == SP ? frame->sp : frame->fp) + (uintptr_t)row.offset;
  uintptr_t fp = frame->fp, lr = frame->lr;
  /* A corrupt stack must not make the walk go round in a circle. */
  if (sp < frame->sp + frame->is_return || !recover(row.lr, sp, read, &lr))
    return false;
  if (!recover(row.fp, sp, read, &fp))
    fp = 0;
  lr &= ADDRESS_MASK;
  *frame = (struct hive_frame){lr, sp, fp, lr, !entry.is_signal};
  return lr != 0;
}

bool hive_unwind_or_guess(struct hive_frame *frame, struct hive_range tables,
                          hive_stack_reader *read) {
  if (hive_unwind_step(frame, tables, read))
    return true;
  if (frame->is_return)
    return false;
  frame->pc = frame->lr;
  frame->is_return = true;
  if (HIVE_CALL_PUSHES != 0 && !read(frame->sp, &frame->pc))
    return false;
  frame->sp += HIVE_CALL_PUSHES;
  return frame->pc != 0;
}
