/* Changes the code of a shared library while other threads may be in it. */
#include "patch.h"

#include <string.h>
#include <sys/mman.h>

#define PAGE ((size_t)4096)
#define NEAREST ((intptr_t)1 << 20)
#define FARTHEST ((intptr_t)1 << 27)

static uint8_t *map(uintptr_t address, size_t size, int flags) {
  void *pages = mmap((void *)address, size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
  return pages == MAP_FAILED ? NULL : pages;
}

/* A changed copy takes the place of the pages in one step. So no code is ever
 * writable, and madvise cannot bring back the file's bytes. */
bool __hive_patch(const uint8_t *at, const uint8_t *code, size_t size) {
  size_t offset = (uintptr_t)at % PAGE;
  size_t length = (offset + size + PAGE - 1) & -PAGE;
  uint8_t *copy = map(0, length, 0);
  if (!copy)
    return false;
  memcpy(copy, at - offset, length);
  memcpy(copy + offset, code, size);
  if (!mprotect(copy, length, PROT_READ | PROT_EXEC) &&
      mremap(copy, length, length, MREMAP_MAYMOVE | MREMAP_FIXED,
             at - offset) != MAP_FAILED)
    return true;
  munmap(copy, length);
  return false;
}

/* Below comes first, since the main stack grows into the room above. */
static uint8_t *map_near(const uint8_t *at, size_t size) {
  for (intptr_t sign = -1; sign <= 1; sign += 2)
    for (intptr_t distance = NEAREST; distance <= FARTHEST; distance *= 2) {
      uint8_t *pages = map(((uintptr_t)at & -PAGE) + sign * distance, size,
                           MAP_FIXED_NOREPLACE);
      if (pages)
        return pages;
    }
  return NULL;
}

/* The address could spell anything, so its page is not executable. */
static const uint8_t *make_jump(const uint8_t *near, void (*function)(void)) {
  /* nop; jmp *next_page(%rip) */
  static const uint8_t jump[] = {0x90, 0xff, 0x25, 0xf9, 0x0f, 0x00, 0x00};
  uint8_t *pages = map_near(near, 2 * PAGE);
  if (!pages)
    return NULL;
  memcpy(pages, jump, sizeof jump);
  memcpy(pages + PAGE, (const void *)&function, sizeof function);
  bool failed = mprotect(pages, PAGE, PROT_READ | PROT_EXEC) ||
                mprotect(pages + PAGE, PAGE, PROT_READ);
  return failed ? NULL : pages;
}

static bool is_near(const uint8_t *at, const uint8_t *jump) {
  return (uintptr_t)jump - (uintptr_t)at + 2 * FARTHEST < 4 * FARTHEST;
}

bool __hive_patch_call(const uint8_t *at, void (*function)(void)) {
  static const uint8_t *jump;
  static void (*destination)(void);
  if (!jump || destination != function || !is_near(at, jump)) {
    jump = make_jump(at, function);
    destination = function;
  }
  if (!jump)
    return false;

  /* The offset must not spell a forbidden instruction in its turn. It is too
   * short for its top byte to end one, and each starts with an odd byte: so
   * make it even, by skipping the nop. */
  int32_t offset = (int32_t)((uintptr_t)jump - (uintptr_t)at - HIVE_CALL_SIZE);
  offset += offset & 1;
  uint8_t call[HIVE_CALL_SIZE] = {0xe8};
  memcpy(call + 1, &offset, sizeof offset);
  return __hive_patch(at, call, sizeof call);
}
