#include "runtime/libc/kernel/exchange.h"

#include "runtime/libc/wrappers/loan.h"

#include <hive.h>
#include <string.h>

enum { ALIGNMENT = 16, SECTOR = 512, PAGE = 4096 };

/* A thread that is cancelled in a call, or jumps out of it, leaves its block
 * here for the next call that the same record makes. One from deeper in the
 * stack may be a signal handler's, and has to leave it alone. The host can
 * spoil these, to the harm of its own memory only. */
HIVE_HOST static volatile struct claim {
  void *block;
  size_t size;
  uintptr_t frame;
} claims[HIVE_MAX_THREADS];

/* A sandbox cannot write a claim. Its blocks are released when it is reset. */
static void take_block(struct exchange *exchange) {
  if (HIVE_FOR_SANDBOX) {
    exchange->block = hive_scratch_take(exchange->size);
    return;
  }
  volatile struct claim *claim = &claims[hive_current_thread_number()];
  uintptr_t frame = (uintptr_t)__builtin_frame_address(0);
  void *abandoned = claim->block;
  bool is_nested = abandoned && frame < claim->frame;
  if (abandoned && !is_nested) {
    size_t size = claim->size;
    claim->block = NULL;
    hive_scratch_release(hive_block_from_host(abandoned, size), size);
  }
  exchange->block = hive_scratch_take(exchange->size);
  if (is_nested)
    return;
  claim->frame = frame;
  claim->size = exchange->size;
  claim->block = exchange->block;
}

void hive_add_part(struct exchange *exchange, struct part *part, void *pointer,
                   size_t size, hive_copier *send) {
  *part = (struct part){.pointer = pointer, .size = size, .send = send};
  memcpy((void *)&part->original, pointer, sizeof part->original);
  if (!part->original || !hive_overlaps_private(part->original, size ?: 1))
    return;
  __hive_check_range(part->original, size);
  part->next = exchange->parts;
  exchange->parts = part;
}

/* The part's place, at or after `offset`. O_DIRECT needs aligned buffers. */
static size_t place(const struct part *part, size_t offset) {
  uintptr_t address = (uintptr_t)part->original | PAGE;
  bool has_sectors = part->size >= SECTOR && address % SECTOR == 0;
  return __builtin_align_up(offset,
                            has_sectors ? address & -address : ALIGNMENT);
}

static void copy_out(struct exchange *exchange) {
  for (struct part *part = exchange->parts; part; part = part->next)
    exchange->size = place(part, exchange->size) + part->size;
  take_block(exchange);

  /* Every pointer is replaced before the structure that holds it is copied. */
  size_t offset = 0;
  for (struct part *part = exchange->parts; part; part = part->next) {
    offset = place(part, offset);
    part->copy = exchange->block + offset;
    offset += part->size;
    memcpy(part->pointer, (void *)&part->copy, sizeof part->copy);
  }
  for (struct part *part = exchange->parts; part; part = part->next) {
    if (part->send)
      part->send(part->copy, part->original, part->size);
    part->used = part->send ? part->size : hive_least(part->size, PAGE);
  }
}

long hive_exchange(struct exchange *exchange, size_t limit) {
  if (exchange->parts)
    copy_out(exchange);
  long result = hive_kernel_public_call(exchange->number, exchange->arguments,
                                        exchange->is_cancellable);
  hive_require_of_reply(result < 0 ? result >= -HIVE_LARGEST_ERROR
                                   : (size_t)result <= limit);
  return result;
}

size_t hive_take_back(struct part *part, size_t size) {
  if (!part->copy)
    return 0;
  size = hive_least(size, part->size);
  memcpy(part->original, part->copy, size);
  if (size > part->used)
    part->used = size;
  return size;
}

void hive_end_exchange(struct exchange *exchange) {
  if (!exchange->parts)
    return;
  for (struct part *part = exchange->parts; part; part = part->next)
    explicit_bzero(part->copy, part->used);
  volatile struct claim *claim = &claims[hive_current_thread_number()];
  if (!HIVE_FOR_SANDBOX && claim->block == exchange->block)
    claim->block = NULL;
  hive_scratch_return(exchange->block, exchange->size);
}

long hive_kernel_copied_call(long number, const long arguments[6],
                             bool is_cancellable) {
  struct exchange exchange = {number, .is_cancellable = is_cancellable};
  memcpy(exchange.arguments, arguments, sizeof exchange.arguments);
  switch (number) {
  case SYS_readv:
  case SYS_preadv:
  case SYS_preadv2:
    return hive_exchange_vector(&exchange, false);
  case SYS_writev:
  case SYS_pwritev:
  case SYS_pwritev2:
    return hive_exchange_vector(&exchange, true);
  case SYS_recvmsg:
  case SYS_recvmmsg:
    return hive_exchange_messages(&exchange, false, number == SYS_recvmmsg);
  case SYS_sendmsg:
  case SYS_sendmmsg:
    return hive_exchange_messages(&exchange, true, number == SYS_sendmmsg);
  case SYS_futex:
    return hive_exchange_futex(&exchange);
  case SYS_brk:
  case SYS_madvise:
  case SYS_mincore:
  case SYS_mlock:
  case SYS_mlock2:
  case SYS_mmap:
  case SYS_mprotect:
  case SYS_mremap:
  case SYS_msync:
  case SYS_munlock:
  case SYS_munmap:
  case SYS_shmat:
    return hive_exchange_pages(&exchange);
  default:
    return hive_exchange_flat(&exchange);
  }
}
