#include "options.h"

#include "../core/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#define SEPARATORS ":, \t\r\n"

struct hive_options __hive_options = {
    .exitcode = 1, .symbolize = true, .log_path = "stderr"};

/* Options take effect together, so a bad one is reported under the defaults. */
static struct hive_options wanted;

static bool parse_bool(const char *value, bool *result) {
  *result =
      !strcmp(value, "1") || !strcmp(value, "true") || !strcmp(value, "yes");
  return *result || !strcmp(value, "0") || !strcmp(value, "false") ||
         !strcmp(value, "no");
}

static bool set_exitcode(const char *value) {
  size_t digits = strspn(value, "0123456789");
  if (value[digits] || digits > 3)
    return false;
  wanted.exitcode = (int)strtol(value, NULL, 10);
  return wanted.exitcode >= 1 && wanted.exitcode <= 255;
}

static bool set_abort_on_error(const char *value) {
  return parse_bool(value, &wanted.abort_on_error);
}

static bool set_log_path(const char *value) {
  (void)snprintf(wanted.log_path, sizeof wanted.log_path, "%s", value);
  return *value;
}

static bool set_symbolize(const char *value) {
  return parse_bool(value, &wanted.symbolize);
}

static bool set_symbolizer(const char *value) {
  wanted.find_symbolizer = false;
  (void)snprintf(wanted.external_symbolizer_path,
                 sizeof wanted.external_symbolizer_path, "%s", value);
  return !*value || access(value, X_OK) == 0;
}

static bool set_monitor(const char *value) {
  (void)snprintf(wanted.monitor, sizeof wanted.monitor, "%s", value);
  return !strcmp(value, "cca") || !strcmp(value, "mte") ||
         !strcmp(value, "pku");
}

static bool set_kernel_gap(const char *value) {
  static const char *const names[] = {"auto", "warn", "stop", "ignore"};
  for (enum hive_gap each = HIVE_GAP_AUTO; each <= HIVE_GAP_IGNORE; each++)
    if (!strcmp(value, names[each])) {
      wanted.kernel_gap = each;
      return true;
    }
  return false;
}

static bool set_help(const char *value) {
  return parse_bool(value, &wanted.help);
}

static const struct option {
  const char *name;
  bool (*set)(const char *value);
  const char *expects, *meaning;
} options[] = {
    {"exitcode", set_exitcode, "a number from 1 to 255",
     "The exit status after a report. Default: 1."},
    {"abort_on_error", set_abort_on_error, "0 or 1",
     "Die of SIGABRT instead, with no core file. Default: 0."},
    {"log_path", set_log_path, "stderr, stdout or a path",
     "Where the report goes. A path gets .PID appended. Default: stderr."},
    {"symbolize", set_symbolize, "0 or 1",
     "Name functions, variables and source lines. Default: 1."},
    {"external_symbolizer_path", set_symbolizer,
     "the path of an executable, or nothing",
     "The llvm-symbolizer that finds source lines. Default: search PATH."},
    {"monitor", set_monitor, "cca, mte or pku",
     "Refuse to start under any other. Default: none."},
    {"kernel_gap", set_kernel_gap, "auto, warn, stop or ignore",
     "If system calls can reach private memory. Default: auto, which warns on "
     "a terminal or in a log."},
    {"help", set_help, "0 or 1", "Print this list at start-up. Default: 0."},
};

#define OPTION_COUNT (sizeof options / sizeof *options)

__attribute__((format(printf, 1, 2))) static _Noreturn void
refuse(const char *format, ...) {
  char detail[512];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(detail, sizeof detail, format, arguments);
  va_end(arguments);
  hive_report_error("bad-option", detail);
}

static const struct option *find_option(const char *name, size_t length) {
  for (size_t i = 0; i < OPTION_COUNT; i++)
    if (strlen(options[i].name) == length &&
        memcmp(options[i].name, name, length) == 0)
      return &options[i];
  refuse("HIVE_OPTIONS has no option '%.*s'; HIVE_OPTIONS=help=1 lists them",
         (int)length, name);
}

/* Applies the NAME=VALUE at `text`, and returns what follows it. */
static const char *parse_option(const char *text) {
  size_t length = strcspn(text, "=" SEPARATORS);
  const struct option *option = find_option(text, length);
  text += length;
  if (*text != '=')
    refuse("in HIVE_OPTIONS, %s needs '=' and %s", option->name,
           option->expects);
  text++;

  bool is_quoted = *text == '"' || *text == '\'';
  const char *end =
      is_quoted ? strchr(text + 1, *text) : text + strcspn(text, SEPARATORS);
  if (!end)
    refuse("in HIVE_OPTIONS, the value of %s has no closing quote",
           option->name);
  text += is_quoted;
  length = (size_t)(end - text);

  char value[PATH_MAX];
  if (length >= sizeof value)
    refuse("in HIVE_OPTIONS, the value of %s is too long", option->name);
  memcpy(value, text, length);
  value[length] = '\0';
  if (!option->set(value))
    refuse("in HIVE_OPTIONS, %s must be %s, not '%.256s'", option->name,
           option->expects, value);
  return end + is_quoted;
}

static void print_help(void) {
  dprintf(STDERR_FILENO, "HIVE_OPTIONS holds NAME=VALUE pairs, separated by "
                         "':', ',' or spaces:\n");
  for (size_t i = 0; i < OPTION_COUNT; i++)
    dprintf(STDERR_FILENO, "  %s (%s)\n      %s\n", options[i].name,
            options[i].expects, options[i].meaning);
}

void hive_read_options(void) {
  /* Whoever starts a privileged program must not make it write a file or run
   * another, which rules out PATH as well. */
  if (getauxval(AT_SECURE))
    return;
  __hive_options.find_symbolizer = true;
  const char *text = getenv("HIVE_OPTIONS");
  if (!text)
    return;

  wanted = __hive_options;
  for (text += strspn(text, SEPARATORS); *text;
       text += strspn(text, SEPARATORS))
    text = parse_option(text);
  __hive_options = wanted;
  if (wanted.help)
    print_help();
}
