// musl's stateless functions and the builtins work on private memory.
// RUN: %build_plain && %run_test
// Keeping unused code has the scanner check it too.
// RUN: %build_domain -Wl,--no-gc-sections && %run_test
// RUN: %if aarch64 %{ %build_domain -fhive-masks=bfxil -Wl,--no-gc-sections && %run_test %}

#include "check.h"

#include <arpa/inet.h>
#include <complex.h>
#include <ctype.h>
#include <fenv.h>
#include <iconv.h>
#include <locale.h>
#include <math.h>
#include <regex.h>
#include <search.h>
#include <time.h>

static int by_value(const void *a, const void *b) {
  return *(const int *)a - *(const int *)b;
}

static void strings(void) {
  char list[] = "one,two";
  assert_text(strtok(list, ","), "one");
  assert_text(strtok(NULL, ","), "two");
  assert_text(strstr(PRIVATE("a haystack"), PRIVATE("st")), "stack");
  assert(strcasecmp(PRIVATE("MiXed"), "mixed") == 0 && toupper('q') == 'Q');
  assert_text(strerror(ENOENT), "No such file or directory");

  regex_t regex;
  regmatch_t match;
  assert(regcomp(&regex, PRIVATE("b+[0-9]"), REG_EXTENDED) == 0);
  assert(regexec(&regex, PRIVATE("abb7"), 1, &match, 0) == 0);
  assert(match.rm_so == 1 && match.rm_eo == 4);
  regfree(&regex);
}

static void conversion(void) {
  char text[64], *end;
  assert(snprintf(text, sizeof text, "%s %05d %.3f %Lg", PRIVATE("x"), 42, 0.1,
                  1e100L) == 20);
  assert_text(text, "x 00042 0.100 1e+100");
  int number;
  double real;
  assert(sscanf(PRIVATE("17 2.5 end"), "%d %lf %s", &number, &real, text) == 3);
  assert(number == 17 && real == 2.5);
  assert_text(text, "end");
  assert(strtod(PRIVATE("1.25e2z"), &end) == 125 && *end == 'z');
  errno = 0;
  strtol(PRIVATE("99999999999999999999"), NULL, 10);
  assert(errno == ERANGE);

  struct in_addr address;
  assert(inet_pton(AF_INET, PRIVATE("127.0.0.1"), &address) == 1);
  assert(ntohl(address.s_addr) == INADDR_LOOPBACK);

  char latin[] = "a\xe9z", *in = latin, *out = strcpy(text, "....");
  size_t in_left = 3, out_left = 3;
  iconv_t converter = iconv_open(PRIVATE("UTF-8"), PRIVATE("ISO-8859-1"));
  assert(iconv(converter, &in, &in_left, &out, &out_left) == (size_t)-1);
  assert(errno == E2BIG && in == latin + 2 && in_left == 1 && out == text + 3);
  assert_text(text, "a\xc3\xa9.");

  // The encoding follows the process's locale.
  wchar_t wide;
  assert(mbtowc(&wide, PRIVATE("\xc3\xa9"), 2) != 2);
  assert(setlocale(LC_CTYPE, PRIVATE("C.UTF-8")));
  assert(mbtowc(&wide, PRIVATE("\xc3\xa9"), 2) == 2 && wide == 0xe9);
}

static void sorting(void) {
  int values[] = {5, 3, 9, 1}, key = 5;
  qsort(values, 4, sizeof *values, by_value);
  assert(bsearch(&key, values, 4, sizeof *values, by_value) == values + 2);
  // A pointer to a libc function leads to the domain's copy too.
  char words[][4] = {"pie", "ant", "fox"};
  qsort(words, 3, sizeof *words, (int (*)(const void *, const void *))strcmp);
  assert_text(words[0], "ant");

  struct hsearch_data table = {0};
  ENTRY *found;
  assert(hcreate_r(4, &table));
  assert(hsearch_r((ENTRY){words[1], &key}, ENTER, &found, &table));
  assert(hsearch_r((ENTRY){"fox"}, FIND, &found, &table));
  assert(found->data == &key);
}

static void arithmetic(void) {
  int exponent;
  assert(frexp(48, &exponent) == 0.75 && exponent == 6);
  assert(fabs(sin(M_PI / 6) - 0.5) < 1e-15 && pow(2, 10) == 1024);
  assert(sqrtl(6.25L) == 2.5L && cabs(3 + 4 * I) == 5);
  assert(fesetround(FE_UPWARD) == 0 && rint(0.25) == 1);
  assert(fesetenv(FE_DFL_ENV) == 0 && rint(0.25) == 0);

  volatile __int128 big = (__int128)3 << 100;
  volatile long double third = 1.0L / 3;
  volatile double complex unit = I;
  assert(big / (big >> 3) == 8 && big % 7 == 6 && (double)big == 0x3p100);
  assert((long)(third * 300 + 0.5L) == 100 && unit / unit == 1);
}

static void calendar(void) {
  char text[64];
  time_t moment = 86400 * 365;
  struct tm parts;
  assert(strftime(text, sizeof text, "%F %a %Z", gmtime_r(&moment, &parts)));
  assert(!strcmp(text, "1971-01-01 Fri UTC") ||
         !strcmp(text, "1971-01-01 Fri GMT"));
  assert(timegm(&parts) == moment);

  assert(setenv(PRIVATE("TZ"), PRIVATE("EAST-2"), 1) == 0);
  tzset();
  assert(localtime_r(&moment, &parts) == &parts);
  assert(strftime(text, sizeof text, "%H %Z", &parts));
  assert_text(text, "02 EAST");
  assert(mktime(&parts) == moment);
}

void test(const char *argument) {
  strings();
  conversion();
  sorting();
  arithmetic();
  calendar();
}
