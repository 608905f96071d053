/* vsnprintf: reads a format and fetches its arguments. convert.c writes them.
 */
#include "runtime/libc/glibc/format.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

static bool is_digit(char character) { return character - (unsigned)'0' < 10; }

/* Returns -1 for a number that no int holds. */
static int read_number(const char **text) {
  long value = 0;
  for (; is_digit(**text); ++*text)
    value = value > INT_MAX ? value : value * 10 + (**text - '0');
  return value > INT_MAX ? -1 : (int)value;
}

/* Reads "N$", if that is next. */
static int read_position(const char **text) {
  const char *after = *text;
  int position = read_number(&after);
  if (position <= 0 || *after != '$')
    return NEXT_ARGUMENT;
  *text = after + 1;
  return position;
}

static int read_amount(const char **text, int *from) {
  if (**text != '*')
    return read_number(text);
  ++*text;
  *from = read_position(text);
  return 0;
}

static const char *read_length(const char *text, struct directive *directive) {
  bool doubled = *text && text[0] == text[1];
  switch (*text) {
  case 'h':
    directive->size = doubled ? sizeof(char) : sizeof(short);
    return text + 1 + doubled;
  case 'l':
    directive->size = sizeof(long);
    directive->long_double = doubled;
    return text + 1 + doubled;
  case 'L':
  case 'q':
    directive->long_double = true;
    __attribute__((fallthrough));
  case 'j':
  case 't':
  case 'z':
  case 'Z':
    directive->size = sizeof(long);
    return text + 1;
#if __GLIBC_PREREQ(2, 38)
  case 'w': {
    bool fast = text[1] == 'f';
    text += 1 + fast;
    int bits = read_number(&text);
    directive->size = fast && bits > CHAR_BIT ? sizeof(long) : bits / CHAR_BIT;
    return bits == 8 || bits == 16 || bits == 32 || bits == 64 ? text : "";
  }
#endif
  default:
    return text;
  }
}

const char *hive_parse_directive(const char *text,
                                 struct directive *directive) {
  *directive = (struct directive){.precision = -1, .size = sizeof(int)};
  int position = read_position(&text);
  static const char flags[] = FORMAT_FLAGS;
  for (const char *flag; *text && *text <= 'I' && (flag = strchr(flags, *text));
       text++)
    directive->flags |= 1U << (flag - flags);
  directive->width = read_amount(&text, &directive->width_from);
  bool has_precision = *text == '.';
  if (has_precision) {
    text++;
    directive->precision = read_amount(&text, &directive->precision_from);
  }
  if (directive->width < 0 || (has_precision && directive->precision < 0)) {
    errno = EOVERFLOW;
    return NULL;
  }
  text = read_length(text, directive);
  directive->conversion = *text;
  if (!*text) {
    errno = EINVAL;
    return NULL;
  }
  if (strchr("dsuxcpfgeioXnaAbBCEFGS", *text))
    directive->value_from = position;
  return text + 1;
}

/* Every integer and pointer takes one general register or stack slot. */
enum class { INTEGER, REAL, LONG_REAL };

static enum class class_of(const struct directive *directive) {
  char letter = (char)(directive->conversion | ('a' - 'A'));
  if (letter != 'a' && (letter < 'e' || letter > 'g'))
    return INTEGER;
  return directive->long_double ? LONG_REAL : REAL;
}

static union argument fetch(va_list *list, enum class class) {
  if (class == INTEGER)
    return (union argument){.integer = va_arg(*list, unsigned long)};
  if (class == REAL)
    return (union argument){.real = va_arg(*list, double)};
  return (union argument){.long_real = va_arg(*list, long double)};
}

/* The class of the argument at `position`, which the whole format tells. */
static enum class class_at(const char *format, int position) {
  struct directive directive;
  while ((format = strchr(format, '%')) &&
         (format = hive_parse_directive(format + 1, &directive)))
    if (directive.value_from == position)
      return class_of(&directive);
  return INTEGER;
}

struct arguments {
  const char *format;
  va_list first, next;
};

static union argument take(struct arguments *arguments, int from,
                           enum class class) {
  if (from == NEXT_ARGUMENT)
    return fetch(&arguments->next, class);
  va_list list;
  va_copy(list, arguments->first);
  for (int position = 1; position < from; position++)
    fetch(&list, class_at(arguments->format, position));
  union argument value = fetch(&list, class);
  va_end(list);
  return value;
}

static bool write_directive(struct output *output, struct directive directive,
                            struct arguments *arguments) {
  if (directive.width_from) {
    int width = (int)take(arguments, directive.width_from, INTEGER).integer;
    if (width == INT_MIN) {
      errno = EOVERFLOW;
      return false;
    }
    directive.flags |= width < 0 ? FORMAT_LEFT : 0;
    directive.width = width < 0 ? -width : width;
  }
  if (directive.precision_from) {
    int given = (int)take(arguments, directive.precision_from, INTEGER).integer;
    directive.precision = given < 0 ? -1 : given;
  }
  union argument value = {0};
  if (directive.value_from)
    value = take(arguments, directive.value_from, class_of(&directive));
  return hive_convert(output, directive, &value);
}

static bool write_format(struct output *output, struct arguments *arguments) {
  for (const char *text = arguments->format;;) {
    const char *percent = strchrnul(text, '%');
    hive_output(output, text, percent - text);
    if (output->length > INT_MAX) {
      errno = EOVERFLOW;
      return false;
    }
    if (!*percent)
      return true;
    struct directive directive;
    text = hive_parse_directive(percent + 1, &directive);
    if (!text || !write_directive(output, directive, arguments))
      return false;
  }
}

int vsnprintf(char *restrict text, size_t size, const char *restrict format,
              va_list list) {
  struct output output = {text, size ? size - 1 : 0, 0};
  struct arguments arguments = {.format = format};
  va_copy(arguments.first, list);
  va_copy(arguments.next, list);
  bool succeeded = write_format(&output, &arguments);
  va_end(arguments.first);
  va_end(arguments.next);
  if (size)
    text[output.length < output.room ? output.length : output.room] = '\0';
  return succeeded ? (int)output.length : -1;
}
