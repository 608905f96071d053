/* A QEMU plugin that counts the instructions and system calls of each of a
 * program's threads. The totals are in a shared file, where a client, or the
 * program itself, can read them around the work that it wants to measure.
 *
 *   -plugin count.so,out=FILE
 */
#include "counts.h"
#include "qemu_plugin_api.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int qemu_plugin_version = QEMU_PLUGIN_VERSION;

static struct counts *counts;

static struct counts *counts_of(unsigned vcpu) {
  if (vcpu >= MAX_THREADS) {
    fputs("count plugin: the program has too many threads\n", stderr);
    _Exit(EXIT_FAILURE);
  }
  return &counts[vcpu];
}

static void on_execute(unsigned vcpu, void *length) {
  counts_of(vcpu)->instructions += (uintptr_t)length;
}

static void on_translate(qemu_plugin_id_t id, struct qemu_plugin_tb *tb) {
  qemu_plugin_register_vcpu_tb_exec_cb(tb, on_execute, QEMU_PLUGIN_CB_NO_REGS,
                                       (void *)qemu_plugin_tb_n_insns(tb));
}

static void on_system_call(qemu_plugin_id_t id, unsigned vcpu, int64_t number,
                           uint64_t a1, uint64_t a2, uint64_t a3, uint64_t a4,
                           uint64_t a5, uint64_t a6, uint64_t a7, uint64_t a8) {
  counts_of(vcpu)->system_calls++;
}

int qemu_plugin_install(qemu_plugin_id_t id, const struct qemu_info_t *info,
                        int argc, char **argv) {
  static const char option[] = "out=";
  if (argc != 1 || strncmp(argv[0], option, strlen(option)) != 0) {
    fputs("count plugin: the one option is out=FILE\n", stderr);
    return -1;
  }
  if (!(counts = map_counts(argv[0] + strlen(option)))) {
    perror(argv[0]);
    return -1;
  }
  qemu_plugin_register_vcpu_tb_trans_cb(id, on_translate);
  qemu_plugin_register_vcpu_syscall_cb(id, on_system_call);
  return 0;
}
