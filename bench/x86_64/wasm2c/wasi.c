/* Runs the module that build.sh makes, with as much of WASI as speedtest1 needs
 * for a database in memory. It trusts the module's addresses. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* From wasm2c's output and its runtime, which only the benchmark has. */
void wasm_rt_init(void);
void Z_speedtest1_init_module(void);
void Z_speedtest1_instantiate(void *instance, void *wasi);
char **Z_speedtest1Z_memory(void *instance);
void Z_speedtest1Z__start(void *instance);

#define WASI(name) Z_wasi_snapshot_preview1Z_##name

enum { BAD_DESCRIPTOR = 8 };

static uint64_t instance[512];
static char **arguments;

static void *at(uint32_t address) {
  return *Z_speedtest1Z_memory(instance) + address;
}

static uint32_t *word(uint32_t address) { return at(address); }

uint32_t WASI(args_sizes_get)(void *wasi, uint32_t count, uint32_t size) {
  *word(count) = *word(size) = 0;
  for (char **each = arguments; *each; each++) {
    *word(count) += 1;
    *word(size) += strlen(*each) + 1;
  }
  return 0;
}

uint32_t WASI(args_get)(void *wasi, uint32_t pointers, uint32_t text) {
  for (size_t i = 0; arguments[i]; i++) {
    size_t size = strlen(arguments[i]) + 1;
    word(pointers)[i] = text;
    memcpy(at(text), arguments[i], size);
    text += size;
  }
  return 0;
}

uint32_t WASI(environ_sizes_get)(void *wasi, uint32_t count, uint32_t size) {
  return *word(count) = *word(size) = 0;
}

uint32_t WASI(clock_time_get)(void *wasi, uint32_t clock, uint64_t precision,
                              uint32_t result) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  *(uint64_t *)at(result) = now.tv_sec * 1000000000ULL + now.tv_nsec;
  return 0;
}

uint32_t WASI(fd_write)(void *wasi, uint32_t descriptor, uint32_t vectors,
                        uint32_t count, uint32_t written) {
  *word(written) = 0;
  for (const uint32_t *vector = word(vectors); count--; vector += 2)
    *word(written) +=
        fwrite(at(vector[0]), 1, vector[1], descriptor == 1 ? stdout : stderr);
  return 0;
}

void WASI(proc_exit)(void *wasi, uint32_t status) { exit((int)status); }

#define REFUSE(name)                                                           \
  uint32_t WASI(name)(void) { return BAD_DESCRIPTOR; }

REFUSE(environ_get)
REFUSE(fd_close)
REFUSE(fd_fdstat_get)
REFUSE(fd_fdstat_set_flags)
REFUSE(fd_filestat_get)
REFUSE(fd_filestat_set_size)
REFUSE(fd_prestat_dir_name)
REFUSE(fd_prestat_get)
REFUSE(fd_read)
REFUSE(fd_seek)
REFUSE(fd_sync)
REFUSE(path_create_directory)
REFUSE(path_filestat_get)
REFUSE(path_filestat_set_times)
REFUSE(path_open)
REFUSE(path_readlink)
REFUSE(path_remove_directory)
REFUSE(path_unlink_file)
REFUSE(poll_oneoff)

int main(int argc, char **argv) {
  arguments = argv;
  wasm_rt_init();
  Z_speedtest1_init_module();
  Z_speedtest1_instantiate(instance, NULL);
  Z_speedtest1Z__start(instance);
}
