/* Writes one value for printf, with glibc's choices where C leaves them open.
 */
#include "runtime/libc/glibc/format.h"

#include <errno.h>
#include <fenv.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

extern __typeof__(vsnprintf) __musl_vsnprintf;

static size_t room_left(const struct output *output) {
  return output->length < output->room ? output->room - output->length : 0;
}

void hive_output(struct output *output, const char *text, size_t length) {
  size_t room = room_left(output);
  if (room && length)
    memmove(output->text + output->length, text, length < room ? length : room);
  output->length += length;
}

static void repeat(struct output *output, char character, long count) {
  if (count <= 0)
    return;
  size_t room = room_left(output);
  if (room)
    memset(output->text + output->length, character,
           (size_t)count < room ? (size_t)count : room);
  output->length += count;
}

/* Writes a field as far as its body, which is `length` long. Returns how many
 * spaces must follow that. */
static long begin_field(struct output *output, struct directive directive,
                        const char *prefix, size_t length) {
  size_t prefix_length = *prefix ? strlen(prefix) : 0;
  long padding = directive.width - (long)(prefix_length + length);
  unsigned side = directive.flags & (FORMAT_LEFT | FORMAT_ZERO);
  repeat(output, ' ', side == 0 ? padding : 0);
  hive_output(output, prefix, prefix_length);
  repeat(output, '0', side == FORMAT_ZERO ? padding : 0);
  return side & FORMAT_LEFT ? padding : 0;
}

static void write_text(struct output *output, struct directive directive,
                       const char *text, size_t length) {
  directive.flags &= ~FORMAT_ZERO;
  long after = begin_field(output, directive, "", length);
  hive_output(output, text, length);
  repeat(output, ' ', after);
}

static void write_string(struct output *output, struct directive directive,
                         const char *text) {
  size_t limit = (long)directive.precision;
  if (!text)
    text = limit < strlen("(null)") ? "" : "(null)";
  write_text(output, directive, text,
             directive.precision < 0 ? strlen(text) : strnlen(text, limit));
}

/* Writes whole characters, in at most `limit` bytes. */
static bool encode(struct output *output, const wchar_t *text, size_t limit) {
  for (; limit && *text; text++) {
    char bytes[MB_LEN_MAX];
    size_t length = wcrtomb(bytes, *text, &(mbstate_t){0});
    if (length > limit || length == SIZE_MAX)
      return length != SIZE_MAX;
    hive_output(output, bytes, length);
    limit -= length;
  }
  return true;
}

static bool write_wide_string(struct output *output, struct directive directive,
                              const wchar_t *text) {
  struct output measure = {0};
  if (!encode(&measure, text, (long)directive.precision))
    return false;
  directive.flags &= ~FORMAT_ZERO;
  long after = begin_field(output, directive, "", measure.length);
  encode(output, text, measure.length);
  repeat(output, ' ', after);
  return true;
}

static char *write_sign(char *text, unsigned flags, bool negative) {
  if (negative)
    *text++ = '-';
  else if (flags & (FORMAT_PLUS | FORMAT_SPACE))
    *text++ = flags & FORMAT_PLUS ? '+' : ' ';
  return text;
}

static const char *digits_for(char conversion) {
  return conversion < 'a' ? "0123456789ABCDEF" : "0123456789abcdef";
}

/* Writes backwards from `end`, and returns the start. Zero has no digits. */
static inline char *write_digits(char *end, unsigned long value, unsigned base,
                                 char conversion) {
  for (; value; value /= base)
    *--end = digits_for(conversion)[value % base];
  return end;
}

