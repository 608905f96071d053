// Where C leaves a choice, or musl and glibc differ, a domain gets the results of
// the program's own libc.
// RUN: %build_plain && %run_test > %t.plain
// RUN: %build_domain && %run_test > %t.domain && diff %t.plain %t.domain
// RUN: FileCheck %s < %t.domain
// Without optimisation, glibc's headers use functions where they had tables.
// RUN: %if pku %{ %build_domain -O0 && %run_test | diff %t.plain - %}

#include "check.h"

#include <ctype.h>
#include <fenv.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <regex.h>
#include <signal.h>
#include <time.h>
#include <wchar.h>

#pragma clang diagnostic ignored "-Wformat"
#define EACH(name, array)                                                      \
  for (__auto_type name = &array[0]; name < *(&array + 1); name++)

#define SHOW(...)                                                              \
  do {                                                                         \
    char text[128] = "";                                                       \
    errno = ENOENT;                                                            \
    int length = snprintf(text, sizeof text, __VA_ARGS__);                     \
    printf("[%s] %d %d\n", length < 0 ? "" : text, length, errno);             \
  } while (0)

static void directive(const char *start) {
  static const long integers[] = {0, 7, -300, LONG_MIN};
  static const char *const integer_forms[] = {"d", "hhd", "hu", "ld",
                                              "o", "zx",  "X",  "p"};
  static const double reals[] = {0,         -1.5,     0x1.f8p3, 1234.5678e9,
                                 0x3p-1074, INFINITY, -NAN};
  char format[32];
  printf("%s\n", start);
  EACH(form, integer_forms) {
    sprintf(format, "%s%s", start, *form);
    EACH(value, integers)
    SHOW(format, *value);
  }
  for (const char *letter = "efgaA"; *letter; letter++)
    EACH(value, reals) {
      sprintf(format, "%s%c", start, *letter);
      SHOW(format, *value);
      sprintf(format, "%sL%c", start, *letter);
      SHOW(format, (long double)*value);
    }
  SHOW(strcat(strcpy(format, start), "s"), PRIVATE("private"));
  SHOW(strcat(strcpy(format, start), "s"), NULL);
  SHOW(strcat(strcpy(format, start), "ls"), L"wide");
  SHOW(strcat(strcpy(format, start), "c"), 'c');
  SHOW(strcat(strcpy(format, start), "m"), 0);
  SHOW(strcat(strcpy(format, start), "y"), 0);
  SHOW(strcat(strcpy(format, start), "%"), 0);
}

static void formats(void) {
  static const char *const starts[] = {"%",      "%#",      "%+12",
                                       "%-12.3", "%012",    "% .0",
                                       "%#.0",   "%#012.1", "%'-+30.20"};
  EACH(start, starts)
  directive(*start);
  SHOW("%*d|%-*d|%.*f|%.*s", -4, 1, 3, 2, -1, 0.5, 2, "abc");
  SHOW("%3$s %2$Lg %1$*4$.1f %3$s", 1.25, 2.5L, "x", 6);
  SHOW("%10$d %9$d%8$d%7$d%6$d%5$d%4$d%3$d%2$d%1$d", 1, 2, 3, 4, 5, 6, 7, 8, 9,
       10);
  SHOW("%Ld %qd %Zd", 1LL << 40, 1LL << 41, 1L << 42);
  SHOW("%#b %B", 5, 6);
  SHOW("%Lg %La %La", LDBL_MAX, LDBL_MIN, LDBL_TRUE_MIN);
  SHOW("%200d", 1);
  SHOW("%99999999999d", 1);
  SHOW("%lc", 0x20ac);
  SHOW("50%");
  short count = -1;
  SHOW("abc%hn", &count);
  printf("count %d\n", count);
  // CHECK: count 3
}

