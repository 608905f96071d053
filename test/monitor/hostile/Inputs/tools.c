#define _GNU_SOURCE
#include "tools.h"

#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { DEVICE_DESCRIPTOR = 1000 };

long ask_module(enum hostile_command command, struct hostile_request request) {
  static int module;
  if (!module)
    module = open("/dev/hostile", O_RDWR | O_CLOEXEC);
  EXPECT(ioctl(module, command, &request) == 0);
  return (long)request.x[0];
}

struct victim launch(const char *monitor) {
  int pipes[3][2];
  char options[80];
  snprintf(options, sizeof options,
           "HIVE_OPTIONS=monitor=%s:external_symbolizer_path=", monitor);
  for (int i = 0; i < 3; i++)
    EXPECT(pipe2(pipes[i], O_CLOEXEC) == 0);
  pid_t pid = fork();
  EXPECT(pid >= 0);
  if (!pid) {
    for (int i = 0; i < 3; i++)
      dup2(pipes[i][i != 0], i);
    execle("./victim", "victim", NULL, (char *[]){options, NULL});
    _exit(127);
  }
  for (int i = 0; i < 3; i++)
    close(pipes[i][i != 0]);
  return (struct victim){pid, pipes[0][1], pipes[1][0], pipes[2][0], {0}};
}

struct victim start(const char *monitor) {
  struct victim victim = launch(monitor);
  if (read(victim.answers, &victim.layout, sizeof victim.layout) <= 0)
    finish(&victim, "the victim starts");
  return victim;
}

void send_order(const struct victim *victim, enum order order) {
  EXPECT(write(victim->orders, &(char){order}, 1) == 1);
}

bool is_well(const struct victim *victim) {
  bool answer;
  return read(victim->answers, &answer, 1) == 1 && answer;
}

bool obeys(const struct victim *victim, enum order order) {
  send_order(victim, order);
  return is_well(victim);
}

void poke(const struct victim *victim, uintptr_t address, uint32_t value) {
  char path[32];
  snprintf(path, sizeof path, "/proc/%d/mem", victim->pid);
  int memory = open(path, O_WRONLY);
  EXPECT(pwrite(memory, &value, sizeof value, address) == sizeof value);
  close(memory);
}

int finish(const struct victim *victim, const char *report) {
  char errors[4096] = "";
  int status;
  close(victim->orders);
  EXPECT(waitpid(victim->pid, &status, 0) == victim->pid);
  EXPECT(read(victim->errors, errors, sizeof errors - 1) >= 0);
  close(victim->answers);
  close(victim->errors);
  if (!strstr(errors, report)) {
    fprintf(stderr, "expected '%s', but got status %#x and:\n%s", report,
            status, errors);
    exit(1);
  }
  return status;
}

uint64_t find_realm(const struct victim *victim,
                    const struct hostile_pages *closed,
                    struct hostile_pages *live) {
  struct hostile_pages unused = {0};
  int process = syscall(SYS_pidfd_open, victim->pid, 0);
  int device = syscall(SYS_pidfd_getfd, process, DEVICE_DESCRIPTOR, 0);
  long realm = KERNEL(HOSTILE_FIND_REALM, &unused, device);
  EXPECT(realm > 0 && MONITOR(DMI_SD_QUERY, realm) == 0);
  close(device);
  close(process);

  live->count = 0;
  for (size_t i = 0; i < closed->count; i++) {
    bool is_live = true;
    for (size_t j = 0; j < unused.count; j++)
      is_live &= unused.at[j] != closed->at[i];
    if (is_live)
      live->at[live->count++] = closed->at[i];
  }
  return realm;
}

long pages_held(void) {
  char text[32] = "";
  int file = open("/sys/module/hive/parameters/pages", O_RDONLY);
  EXPECT(read(file, text, sizeof text - 1) > 0);
  close(file);
  return strtol(text, NULL, 10);
}

/* Linux may finish with a process's memory after its parent has been told. */
void await_no_pages(void) {
  for (int tries = 0; pages_held(); tries++) {
    EXPECT(tries < 3000);
    usleep(10000);
  }
}

struct runner {
  int core;
  void (*body)(void);
};

static void *run(void *argument) {
  const struct runner *runner = argument;
  cpu_set_t cores;
  CPU_ZERO(&cores);
  CPU_SET(runner->core, &cores);
  EXPECT(sched_setaffinity(0, sizeof cores, &cores) == 0);
  runner->body();
  return NULL;
}

void race(void (*first)(void), void (*second)(void)) {
  struct runner runners[] = {{0, first}, {1, second}};
  pthread_t threads[2];
  for (int i = 0; i < 2; i++)
    EXPECT(pthread_create(&threads[i], NULL, run, &runners[i]) == 0);
  for (int i = 0; i < 2; i++)
    pthread_join(threads[i], NULL);
}
