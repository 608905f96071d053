/* The seccomp filter.
 *
 * It goes by the call's number first, and allows one that it does not know
 * without reading anything else. The kernel notices that, and does not run the
 * filter for those at all. A call that breaks a rule goes to SUSPECT, which
 * asks who made it.
 */
#include "bpf.h"
#include "kernel.h"
#include "linux.h"
#include "runtime/core/trusted.h"

#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/shm.h>

enum label {
  /* Rules for one call. */
  ON_IOCTL = BPF_NEXT + 1,
  ON_PRCTL,
  ON_PERSONALITY,
  ON_SIGRETURN,
  ON_SHMAT,
  ON_MADVISE,
  ON_MPROTECT,
  ON_MMAP,
  ON_MREMAP,
  /* Rules for the pages that the first two arguments name. */
  ADDS_PAGES,
  CHANGES_PAGES,
  /* Verdicts. */
  NEW_CODE,
  SUSPECT,
  REFUSE,
  ALLOW,
};

enum scratch { START_LOW, START_HIGH, END_LOW, END_HIGH, IS_CHANGE };

struct rule {
  uint16_t number;
  uint8_t label;
};

/* The most frequent come first. */
static const struct rule rules[] = {
    {SYS_ioctl, ON_IOCTL},
    {SYS_mmap, ON_MMAP},
    {SYS_munmap, CHANGES_PAGES},
    {SYS_madvise, ON_MADVISE},
    {SYS_mprotect, ON_MPROTECT},
    {SYS_mremap, ON_MREMAP},
    {SYS_prctl, ON_PRCTL},
    {SYS_shmat, ON_SHMAT},
    {LINUX_MAP_SHADOW_STACK, ADDS_PAGES},
    {LINUX_MSEAL, CHANGES_PAGES}, /* Sealed pages could not be discarded. */
    {SYS_pkey_mprotect, SUSPECT},
    {SYS_pkey_free, SUSPECT}, /* pkey_alloc would then open the key. */
    {SYS_ptrace, SUSPECT},
    {SYS_process_vm_readv, SUSPECT},
    {SYS_process_vm_writev, SUSPECT},
    {SYS_process_madvise, SUSPECT},
    {SYS_userfaultfd, SUSPECT},
    {SYS_io_uring_setup, SUSPECT}, /* No filter sees what a ring is asked. */
    {SYS_io_uring_enter, SUSPECT},
    {SYS_io_uring_register, SUSPECT},
    {SYS_vmsplice, SUSPECT}, /* A pipe keeps a page that changes owner. */
    {SYS_perf_event_open, SUSPECT}, /* Samples hold registers and stack. */
    {0}};

static const struct rule strict_rules[] = {
    {SYS_rt_sigreturn, ON_SIGRETURN},
    {SYS_mremap, SUSPECT}, /* It could join two halves of an instruction. */
    {SYS_personality, ON_PERSONALITY},
    {SYS_seccomp, REFUSE}, /* Another filter could fake our calls' results. */
    {SYS_execve, REFUSE},  /* No other program could live with this one. */
    {SYS_execveat, REFUSE},
    {0}};

/* Advice that changes neither a page's contents nor who gets to see them. */
#define HARMLESS_ADVICE                                                        \
  (1 << MADV_NORMAL | 1 << MADV_RANDOM | 1 << MADV_SEQUENTIAL |                \
   1 << MADV_WILLNEED | 1 << MADV_HUGEPAGE | 1 << MADV_NOHUGEPAGE |            \
   1 << MADV_DONTDUMP | 1 << MADV_COLD)

#define SMALL_HUGE_PAGE (1UL << 21)
#define LARGE_HUGE_PAGE (1UL << 30)

static const struct hive_range arena = {HIVE_ARENA,
                                        HIVE_ARENA + (1UL << HIVE_ARENA_BITS)};
static const struct bpf_word pc = {BPF_LOAD, SECCOMP_PC, SECCOMP_PC + 4};
static const struct bpf_word start = {BPF_RECALL, START_LOW, START_HIGH};
static const struct bpf_word end = {BPF_RECALL, END_LOW, END_HIGH};

static struct bpf_word argument(unsigned n) {
  return (struct bpf_word){BPF_LOAD, SECCOMP_ARGUMENT(n),
                           SECCOMP_ARGUMENT(n) + 4};
}

/* Of flags and the like, the kernel ignores the upper half or wants it zero. */
static void load(struct bpf *bpf, unsigned n) {
  hive_bpf_do(bpf, BPF_LOAD, argument(n).low);
}