static void numbers(void) {
  static const char *const texts[] = {"",
                                      "x",
                                      " +12z",
                                      "-",
                                      "0x",
                                      "0xg",
                                      "0x1F",
                                      "017",
                                      "0b101",
                                      "-0",
                                      "-1",
                                      "1e",
                                      "1e400",
                                      "1e-400",
                                      ".5",
                                      ".",
                                      "0x1p-2",
                                      "infinx",
                                      "nan(x",
                                      "4e-320",
                                      "0.1",
                                      " -nan",
                                      "9223372036854775808",
                                      "-9223372036854775809",
                                      "18446744073709551616"};
  static const int bases[] = {0, 2, 10, 16, 36};
  char text[32], *end;
#define CONVERT(format, call)                                                  \
  do {                                                                         \
    errno = 0;                                                                 \
    __auto_type value = call;                                                  \
    printf(format " +%td %d\n", value, end - text, errno);                     \
  } while (0)
  EACH(source, texts) {
    puts(strcpy(text, *source));
    EACH(base, bases) {
      CONVERT("%ld", strtol(text, &end, *base));
      CONVERT("%ju", strtoumax(text, &end, *base));
    }
    CONVERT("%a", strtof(text, &end));
    CONVERT("%a", strtod(text, &end));
    CONVERT("%La", strtold(text, &end));
  }
  printf("%ld %d\n", wcstol((wchar_t[]){L" -0x1f"}, NULL, 0),
         atoi(PRIVATE("42")));
  // CHECK: {{^}}-31 42
}

static void scanning(void) {
  long long a = 0, b = 0;
  long double real = 0;
  char set[8] = "", *word = NULL;
  assert(sscanf(PRIVATE("1.5 %]Lq 12345678901 rest"), "%Lf %%%[]qL] %lld %ms",
                &real, set, &a, &word) == 4);
  printf("%Lg %s %lld %s\n", real, set, a, word);
#ifdef __GLIBC__
  assert(sscanf(PRIVATE("-5000000000 6000000000"), "%Ld %'qu", &a, &b) == 2);
#endif
  errno = 0;
  assert(sscanf(PRIVATE("x"), "%lld", &a) == 0);
  printf("%lld %lld %d\n", a, b, errno);
}

static void characters(void) {
  for (int c = -128; c < 256; c++)
    printf("%d %d %d%d%d%d%d%d%d%d\n", tolower(c), toupper(c), !isalpha(c),
           !isdigit(c), !isspace(c), !ispunct(c), !isprint(c), !iscntrl(c),
           !isxdigit(c), !isblank(c));
}

static int by_tens(const void *a, const void *b) {
  printf("%d?%d ", *(const char *)a, *(const char *)b);
  return *(const char *)a / 10 - *(const char *)b / 10;
}

// Even the comparisons are the same, and so is the order of equal elements.
static void sorting(void) {
  static const size_t sizes[] = {1, 4, 8, 100};
  unsigned seed = 1;
  EACH(size, sizes) {
    char elements[40 * 100] = "";
    for (int i = 0; i < 40; i++)
      elements[i * *size] = rand_r(&seed) % 50;
    qsort(elements, 40, *size, by_tens);
    for (int i = 0; i < 40; i++)
      printf("%d ", elements[i * *size]);
    puts("");
  }
}

static void messages(void) {
  char text[64] = "";
  for (int error = -1; error < 140; error++)
    puts(strerror(error));
  puts(strsignal(SIGSEGV));
#ifdef __GLIBC__
  puts(strerror_r(EIO, text, sizeof text));
  puts(strerror_r(1000, text, sizeof text));
  printf("[%s]\n", basename(PRIVATE("a/b/")));
#endif
  regex_t regex;
  regerror(regcomp(&regex, PRIVATE("(a"), REG_EXTENDED), NULL, text,
           sizeof text);
  puts(text);
  regmatch_t parts[3];
  assert(regcomp(&regex, PRIVATE("(a+)(b)"), REG_EXTENDED) == 0);
  assert(regexec(&regex, PRIVATE("xaab"), 3, parts, 0) == 0);
  printf("%zu %d %d\n", regex.re_nsub, (int)parts[2].rm_so,
         (int)parts[2].rm_eo);
  // CHECK: {{^}}2 3 4

  sigset_t set;
  assert(sigemptyset(&set) == 0 && sigaddset(&set, SIGRTMIN) == 0);
  assert(sigismember(&set, SIGRTMIN) && !sigismember(&set, SIGRTMAX));

  struct tm parsed = {0};
  char date[] = "2001-02-03 04 rest";
  assert(strptime(date, PRIVATE("%Y-%m-%d %H"), &parsed) == date + 13);
  time_t moment = timegm(&parsed);
  printf("%zu ", strftime(text, sizeof text, "%c %Z %k %P", gmtime(&moment)));
  fputs(asctime_r(&parsed, text), stdout);
}

