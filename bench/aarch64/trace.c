/* A QEMU plugin that counts every block a single-threaded program executes, and
 * records one window of consecutive instructions in each period of its trace.
 *
 *   -plugin trace.so,out=FILE[,period=N,window=N,seed=N]
 *
 * FILE gets these lines, with lengths in instructions:
 *
 *   window                      a window starts
 *   run ADDRESS LENGTH          its next stretch of straight-line code
 *   block ADDRESS LENGTH COUNT  at exit, how often a block ran
 */
#include "qemu_plugin_api.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define INSTRUCTION_SIZE 4

struct block {
  uint64_t address, length, count;
  struct block *next;
};

int qemu_plugin_version = QEMU_PLUGIN_VERSION;

static FILE *out;
static struct block *blocks;
static uint64_t period, window, seed;
/* Positions in the trace. */
static uint64_t executed, period_start, window_start = UINT64_MAX;

static _Noreturn void fail(const char *what, const char *why) {
  fprintf(stderr, "trace plugin: %s: %s\n", what, why);
  _Exit(EXIT_FAILURE);
}

/* A fixed place in each period could beat against a loop of the program. */
static void place_window(void) {
  seed = seed * 6364136223846793005U + 1442695040888963407U;
  window_start = period_start + (seed >> 24) % (period - window + 1);
  period_start += period;
}

/* Windows are cut at exact positions, not between blocks, so that long blocks
 * are sampled no more often than their share of the trace. */
static void record(const struct block *block) {
  uint64_t block_start = executed - block->length;
  while (window_start < executed) {
    uint64_t window_end = window_start + window;
    uint64_t from = window_start > block_start ? window_start : block_start;
    uint64_t to = window_end < executed ? window_end : executed;
    if (from == window_start)
      fputs("window\n", out);
    fprintf(out, "run %" PRIu64 " %" PRIu64 "\n",
            block->address + (from - block_start) * INSTRUCTION_SIZE,
            to - from);
    if (to < window_end)
      break;
    place_window();
  }
}

static void on_execute(unsigned vcpu, void *data) {
  struct block *block = data;
  if (vcpu != 0)
    fail("cannot count", "the program started a second thread");
  block->count++;
  executed += block->length;
  if (executed > window_start)
    record(block);
}

static void on_translate(qemu_plugin_id_t id, struct qemu_plugin_tb *tb) {
  struct block *block = malloc(sizeof *block);
  if (!block)
    fail("malloc", strerror(errno));
  *block = (struct block){.address = qemu_plugin_tb_vaddr(tb),
                          .length = qemu_plugin_tb_n_insns(tb),
                          .next = blocks};
  blocks = block;
  qemu_plugin_register_vcpu_tb_exec_cb(tb, on_execute, QEMU_PLUGIN_CB_NO_REGS,
                                       block);
}

static void on_finish(qemu_plugin_id_t id, void *data) {
  for (const struct block *block = blocks; block; block = block->next)
    fprintf(out, "block %" PRIu64 " %" PRIu64 " %" PRIu64 "\n", block->address,
            block->length, block->count);
  if (ferror(out) || fclose(out) != 0)
    fail("cannot write the trace", strerror(errno));
}

static uint64_t parse_number(const char *text) {
  char *end;
  errno = 0;
  uint64_t number = strtoull(text, &end, 10);
  if (errno || end == text || *end)
    fail(text, "not a number");
  return number;
}

/* The value in "name=value", or NULL if `option` has another name. */
static const char *value_of(const char *option, const char *name) {
  size_t length = strlen(name);
  if (strncmp(option, name, length) != 0 || option[length] != '=')
    return NULL;
  return option + length + 1;
}

int qemu_plugin_install(qemu_plugin_id_t id, const struct qemu_info_t *info,
                        int argc, char **argv) {
  const char *path = NULL;
  for (int i = 0; i < argc; i++) {
    if (value_of(argv[i], "out"))
      path = value_of(argv[i], "out");
    else if (value_of(argv[i], "period"))
      period = parse_number(value_of(argv[i], "period"));
    else if (value_of(argv[i], "window"))
      window = parse_number(value_of(argv[i], "window"));
    else if (value_of(argv[i], "seed"))
      seed = parse_number(value_of(argv[i], "seed"));
    else
      fail(argv[i], "unknown option");
  }
  if (!path)
    fail("out", "this option is required");
  if (window > period)
    fail("window", "longer than the period");
  out = fopen(path, "w");
  if (!out)
    fail(path, strerror(errno));

  if (window)
    place_window();
  qemu_plugin_register_vcpu_tb_trans_cb(id, on_translate);
  qemu_plugin_register_atexit_cb(id, on_finish, NULL);
  return 0;
}
