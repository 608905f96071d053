/* fmemopen and open_memstream on private memory. */
#include "runtime/libc/wrappers/wrap.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

HIVE_IMPORT(fmemopen);

struct memory {
  char *bytes;
  size_t room, length, position;
  bool appends;
  /* Where a stream that grows tells its owner of the text. */
  char **text;
  size_t *text_length;
};

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

static ssize_t read_memory(void *cookie, char *data, size_t size) {
  struct memory *memory = cookie;
  size_t position = least(memory->position, memory->length);
  size = least(size, memory->length - position);
  memcpy(data, memory->bytes + position, size);
  memory->position += size;
  return (ssize_t)size;
}

static ssize_t write_fixed(void *cookie, const char *data, size_t size) {
  struct memory *memory = cookie;
  size_t position = memory->appends ? memory->length : memory->position;
  if (size > memory->room - position) {
    size = memory->room - position;
    errno = ENOSPC;
  }
  memcpy(memory->bytes + position, data, size);
  memory->position = position + size;
  if (memory->position > memory->length) {
    memory->length = memory->position;
    if (memory->length < memory->room || !memory->appends)
      memory->bytes[least(memory->length, memory->room - 1)] = '\0';
  }
  return (ssize_t)size;
}

/* Makes the text at least `length` long, and publishes it up to there. */
static bool extend(struct memory *memory, size_t length) {
  if (length >= memory->room) {
    char *grown = reallocarray(memory->bytes, length + 1, 2);
    if (!grown)
      return false;
    memory->bytes = grown;
    memory->room = (length + 1) * 2;
  }
  if (length >= memory->length) {
    memset(memory->bytes + memory->length, 0, length - memory->length + 1);
    memory->length = length;
  }
  *memory->text = memory->bytes;
  *memory->text_length = length;
  return true;
}

static ssize_t write_growing(void *cookie, const char *data, size_t size) {
  struct memory *memory = cookie;
  if (!extend(memory, memory->position + size))
    return 0;
  memcpy(memory->bytes + memory->position, data, size);
  memory->position += size;
  return (ssize_t)size;
}

static int seek_memory(void *cookie, off_t *offset, int origin) {
  struct memory *memory = cookie;
  size_t position = *offset + (origin == SEEK_CUR   ? memory->position
                               : origin == SEEK_END ? memory->length
                                                    : 0);
  if (position > (memory->text ? (size_t)PTRDIFF_MAX : memory->room)) {
    errno = EINVAL;
    return -1;
  }
  if (memory->text && !extend(memory, position))
    return -1;
  memory->position = position;
  *offset = (off_t)position;
  return 0;
}

static int close_memory(void *cookie) {
  free(cookie);
  return 0;
}

static FILE *open_memory(struct memory initial, const char *mode) {
  struct memory *memory = malloc(sizeof *memory);
  if (!memory)
    return NULL;
  *memory = initial;
  FILE *file =
      fopencookie(memory, mode,
                  (cookie_io_functions_t){
                      read_memory, memory->text ? write_growing : write_fixed,
                      seek_memory, close_memory});
  if (!file)
    free(memory);
  return file;
}

FILE *fmemopen(void *restrict buffer, size_t size, const char *restrict mode) {
  if (!hive_is_withheld(buffer)) {
    LOANS;
    FILE *file = host_fmemopen(buffer, size, STRING(mode));
    hive_settle(&loans, true);
    return file;
  }
  struct memory memory = {buffer, size, .appends = *mode == 'a'};
  if (*mode == 'r')
    memory.length = size;
  else if (memory.appends)
    memory.position = memory.length = strnlen(buffer, size);
  else if (size && strchr(mode, '+'))
    *memory.bytes = '\0';
  return open_memory(memory, mode);
}

FILE *open_memstream(char **text, size_t *length) {
  struct memory memory = {.text = text, .text_length = length};
  FILE *file = extend(&memory, 0) ? open_memory(memory, "w") : NULL;
  if (!file)
    free(memory.bytes);
  return file;
}
