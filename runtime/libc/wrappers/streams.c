/* Moving private data through the host's streams. */
#include "runtime/libc/streams.h"
#include "runtime/core/recovery/holdings.h"
#include "runtime/libc/wrappers/wrap.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

HIVE_IMPORT(fread);
HIVE_IMPORT(free);
HIVE_IMPORT(fwrite);
HIVE_IMPORT(getdelim);
HIVE_IMPORT(fgets);
HIVE_IMPORT(__hive_lock_stream);
HIVE_IMPORT(__hive_unlock_stream);

void hive_lock_stream(void *stream) { host___hive_lock_stream(stream); }
void hive_unlock_stream(void *stream) { host___hive_unlock_stream(stream); }

/* No more than this is in the host's memory at a time. */
enum { PIECE_SIZE = 65536 };

enum direction { READING, WRITING };

static size_t transfer(enum direction direction, char *data, size_t size,
                       FILE *stream) {
  bool in_pieces = size > PIECE_SIZE;
  size_t room = in_pieces ? PIECE_SIZE : size, done = 0;
  char *scratch = hive_scratch_take(room);
  if (in_pieces)
    hive_lock_stream(stream);
  for (size_t piece = 0, moved = 0; done < size && moved == piece;
       done += moved) {
    piece = size - done < room ? size - done : room;
    if (direction == READING) {
      moved = host_fread(scratch, 1, piece, stream);
    } else {
      memcpy(scratch, data + done, piece);
      moved = host_fwrite(scratch, 1, piece, stream);
    }
    if (moved > piece)
      hive_trap(HIVE_TRAP_BAD_POINTER, NULL);
    if (direction == READING)
      memcpy(data + done, scratch, moved);
  }
  if (in_pieces)
    hive_unlock_stream(stream);
  hive_scratch_release(scratch, room);
  return done;
}

static size_t checked_items(size_t moved, size_t count) {
  if (moved > count)
    hive_trap(HIVE_TRAP_BAD_POINTER, NULL);
  return moved;
}

size_t fread(void *restrict data, size_t size, size_t count,
             FILE *restrict stream) {
  if (!hive_is_withheld(data))
    return checked_items(host_fread(data, size, count, stream), count);
  return size ? transfer(READING, data, size * count, stream) / size : 0;
}

size_t fwrite(const void *restrict data, size_t size, size_t count,
              FILE *restrict stream) {
  if (!hive_is_private(data))
    return checked_items(
        host_fwrite(hive_try_reading(data, size * count), size, count, stream),
        count);
  return size ? transfer(WRITING, (char *)data, size * count, stream) / size
              : 0;
}

char *fgets(char *restrict line, int size, FILE *restrict stream) {
  if (size <= 0)
    return NULL;
  if (!hive_is_withheld(line))
    return host_fgets(line, size, stream) ? line : NULL;

  /* A line may hold NULs. The terminator is the last one in a buffer that had
   * none before. */
  char *scratch = memset(hive_scratch_take(size), '\n', size);
  const char *end =
      host_fgets(scratch, size, stream) ? memrchr(scratch, '\0', size) : NULL;
  if (end)
    *(char *)mempcpy(line, scratch, end - scratch) = '\0';
  hive_scratch_release(scratch, size);
  return end ? line : NULL;
}

/* Copies a line that the host allocated into the caller's growing buffer. */
static ssize_t keep_line(char **line, size_t *room, const char *text,
                         ssize_t length) {
  if (hive_overlaps_private(text, length))
    hive_trap(HIVE_TRAP_BAD_POINTER, text);
  if (!*line || *room <= (size_t)length) {
    char *grown = realloc(*line, (size_t)length + 1);
    if (!grown)
      return -1;
    *line = grown;
    *room = (size_t)length + 1;
  }
  *(char *)mempcpy(*line, text, length) = '\0';
  if (!HIVE_FOR_SANDBOX)
    explicit_bzero((char *)text, length);
  return length;
}

ssize_t getdelim(char **restrict line, size_t *restrict room, int delimiter,
                 FILE *restrict stream) {
  if (!line || !room) {
    errno = EINVAL;
    return -1;
  }
  char *text = NULL;
  size_t text_room = 0;
  LOANS;
  ssize_t length =
      host_getdelim(IN_OUT(&text), IN_OUT(&text_room), delimiter, stream);
  hive_settle(&loans, true);
  /* Otherwise the host could have one of the domain's blocks freed. */
  if (hive_is_private(text))
    hive_trap(HIVE_TRAP_BAD_POINTER, text);
  length = length < 0 ? -1 : keep_line(line, room, text, length);
  host_free(text);
  return length;
}

#ifdef __GLIBC__
HIVE_ALIAS(__getdelim, getdelim);
#endif

/* A stream's lock is recursive, so taking it does no harm. */
HIVE_ALIAS(fread_unlocked, fread);
HIVE_ALIAS(fwrite_unlocked, fwrite);
HIVE_ALIAS(fgets_unlocked, fgets);
