// A domain starts programs with private arguments and environments.
// RUN: %build_plain && %run_test | FileCheck %s --check-prefixes=FORK,CHECK
// RUN: %build_domain %if cca %{-DIN_REALM%} && %run_test \
// RUN:   | FileCheck %s %if !cca %{--check-prefixes=FORK,CHECK%}

#include "check.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

static void await(pid_t child, int expected) {
  int status;
  assert(waitpid(child, &status, 0) == child);
  assert(WIFEXITED(status) && WEXITSTATUS(status) == expected);
}

void test(const char *argument) {
  char shell[] = "/bin/sh", script[] = "echo $0 $WORD; exit 3";
  char *argv[] = {shell, "-c", script, PRIVATE("execve"), NULL};
  char *environment[] = {PRIVATE("WORD=private"), NULL};

  pid_t child;
#ifndef IN_REALM // No fork copies one.
  child = fork();
  if (child == 0)
    _exit(execve(shell, argv, environment));
  await(child, 3);
  // FORK: execve private

  child = fork();
  if (child == 0)
    _exit(execle(shell, shell, "-c", script, PRIVATE("execle"), NULL,
                 environment));
  await(child, 3);
  // FORK-NEXT: execle private
#endif
  assert(execlp(PRIVATE("./missing"), shell, NULL) == -1 && errno == ENOENT);

  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  assert(posix_spawn_file_actions_init(&actions) == 0);
  assert(posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO,
                                          PRIVATE("output"), O_CREAT | O_WRONLY,
                                          0600) == 0);
  assert(posix_spawnattr_init(&attributes) == 0);
  assert(posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP) == 0);
  argv[3] = PRIVATE("spawn");
  assert(!posix_spawn(&child, shell, &actions, &attributes, argv, environment));
  await(child, 3);
  assert(posix_spawn_file_actions_destroy(&actions) == 0);
  assert(system(PRIVATE("cat output")) == 0);
  // CHECK: spawn private
}
