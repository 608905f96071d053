/* The checked forms of printf. A `level` above 0 also has the format checked.
 */
#include "runtime/domain/kernel.h"
#include "runtime/libc/glibc/format.h"
#include "runtime/libc/glibc/fortify.h"
#include "runtime/libc/wrappers/formatted.h"

#include <linux/futex.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <syslog.h>
#include <unistd.h>

HIVE_IMPORT(write);

/* The host writes it, so that a sandbox needs no permit. */
static void refuse(const char *message) {
  (void)!host_write(STDERR_FILENO, message, strlen(message));
  abort();
}

/* Has the kernel add zero to the word there, which fails if it is read-only. */
static bool is_writable(const char *text) {
  if (hive_is_private(text))
    return true;
  int unused = 0;
  return HIVE_KERNEL_CALL(SYS_futex, &unused, FUTEX_WAKE_OP_PRIVATE, 0, 0,
                          (uintptr_t)text & -sizeof(int),
                          FUTEX_OP(FUTEX_OP_ADD, 0, FUTEX_OP_CMP_EQ, 0)) >= 0;
}

/* Returns the next directive's end, or NULL. */
static const char *next_directive(const char *text,
                                  struct directive *directive) {
  text = strchr(text, '%');
  return text ? hive_parse_directive(text + 1, directive) : NULL;
}

static bool uses_argument(const char *format, int position) {
  for (struct directive next; (format = next_directive(format, &next));)
    if (next.value_from == position || next.width_from == position ||
        next.precision_from == position)
      return true;
  return false;
}

/* Returns `format`, unless it has %n and is writable, or skips an argument. */
static const char *checked(int level, const char *format) {
  if (level <= 0 || !strpbrk(format, "n$"))
    return format;
  struct directive next;
  for (const char *text = format; (text = next_directive(text, &next));) {
    if (next.conversion == 'n' && is_writable(format))
      refuse("*** %n in writable segment detected ***\n");
    const int positions[] = {next.value_from, next.width_from,
                             next.precision_from};
    for (size_t i = 0; i < sizeof positions / sizeof *positions; i++)
      if (positions[i] > 1 && !uses_argument(format, positions[i] - 1))
        refuse("*** invalid %N$ use detected ***\n");
  }
  return format;
}

int __vsprintf_chk(char *text, int level, size_t room, const char *format,
                   va_list arguments) {
  int length = vsnprintf(text, room, checked(level, format), arguments);
  require(length < 0 || (size_t)length < room);
  return length;
}

int __vsnprintf_chk(char *text, size_t size, int level, size_t room,
                    const char *format, va_list arguments) {
  require(size <= room);
  return vsnprintf(text, size, checked(level, format), arguments);
}

int __vasprintf_chk(char **text, int level, const char *format,
                    va_list arguments) {
  return vasprintf(text, checked(level, format), arguments);
}

int __vprintf_chk(int level, const char *format, va_list arguments) {
  return vprintf(checked(level, format), arguments);
}

int __vfprintf_chk(FILE *stream, int level, const char *format,
                   va_list arguments) {
  return vfprintf(stream, checked(level, format), arguments);
}

int __vdprintf_chk(int fd, int level, const char *format, va_list arguments) {
  return vdprintf(fd, checked(level, format), arguments);
}

void __vsyslog_chk(int priority, int level, const char *format,
                   va_list arguments) {
  vsyslog(priority, checked(level, format), arguments);
}

int __sprintf_chk(char *text, int level, size_t room, const char *format, ...) {
  FORWARD_LIST(__vsprintf_chk, text, level, room, format);
}

int __snprintf_chk(char *text, size_t size, int level, size_t room,
                   const char *format, ...) {
  FORWARD_LIST(__vsnprintf_chk, text, size, level, room, format);
}

int __asprintf_chk(char **text, int level, const char *format, ...) {
  FORWARD_LIST(__vasprintf_chk, text, level, format);
}

int __printf_chk(int level, const char *format, ...) {
  FORWARD_LIST(__vprintf_chk, level, format);
}

int __fprintf_chk(FILE *stream, int level, const char *format, ...) {
  FORWARD_LIST(__vfprintf_chk, stream, level, format);
}

int __dprintf_chk(int fd, int level, const char *format, ...) {
  FORWARD_LIST(__vdprintf_chk, fd, level, format);
}

void __syslog_chk(int priority, int level, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  __vsyslog_chk(priority, level, format, arguments);
  va_end(arguments);
}
