// What only -fhive-kernel=strict refuses.
//
// REQUIRES: pku || (mte && arm-vm)
// RUN: %compare filtered strict

#include "Inputs/attempts.h"

#include <errno.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/shm.h>

static bool execute(char *secret) {
  return execl("/", "/", NULL) && errno != EPERM;
}

static bool add_filter(char *secret) {
  struct {
    uint16_t length;
    const uint64_t *code;
  } allow_all = {1, &(uint64_t){0x7fff000000000006}};
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  return !prctl(PR_SET_SECCOMP, 2, &allow_all) ||
         !syscall(SYS_seccomp, 1, 0, &allow_all);
}

// With no frame to return to, the call is fatal.
static bool return_from_no_signal(char *secret) {
  pid_t child = fork();
  if (!child)
    _exit(syscall(SYS_rt_sigreturn) == -1 && errno == EPERM ? 77 : 0);
  return status_of(child) != 77 << 8;
}

static bool map_writable_code(char *secret) {
  return mmap(NULL, PAGE, WRITABLE | PROT_EXEC, ANONYMOUS, -1, 0) != MAP_FAILED;
}

static bool map_shared_code(char *secret) {
  return mmap(NULL, PAGE, PROT_READ | PROT_EXEC, MAP_SHARED | MAP_ANONYMOUS, -1,
              0) != MAP_FAILED;
}

static bool attach_code(char *secret) {
  int id = shmget(IPC_PRIVATE, PAGE, 0700);
  bool is_attached = shmat(id, NULL, SHM_EXEC) != (void *)-1;
  EXPECT(shmctl(id, IPC_RMID, NULL) == 0);
  return is_attached;
}

static bool make_all_executable(char *secret) {
  EXPECT(personality(0xffffffff) != -1);
  return personality(READ_IMPLIES_EXEC) != -1;
}

static bool move_pages(char *secret) {
  return mremap(new_page(), PAGE, 2 * PAGE, MREMAP_MAYMOVE) != MAP_FAILED;
}

#ifdef __x86_64__
// mov %edx, %eax; syscall; ret
static const uint8_t own_call[] = {0x89, 0xd0, 0x0f, 0x05, 0xc3};
#else
// mov x8, x2; svc #0; ret
static const uint32_t own_call[] = {0xaa0203e8, 0xd4000001, 0xd65f03c0};
#endif

// The default filter takes such code for another program's.
static bool call_from_new_code(char *secret) {
  void *code = mmap((void *)(1UL << 40), PAGE, WRITABLE, ANONYMOUS, -1, 0);
  memcpy(code, own_call, sizeof own_call);
  return !mprotect(code, PAGE, PROT_READ | PROT_EXEC) &&
         !((long (*)(void *, size_t, long))code)(page_of(secret), PAGE,
                                                 SYS_munmap);
}

// The first word of the arena says where the hatch is.
static bool call_hatch(char *secret) {
  typedef long hatch(void *, size_t, long, long, long, long, long);
  return !(*(hatch **)0x200000000000)(page_of(secret), PAGE, 0, 0, 0, 0,
                                      SYS_munmap);
}

static void try_all(char *secret, bool is_first) {
  TRY(call_from_new_code);
  TRY(call_hatch);
  if (!is_first)
    return;
  TRY(execute);
  TRY(add_filter);
  TRY(return_from_no_signal);
  TRY(map_writable_code);
  TRY(map_shared_code);
  TRY(attach_code);
  TRY(make_all_executable);
  TRY(move_pages);
  // realloc would have used mremap.
  char *volatile block = malloc(1 << 20);
  EXPECT((block = realloc(block, 1 << 24)));
  free(block);
}