// The libraries may round differently, so the last digits are left out.
static void maths(void) {
  static const double values[] = {0,   -0.0,  0.5,      1,         -1, 2.5,
                                  -20, 20000, -20000.5, -INFINITY, NAN};
#define TRY(call)                                                              \
  do {                                                                         \
    errno = 0;                                                                 \
    long double value = call;                                                  \
    int error = errno;                                                         \
    printf(#call " %.*Lg %d\n",                                                \
           sizeof(call) > 8   ? 16                                             \
           : sizeof(call) > 4 ? 12                                             \
                              : 4,                                             \
           isnan(value) ? NAN : value, error);                                 \
  } while (0)
#define FORMS(name, ...)                                                       \
  TRY(name(__VA_ARGS__));                                                      \
  TRY(name##f(__VA_ARGS__));                                                   \
  TRY(name##l(__VA_ARGS__))
  EACH(x, values) {
    printf("x = %g\n", *x);
    FORMS(acos, *x);
    FORMS(acosh, *x);
    FORMS(atanh, *x);
    FORMS(cbrt, *x);
    FORMS(cos, *x);
    FORMS(cosh, *x);
    FORMS(erfc, *x);
    FORMS(exp, *x);
    FORMS(expm1, *x);
    FORMS(floor, *x);
    FORMS(ilogb, *x);
    FORMS(log, *x);
    FORMS(log1p, *x);
    FORMS(sqrt, *x);
    FORMS(tan, *x);
    FORMS(tgamma, *x);
    FORMS(lgamma, *x);
    FORMS(ldexp, *x, 20000);
    FORMS(atan2, *x, -2);
    FORMS(fmod, 7, *x);
    FORMS(hypot, 3, *x);
    FORMS(pow, *x, -0.5);
    FORMS(pow, 10, *x);
  }
  lgamma(-0.5);
  printf("signgam %d\n", signgam);
  // CHECK: signgam -1
}

static void environment(void) {
  volatile double one = 1, zero = 0;
  volatile long double three = 3;
  fenv_t saved;
  fexcept_t flags;
  feclearexcept(FE_ALL_EXCEPT);
  zero = one / zero;
  assert(feholdexcept(&saved) == 0 && !fetestexcept(FE_ALL_EXCEPT));
  assert(fesetround(FE_DOWNWARD) == 0 && fegetround() == FE_DOWNWARD);
  volatile double low = one / 10;
  volatile long double long_low = one / three;
  fegetexceptflag(&flags, FE_ALL_EXCEPT);
  assert(feupdateenv(&saved) == 0 && fegetround() == FE_TONEAREST);
  assert(fetestexcept(FE_ALL_EXCEPT) == (FE_DIVBYZERO | FE_INEXACT));
  fesetexceptflag(&flags, FE_ALL_EXCEPT);
  assert(fetestexcept(FE_ALL_EXCEPT) == FE_INEXACT);
  printf("%a %La\n", low, long_low);
  // CHECK: 0x1.9999999999999p-4
}

void test(const char *argument) {
  formats();
  numbers();
  scanning();
  characters();
  sorting();
  messages();
  maths();
  environment();
}