static void write_integer(struct output *output, struct directive directive,
                          unsigned long value) {
  char conversion = directive.conversion, prefix[4] = "", *mark = prefix;
  unsigned unused_bits = (sizeof value - directive.size) * CHAR_BIT;
  if (conversion == 'd' || conversion == 'i') {
    long number = (long)(value << unused_bits) >> unused_bits;
    value = number < 0 ? -(unsigned long)number : (unsigned long)number;
    mark = write_sign(mark, directive.flags, number < 0);
  } else if (conversion == 'p') {
    mark = write_sign(mark, directive.flags, false);
    directive.flags |= FORMAT_ALTERNATE;
    conversion = 'x';
  } else {
    value = value << unused_bits >> unused_bits;
  }

  char buffer[sizeof value * CHAR_BIT], *end = buffer + sizeof buffer, *digits;
  bool alternate = directive.flags & FORMAT_ALTERNATE;
  char letter = (char)(conversion | ('a' - 'A'));
  if (letter == 'x' || letter == 'b') {
    digits = letter == 'x' ? write_digits(end, value, 16, conversion)
                           : write_digits(end, value, 2, conversion);
    if (alternate && value)
      memcpy(mark, (char[]){'0', conversion}, 2);
  } else {
    digits = letter == 'o' ? write_digits(end, value, 8, conversion)
                           : write_digits(end, value, 10, conversion);
  }

  long length = end - digits;
  long zeros = (directive.precision < 0 ? 1 : directive.precision) - length;
  if (zeros <= 0)
    zeros = alternate && letter == 'o';
  if (directive.precision >= 0)
    directive.flags &= ~FORMAT_ZERO;
  long after = begin_field(output, directive, prefix, zeros + length);
  repeat(output, '0', zeros);
  hive_output(output, digits, length);
  repeat(output, ' ', after);
}

/* A finite real for %a: `count` hexadecimal digits after the first. */
struct hexadecimal {
  uint64_t digits;
  int count, exponent;
  bool negative;
};

/* glibc shows the bits as they are stored, and does not normalise them. */
static struct hexadecimal take_apart(const union argument *value,
                                     bool long_double) {
  uint64_t bits = value->integer;
  if (!long_double) {
    int stored = (int)(bits >> 52 & 0x7ff);
    uint64_t digits = (bits << 12 >> 12) | (uint64_t)(stored != 0) << 52;
    return (struct hexadecimal){
        digits, 13, digits ? (stored ? stored : 1) - 1023 : 0, bits >> 63};
  }
  uint16_t top;
  memcpy(&top, (const char *)value + sizeof bits, sizeof top);
  int stored = top & 0x7fff;
  return (struct hexadecimal){
      bits, 15, bits ? (stored ? stored : 1) - 16383 - 3 : 0, top >> 15};
}

static void round_to(struct hexadecimal *real, int count) {
  unsigned dropped = 4 * (real->count - count);
  uint64_t half = 1UL << (dropped - 1), rest = real->digits & (2 * half - 1);
  real->digits >>= dropped;
  real->count = count;
  int mode = fegetround();
  if (mode == FE_TONEAREST)
    real->digits += rest > half || (rest == half && real->digits & 1);
  else
    real->digits += rest && mode == (real->negative ? FE_DOWNWARD : FE_UPWARD);
  if (real->digits >> 4 * count > 15) {
    real->digits >>= 4;
    real->exponent += 4;
  }
}

static void write_hexadecimal(struct output *output, struct directive directive,
                              struct hexadecimal real) {
  if (directive.precision >= 0 && directive.precision < real.count)
    round_to(&real, directive.precision);
  for (; real.count && real.digits % 16 == 0; real.count--)
    real.digits /= 16;
  long zeros = directive.precision < 0 ? 0 : directive.precision - real.count;

  bool upper = directive.conversion == 'A';
  char prefix[4], body[20], *end = body, exponent[8];
  strcpy(write_sign(prefix, directive.flags, real.negative),
         upper ? "0X" : "0x");
  for (int i = real.count; i >= 0; i--) {
    *end++ = digits_for(directive.conversion)[real.digits >> 4 * i & 15];
    if (i == real.count && (i || zeros || directive.flags & FORMAT_ALTERNATE))
      *end++ = '.';
  }
  int tail = snprintf(exponent, sizeof exponent, upper ? "P%+d" : "p%+d",
                      real.exponent);

  long after =
      begin_field(output, directive, prefix, end - body + zeros + tail);
  hive_output(output, body, end - body);
  repeat(output, '0', zeros);
  hive_output(output, exponent, tail);
  repeat(output, ' ', after);
}