static void when(struct bpf *bpf, enum bpf_test test, uint32_t operand,
                 unsigned label) {
  hive_bpf_branch(bpf, test, operand, label, BPF_NEXT);
}

static void when_within(struct bpf *bpf, struct bpf_word word,
                        struct hive_range range, unsigned label) {
  unsigned outside = hive_bpf_new_label(bpf);
  hive_bpf_if_at_least(bpf, word, range.end, true, outside);
  hive_bpf_if_at_least(bpf, word, range.start, true, label);
  hive_bpf_place(bpf, outside);
}

/* Sets `start` and `end` from two arguments. The kernel ignores a tag, and
 * itself refuses a range that wraps round. */
static void take_pages(struct bpf *bpf, unsigned address, unsigned size) {
  unsigned no_carry = hive_bpf_new_label(bpf), sum = hive_bpf_new_label(bpf);
  hive_bpf_do(bpf, BPF_LOAD, argument(address).high);
  hive_bpf_do(bpf, BPF_AND, 0x00ffffff);
  hive_bpf_do(bpf, BPF_STORE, START_HIGH);
  load(bpf, address);
  hive_bpf_do(bpf, BPF_STORE, START_LOW);
  hive_bpf_do(bpf, BPF_COPY_TO_X, 0);
  load(bpf, size);
  hive_bpf_do(bpf, BPF_ADD_X, 0);
  hive_bpf_do(bpf, BPF_STORE, END_LOW);
  when(bpf, BPF_AT_LEAST_X, 0, no_carry);
  hive_bpf_do(bpf, BPF_LOAD, argument(size).high);
  hive_bpf_do(bpf, BPF_ADD, 1);
  hive_bpf_go(bpf, sum);
  hive_bpf_place(bpf, no_carry);
  hive_bpf_do(bpf, BPF_LOAD, argument(size).high);
  hive_bpf_place(bpf, sum);
  hive_bpf_do(bpf, BPF_RECALL_X, START_HIGH);
  hive_bpf_do(bpf, BPF_ADD_X, 0);
  hive_bpf_do(bpf, BPF_STORE, END_HIGH);
}

static void keep_off(struct bpf *bpf, struct hive_range range) {
  unsigned clear = hive_bpf_new_label(bpf);
  hive_bpf_if_at_least(bpf, start, range.end, true, clear);
  hive_bpf_if_at_least(bpf, end, range.start + 1, true, SUSPECT);
  hive_bpf_place(bpf, clear);
}

/* A mapping of huge pages is rounded up to a size that the arguments do not
 * show. The arena is aligned to any such size, but the program is not. */
static void keep_huge_pages_off(struct bpf *bpf, unsigned address,
                                const struct hive_layout *layout) {
  unsigned small = hive_bpf_new_label(bpf);
  load(bpf, address);
  when(bpf, BPF_HAS_ANY, SMALL_HUGE_PAGE - 1, small);
  when_within(bpf, argument(address),
              (struct hive_range){layout->constants.start & -LARGE_HUGE_PAGE,
                                  layout->variables.end},
              SUSPECT);
  hive_bpf_place(bpf, small);
}

static void dispatch(struct bpf *bpf) {
  hive_bpf_do(bpf, BPF_LOAD, SECCOMP_ARCH);
  hive_bpf_branch(bpf, BPF_EQUALS, LINUX_ARCH, BPF_NEXT, SUSPECT);
  hive_bpf_do(bpf, BPF_LOAD, SECCOMP_NUMBER);
  if (__hive_defences.is_strict)
    for (const struct rule *rule = strict_rules; rule->label; rule++)
      when(bpf, BPF_EQUALS, rule->number, rule->label);
  for (const struct rule *rule = rules; rule->label; rule++)
    when(bpf, BPF_EQUALS, rule->number, rule->label);
  hive_bpf_branch(bpf, BPF_AT_LEAST, LINUX_X32_CALLS, SUSPECT, ALLOW);
}

static void check_ioctl(struct bpf *bpf) {
  hive_bpf_place(bpf, ON_IOCTL);
  load(bpf, 1);
  hive_bpf_do(bpf, BPF_AND, LINUX_IOCTL_TYPE);
  hive_bpf_branch(bpf, BPF_EQUALS, LINUX_USERFAULTFD_IOCTLS, SUSPECT, ALLOW);
}

static void allow_only(struct bpf *bpf, uint32_t option, uint32_t value) {
  unsigned other = hive_bpf_new_label(bpf);
  hive_bpf_branch(bpf, BPF_EQUALS, option, BPF_NEXT, other);
  load(bpf, 1);
  hive_bpf_branch(bpf, BPF_EQUALS, value, ALLOW, SUSPECT);
  hive_bpf_place(bpf, other);
}

