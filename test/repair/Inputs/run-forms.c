/* Runs each function of forms.inc from the same states, and prints a digest of
 * all that it may change: registers, flags, memory and the red zone. */
#include "../../run/Inputs/check.h"

#include <hive.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

/* Any register plus any displacement of the tests is in the arena. It lies above
 * the gigabyte in which Linux starts the heap of a program that is not PIE. */
#define ARENA 0x60000000
#define MIDDLE (ARENA + 0x2000000)
#define ARITHMETIC_FLAGS 0x8d5

struct state {
  uint64_t general[16], flags, vector[4];
};

/* sp is the state's, less the return address. */
__attribute__((naked)) static void run(void (*form)(void), struct state *s) {
  __asm__(".irp r, rbx, rbp, r12, r13, r14, r15, rsi; push %\\r; .endr\n"
          ".lcomm old_sp, 8; .lcomm form, 8; .lcomm after, 168\n"
          "mov %rsp, old_sp(%rip); mov %rdi, form(%rip)\n"
          "vmovdqu 136(%rsi), %ymm1; push 128(%rsi); popf\n"
          ".macro each_register action; n = 0\n"
          ".irp r, rax, rcx, rdx, rbx, rsp, rbp, r8, r9, r10, r11, r12, r13,"
          "r14, r15, rdi, rsi; \\action \\r; n = n + 8; .endr; .endm\n"
          ".macro load r; mov n(%rsi), %\\r; .endm\n"
          ".macro store r; mov %\\r, after + n(%rip); .endm\n"
          "each_register load; call *form(%rip); each_register store\n"
          "mov old_sp(%rip), %rsp; pushf; pop after + 128(%rip)\n"
          "vmovdqu %ymm1, after + 136(%rip); vzeroupper\n"
          "pop %rdi; lea after(%rip), %rsi; mov $168, %ecx; rep movsb\n"
          ".irp r, r15, r14, r13, r12, rbp, rbx; pop %\\r; .endr; ret");
}

extern const struct form {
  const char *name;
  void (*code)(void);
} __start_forms[], __stop_forms[];

/* What the tests address, around the registers. */
static const intptr_t places[] = {0, 0xef010f, 0x28ae0f, -0x10fef1};

static uint64_t digest(uint64_t sum, const void *bytes, size_t size) {
  for (size_t i = 0; i < size; i++)
    sum = (sum ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3;
  return sum;
}

static uint64_t try_once(const struct form *form, uint64_t sum, int flags) {
  struct state state = {.flags = flags, .vector = {1, 2, 3, 4}};
  for (int i = 0; i < 16; i++)
    state.general[i] = MIDDLE + 16 * i;
  /* From the bottom of the red zone up. */
  char *start = (char *)state.general[4] - 8 - 128;
  enum { SIZE = 512 };
  for (int place = 0; place < 4; place++)
    for (int i = 0; i < SIZE; i++)
      start[places[place] + i] = (char)(i * 37 + place + flags);

  run(form->code, &state);

  memset(start + 128, 0, 8); /* The return address. */
  state.flags &= ARITHMETIC_FLAGS;
  for (int place = 0; place < 4; place++)
    sum = digest(sum, start + places[place], SIZE);
  return digest(sum, &state, sizeof state);
}

/* Only a program with a domain is scanned. */
PRI_ENTRY(unused) void enter(void) {}

int main(void) {
  EXPECT(mmap((void *)ARENA, 2 * (MIDDLE - ARENA), PROT_READ | PROT_WRITE,
              MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1,
              0) != MAP_FAILED);
  for (const struct form *form = __start_forms; form != __stop_forms; form++)
    printf("%s: %lx\n", form->name,
           try_once(form, try_once(form, 0, 0), ARITHMETIC_FLAGS));
}
