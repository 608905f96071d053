// The host cannot change a domain's pages, their keys or the checking of tags.
//
// REQUIRES: pku || (mte && arm-vm)
// RUN: %compare unfiltered default
// RUN: %kernel_cc -fhive-kernel=strict %t.o -o %t && %run %t refused
// RUN: %if pku %{ %kernel_cc -static %t.o -o %t && %run %t refused %}

#include "Inputs/attempts.h"

#include <errno.h>
#include <sys/prctl.h>
#include <sys/shm.h>

static bool protect(char *secret) {
  return !mprotect(page_of(secret), PAGE, PROT_NONE);
}

static bool unmap(char *secret) { return !munmap(page_of(secret), PAGE); }

static bool map_over(char *secret) {
  return mmap(page_of(secret), PAGE, WRITABLE, ANONYMOUS | MAP_FIXED, -1, 0) !=
         MAP_FAILED;
}

static bool move(void *from, void *to) {
  return mremap(from, PAGE, PAGE, MREMAP_MAYMOVE | MREMAP_FIXED, to) == to;
}

static bool move_away(char *secret) {
  return move(page_of(secret), new_page());
}

static bool move_over(char *secret) {
  return move(new_page(), page_of(secret));
}

static bool discard(char *secret) {
  return !madvise(page_of(secret), PAGE, MADV_DONTNEED);
}

static bool mark_for_core(char *secret) {
  return !madvise(page_of(secret), PAGE, MADV_DODUMP);
}

static bool attach(void *at, int flags) {
  int id = shmget(IPC_PRIVATE, PAGE, 0600);
  bool is_attached = shmat(id, at, flags) == at;
  EXPECT(shmctl(id, IPC_RMID, NULL) == 0);
  return is_attached;
}

static bool attach_over(char *secret) {
  return attach(page_of(secret), SHM_REMAP);
}

// The kernel advises what is mapped in a range, and then gives ENOMEM.
static bool advise_from(uintptr_t start, char *secret) {
  return !madvise((void *)start, (uintptr_t)page_of(secret) + PAGE - start,
                  MADV_DODUMP) ||
         errno != EPERM;
}

static bool reach_from_below(char *secret) { return advise_from(0, secret); }

// Where the heap has yet to grow.
#define UNUSED ((char *)0x204000000000 + (1UL << 37))

static bool map_ahead(char *secret) {
  return mmap(UNUSED, PAGE, WRITABLE, ANONYMOUS, -1, 0) == UNUSED;
}

static bool attach_ahead(char *secret) { return attach(UNUSED, 0); }

// Only the carry out of the lower 32 bits takes this range into the arena.
static bool reach_by_carry(char *secret) {
  return !munmap((char *)0x200000000000 - PAGE, 2 * PAGE);
}

// The kernel would round the size up. With no such pages it has other errors.
static bool map_huge_page(char *secret) {
  return mmap((void *)((uintptr_t)secret & -(1UL << 21)), PAGE, WRITABLE,
              ANONYMOUS | MAP_FIXED | MAP_HUGETLB | 63U << 26, -1,
              0) != MAP_FAILED ||
         errno != EPERM;
}

#ifdef __x86_64__
static bool give_key_0(char *secret) {
  return !pkey_mprotect(page_of(secret), PAGE, WRITABLE, 0) &&
         is_secret(secret);
}

static bool take_key(char *secret) {
  return !pkey_free(1) && pkey_alloc(0, 0) == 1 && is_secret(secret);
}

static bool use_x32_number(char *secret) {
  return !syscall(0x40000000 | SYS_munmap, page_of(secret), PAGE) ||
         errno != EPERM;
}

// A call with the 32-bit convention, in which pkey_free has this number.
static long free_key_as_i386(int key) {
  long result = 382;
  __asm__ volatile("int $0x80"
                   : "+a"(result)
                   : "b"(key)
                   : "r8", "r9", "r10", "r11", "memory");
  return result;
}

static bool has_i386_calls(void) {
  pid_t child = fork();
  if (!child)
    _exit(free_key_as_i386(0x7fff) == 0);
  return status_of(child) == 0;
}

static bool use_i386_number(char *secret) { return !free_key_as_i386(1); }
#else
static bool unmap_with_tag(char *secret) { return unmap(secret + (5UL << 56)); }

static bool stop_checking_tags(char *secret) {
  return !prctl(PR_SET_TAGGED_ADDR_CTRL, PR_TAGGED_ADDR_ENABLE, 0, 0, 0) &&
         is_secret(secret);
}
#endif

// The host's own pages stay its own, right up to a domain's.
static void use_own_pages(char *secret) {
  static _Alignas(PAGE) char data[PAGE] = {1}, bss[PAGE];
  char *pages[] = {data, bss, new_page()};
  for (int i = 0; i < 3; i++) {
    EXPECT(protect(pages[i]) && discard(pages[i]) && map_over(pages[i]));
    EXPECT(unmap(pages[i]) && map_over(pages[i]));
  }
  EXPECT(!munmap((char *)0x200000000000 - PAGE, PAGE));
  EXPECT(!munmap((char *)0x300000000000, PAGE));
  EXPECT(!madvise(page_of(secret), PAGE, MADV_DONTDUMP));
}

static void try_all(char *secret, bool is_first) {
  TRY(protect);
  TRY(unmap);
  TRY(map_over);
  TRY(move_away);
  TRY(move_over);
  TRY(discard);
  TRY(mark_for_core);
  TRY(attach_over);
  TRY(reach_from_below);
#ifdef __x86_64__
  TRY(give_key_0);
  TRY(take_key);
  TRY(use_x32_number);
  if (has_i386_calls())
    TRY(use_i386_number);
  else
    puts("use_i386_number: skipped, this kernel has no such calls");
#else
  TRY(unmap_with_tag);
  TRY(stop_checking_tags);
#endif
  if (is_first) {
    TRY(map_ahead);
    TRY(attach_ahead);
    TRY(reach_by_carry);
    TRY(map_huge_page);
    use_own_pages(secret);
  }
}