static void check_prctl(struct bpf *bpf) {
  hive_bpf_place(bpf, ON_PRCTL);
  load(bpf, 0);
  allow_only(bpf, PR_SET_DUMPABLE, 0);
  allow_only(bpf, PR_SET_TAGGED_ADDR_CTRL,
             PR_TAGGED_ADDR_ENABLE | PR_MTE_TCF_SYNC);
  if (__hive_defences.is_strict) {
    when(bpf, BPF_EQUALS, PR_SET_SECCOMP, REFUSE);
    when(bpf, BPF_EQUALS, PR_SET_SYSCALL_USER_DISPATCH, REFUSE);
  }
  /* It can aim /proc/self/cmdline, or brk, at any page. */
  hive_bpf_branch(bpf, BPF_EQUALS, PR_SET_MM, SUSPECT, ALLOW);
}

static void check_strict_calls(struct bpf *bpf) {
  hive_bpf_place(bpf, ON_PERSONALITY);
  load(bpf, 0);
  when(bpf, BPF_EQUALS, UINT32_MAX, ALLOW); /* It only asks. */
  hive_bpf_branch(bpf, BPF_HAS_ANY, READ_IMPLIES_EXEC, REFUSE, ALLOW);

  hive_bpf_place(bpf, ON_SIGRETURN);
  when_within(bpf, pc, hive_loaded_range(__hive_image.trusted), ALLOW);
  hive_bpf_go(bpf, REFUSE);
}

/* The segment's size is unknown, so it may replace nothing. Nor can it reach
 * into the arena from below, past the hatch's sign. */
static void check_shmat(struct bpf *bpf) {
  hive_bpf_place(bpf, ON_SHMAT);
  load(bpf, 2);
  when(bpf, BPF_HAS_ANY, SHM_REMAP | (__hive_defences.is_strict ? SHM_EXEC : 0),
       SUSPECT);
  when_within(bpf, argument(1), arena, SUSPECT);
  hive_bpf_go(bpf, ALLOW);
}

static void check_madvise(struct bpf *bpf) {
  hive_bpf_place(bpf, ON_MADVISE);
  load(bpf, 2);
  when(bpf, BPF_AT_LEAST, 32, CHANGES_PAGES);
  hive_bpf_do(bpf, BPF_COPY_TO_X, 0);
  hive_bpf_do(bpf, BPF_SET, 1);
  hive_bpf_do(bpf, BPF_SHIFT_BY_X, 0);
  hive_bpf_branch(bpf, BPF_HAS_ANY, HARMLESS_ADVICE, ALLOW, CHANGES_PAGES);
}

/* An executed program with the same addresses as ours must be able to make its
 * own tables read-only. That opens nothing. */
static void check_mprotect(struct bpf *bpf) {
  hive_bpf_place(bpf, ON_MPROTECT);
  load(bpf, 2);
  if (__hive_defences.is_strict)
    hive_bpf_branch(bpf, BPF_HAS_ANY, PROT_EXEC, NEW_CODE, CHANGES_PAGES);
  else
    hive_bpf_branch(bpf, BPF_EQUALS, PROT_READ, ADDS_PAGES, CHANGES_PAGES);
}

static void check_mmap(struct bpf *bpf, const struct hive_layout *layout) {
  hive_bpf_place(bpf, ON_MMAP);
  if (__hive_defences.is_strict) {
    load(bpf, 2);
    when(bpf, BPF_HAS_ANY, PROT_EXEC, NEW_CODE);
  }
  load(bpf, 3);
  hive_bpf_branch(bpf, BPF_HAS_ANY, MAP_FIXED, BPF_NEXT, ADDS_PAGES);
  keep_huge_pages_off(bpf, 0, layout);
  hive_bpf_go(bpf, CHANGES_PAGES);
}

static void check_mremap(struct bpf *bpf, const struct hive_layout *layout) {
  hive_bpf_place(bpf, ON_MREMAP);
  load(bpf, 3);
  hive_bpf_branch(bpf, BPF_HAS_ANY, MREMAP_FIXED | MREMAP_DONTUNMAP, BPF_NEXT,
                  CHANGES_PAGES);
  keep_huge_pages_off(bpf, 4, layout);
  take_pages(bpf, 4, 2);
  keep_off(bpf, arena);
  keep_off(bpf,
           (struct hive_range){layout->constants.start, layout->variables.end});
  hive_bpf_go(bpf, CHANGES_PAGES);
}