static char *write_flags(char *text, unsigned flags) {
  for (unsigned i = 0; FORMAT_FLAGS[i]; i++)
    if (flags >> i & 1)
      *text++ = FORMAT_FLAGS[i];
  return text;
}

static bool write_with_musl(struct output *output, const char *format, ...) {
  size_t room = room_left(output);
  va_list list;
  va_start(list, format);
  int length = __musl_vsnprintf(room ? output->text + output->length : NULL,
                                room ? room + 1 : 0, format, list);
  va_end(list);
  output->length += length < 0 ? 0 : length;
  return length >= 0;
}

/* Both libraries write decimal digits exactly. */
static bool write_real(struct output *output, struct directive directive,
                       const union argument *value) {
  long double real = directive.long_double ? value->long_real : value->real;
  if ((directive.conversion | ('a' - 'A')) == 'a' && isfinite(real)) {
    write_hexadecimal(output, directive,
                      take_apart(value, directive.long_double));
    return true;
  }
  char format[16] = "%";
  char *end = write_flags(format + 1, directive.flags & ~FORMAT_LOCAL_DIGITS);
  *stpcpy(end, "*.*L") = directive.conversion;
  return write_with_musl(output, format, directive.width, directive.precision,
                         real);
}

static void write_error(struct output *output, struct directive directive) {
  int error = errno;
  const char *text = strerror(error);
#if __GLIBC_PREREQ(2, 35)
  if (directive.flags & FORMAT_ALTERNATE)
    text = strerrorname_np(error);
#endif
  errno = error;
  directive.conversion = 'd';
  if (text)
    write_string(output, directive, text);
  else
    write_integer(output, directive, error);
}

/* glibc writes out a directive that it does not know. */
static bool write_unknown(struct output *output, struct directive directive) {
  if (directive.flags & FORMAT_PLUS)
    directive.flags &= ~FORMAT_SPACE;
  if (directive.flags & FORMAT_LEFT)
    directive.flags &= ~FORMAT_ZERO;
  char flags[sizeof FORMAT_FLAGS] = "";
  write_flags(flags, directive.flags);
  return write_with_musl(
      output, directive.precision < 0 ? "%%%s%.0d%c" : "%%%1$s%2$.0d.%4$d%3$c",
      flags, directive.width, directive.conversion, directive.precision);
}

bool hive_convert(struct output *output, struct directive directive,
                  const union argument *value) {
  bool wide = directive.size == sizeof(long) || directive.conversion < 'a';
  switch (directive.conversion) {
  case 'p':
    if (!value->pointer) {
      write_text(output, directive, "(nil)", strlen("(nil)"));
      return true;
    }
    __attribute__((fallthrough));
#if __GLIBC_PREREQ(2, 35)
  case 'b':
  case 'B':
#endif
  case 'd':
  case 'i':
  case 'o':
  case 'u':
  case 'x':
  case 'X':
    write_integer(output, directive, value->integer);
    return true;
  case 'a':
  case 'A':
  case 'e' ... 'g':
  case 'E' ... 'G':
    return write_real(output, directive, value);
  case 'c':
  case 'C': {
    char bytes[MB_LEN_MAX] = {(char)value->integer};
    size_t length =
        wide ? wcrtomb(bytes, (wchar_t)value->integer, &(mbstate_t){0}) : 1;
    if (length != SIZE_MAX)
      write_text(output, directive, bytes, length);
    return length != SIZE_MAX;
  }
  case 's':
  case 'S':
    if (wide && value->pointer)
      return write_wide_string(output, directive, value->pointer);
    write_string(output, directive, value->pointer);
    return true;
  case 'm':
    write_error(output, directive);
    return true;
  case 'n':
    /* The machine is little-endian. */
    memcpy(value->pointer, &output->length, directive.size);
    return true;
  case '%':
    hive_output(output, "%", 1);
    return true;
  default:
    return write_unknown(output, directive);
  }
}