/* New pages may go anywhere but where a domain will look for its own. That
 * leaves an executed program room for its hatch. */
static void check_pages(struct bpf *bpf, const struct hive_layout *layout) {
  unsigned either = hive_bpf_new_label(bpf);
  hive_bpf_place(bpf, ADDS_PAGES);
  hive_bpf_do(bpf, BPF_SET, false);
  hive_bpf_go(bpf, either);
  hive_bpf_place(bpf, CHANGES_PAGES);
  hive_bpf_do(bpf, BPF_SET, true);
  hive_bpf_place(bpf, either);
  hive_bpf_do(bpf, BPF_STORE, IS_CHANGE);

  take_pages(bpf, 0, 1);
  keep_off(bpf, (struct hive_range){hive_heap_start(1), arena.end});
  hive_bpf_do(bpf, BPF_RECALL, IS_CHANGE);
  when(bpf, BPF_EQUALS, false, ALLOW);
  keep_off(bpf, arena);
  keep_off(bpf, layout->constants);
  keep_off(bpf, layout->variables);
  hive_bpf_go(bpf, ALLOW);
}

static void allow_password(struct bpf *bpf, unsigned n, uint64_t password) {
  unsigned wrong = hive_bpf_new_label(bpf);
  load(bpf, n);
  hive_bpf_branch(bpf, BPF_EQUALS, password, BPF_NEXT, wrong);
  hive_bpf_do(bpf, BPF_LOAD, argument(n).high);
  when(bpf, BPF_EQUALS, password >> 32, ALLOW);
  hive_bpf_place(bpf, wrong);
}

static void judge_by_password(struct bpf *bpf, uint64_t password) {
  hive_bpf_place(bpf, NEW_CODE);
#ifdef __x86_64__
  hive_bpf_do(bpf, BPF_RETURN, SECCOMP_TRAP | HIVE_SCAN_WANTED);
#endif
  hive_bpf_place(bpf, SUSPECT);
  allow_password(bpf, 4, password);
  allow_password(bpf, 5, password);
}

/* A program that this one executes has its code elsewhere, and is left alone.
 */
static void judge_by_caller(struct bpf *bpf, const struct hive_layout *layout) {
  hive_bpf_place(bpf, SUSPECT);
  when_within(bpf, pc, layout->program, REFUSE);
  if (layout->libraries.end)
    when_within(bpf, pc, layout->libraries, REFUSE);
  hive_bpf_go(bpf, ALLOW);
}

static void assemble(struct bpf *bpf, const struct hive_layout *layout,
                     uint64_t password) {
  bpf->length = 0;
  bpf->last_label = ALLOW;
  dispatch(bpf);
  check_ioctl(bpf);
  check_prctl(bpf);
  check_shmat(bpf);
  check_madvise(bpf);
  check_mprotect(bpf);
  check_mmap(bpf, layout);
  if (__hive_defences.is_strict) {
    check_strict_calls(bpf);
    hive_bpf_place(bpf, ON_MREMAP); /* The strict rule has taken it. */
    check_pages(bpf, layout);
    judge_by_password(bpf, password);
  } else {
    check_mremap(bpf, layout);
    check_pages(bpf, layout);
    judge_by_caller(bpf, layout);
  }
  hive_bpf_place(bpf, REFUSE);
  hive_bpf_do(bpf, BPF_RETURN, SECCOMP_ERRNO | EPERM);
  hive_bpf_place(bpf, ALLOW);
  hive_bpf_do(bpf, BPF_RETURN, SECCOMP_ALLOW);
}

static long add_filter(const struct bpf *bpf) {
  struct {
    uint16_t length;
    const struct bpf_instruction *code;
  } program = {bpf->length, bpf->code};
  return hive_syscall(SYS_seccomp, SECCOMP_ADD_FILTER,
                      SECCOMP_ALL_THREADS | SECCOMP_FAIL_WITH_ESRCH |
                          SECCOMP_KEEP_SPECULATION,
                      (uintptr_t)&program, 0, 0);
}

long hive_install_filter(const struct hive_layout *layout, uint64_t password) {
  struct bpf bpf;
  assemble(&bpf, layout, password);
  if (!hive_bpf_finish(&bpf))
    return -E2BIG;
  /* Set-user-ID programs keep their powers if the kernel will have it. */
  long error = add_filter(&bpf);
  if (error == -EACCES &&
      !(error = hive_syscall(SYS_prctl, PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)))
    error = add_filter(&bpf);
  return error;
}
