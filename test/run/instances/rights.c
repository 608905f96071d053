// An owner decides which threads may enter, and the monitor holds them to it.
//
// RUN: %hive_cc -O2 -pthread -DHIVE_DISABLE %s -o %t.plain
// RUN: %hive_cc -O2 -pthread %if cca %{-DIN_REALM%} %s -o %t
// RUN: %run %t rules
//
// These go round hive_select, by selecting early or by writing its variable.
// RUN: %stopped %t stranger | FileCheck %s
// RUN: %stopped %t revoked | FileCheck %s
// RUN: %stopped %t locked | FileCheck %s
// RUN: %stopped %t transferred | FileCheck %s
// RUN: %if !cca %{ %stopped %t child | FileCheck %s %}
// qemu-aarch64 wipes no page on a fork, so it needs libc's handlers to run.
// RUN: %if pku %{ %stopped %t bare-child | FileCheck %s %}
// CHECK: ERROR: Hive: instance-denied

#define _GNU_SOURCE
#include "../Inputs/secret.h"
#include "Inputs/clients.h"

#include <pthread.h>
#include <semaphore.h>
#include <sys/wait.h>
#include <unistd.h>

PRI_VAR(client) static char secret[SECRET_SIZE];

PRI_ENTRY(client) void keep(void) { write_secret(secret); }
PRI_ENTRY(client) int knows(void) { return secret[0] == 'A'; }
PRI_ENTRY(client) void tell(void) { steal(secret); }

static hive_instance vault;

// A second thread, which runs one step at a time.
static hive_thread_id helper;
static sem_t start, done;
static void (*step)(void);

static void *serve(void *unused) {
  for (helper = hive_thread_self(); sem_post(&done), sem_wait(&start), step;)
    step();
  return NULL;
}

static pthread_t start_helper(void) {
  pthread_t thread;
  EXPECT(pthread_create(&thread, NULL, serve, NULL) == 0);
  sem_wait(&done);
  return thread;
}

static void in_helper(void (*function)(void)) {
  step = function;
  sem_post(&start);
  if (function)
    sem_wait(&done);
}

static void may_enter(void) {
  use(vault);
  EXPECT(knows());
}

static void may_not_manage(void) {
  FAILS(hive_own(vault), EPERM);
  FAILS(hive_grant(vault, hive_thread_self()), EPERM);
  FAILS(hive_revoke(vault, helper), EPERM);
  FAILS(hive_transfer_ownership(vault, hive_thread_self()), EPERM);
  FAILS(hive_lock_instance(vault), EPERM);
  FAILS(hive_unlock_instance(vault), EPERM);
}

static void is_shut_out(void) {
  FAILS(hive_select(vault), EPERM);
  FAILS(hive_destroy(vault), EPERM);
  FAILS(hive_set_quota(vault, 1), EPERM);
  may_not_manage();
}

static int in_child(pid_t (*fork)(void), void (*function)(void)) {
  fflush(stdout);
  pid_t child = fork();
  if (!child) {
    function();
    exit(0);
  }
  int status;
  EXPECT(waitpid(child, &status, 0) == child);
  return status != 0;
}

static void child_has_no_right(void) {
  FAILS(hive_select(vault), EPERM);
  may_not_manage();
  EXPECT(hive_destroy(vault) == 0);
  vault = fresh();
  keep();
  EXPECT(hive_own(vault) == 0);
  may_enter();
}

static void rules(pthread_t thread) {
  in_helper(is_shut_out);
  EXPECT(hive_grant(vault, helper) == 0 && hive_grant(vault, helper) == 0);
  in_helper(may_enter);
  in_helper(may_not_manage);

  EXPECT(hive_lock_instance(vault) == 0);
  FAILS(hive_select(vault), EPERM);
  in_helper(is_shut_out);
  EXPECT(hive_unlock_instance(vault) == 0);
  may_enter();
  in_helper(may_enter);
#ifndef IN_REALM // No fork copies one.
  EXPECT(in_child(fork, child_has_no_right) == 0);
#endif

  EXPECT(hive_revoke(vault, helper) == 0);
  in_helper(is_shut_out);
  FAILS(hive_revoke(vault, hive_thread_self()), EINVAL);

  // The next thread gets the same record and stack, and no right.
  hive_thread_id ended = helper;
  EXPECT(hive_grant(vault, helper) == 0);
  in_helper(NULL);
  pthread_join(thread, NULL);
  FAILS(hive_grant(vault, ended), ESRCH);
  FAILS(hive_transfer_ownership(vault, 0), ESRCH);
  thread = start_helper();
  EXPECT(helper != ended);
  in_helper(is_shut_out);

  EXPECT(hive_transfer_ownership(vault, helper) == 0);
  is_shut_out();
  in_helper(may_enter);

  // What an owner leaves behind stays shut, and can be destroyed.
  in_helper(NULL);
  pthread_join(thread, NULL);
  FAILS(hive_select(vault), EPERM);
  FAILS(hive_own(vault), EPERM);
  EXPECT(hive_destroy(vault) == 0);
}

static void force_entry(void) {
#ifndef HIVE_DISABLE
  extern _Thread_local hive_instance __hive_selected[];
  __hive_selected[1] = vault;
#endif
  tell();
}

int main(int argc, char **argv) {
  sem_init(&start, 0, 0);
  sem_init(&done, 0, 0);
  vault = fresh();
  keep();
  EXPECT(hive_own(vault) == 0 && hive_own(vault) == 0);
  pthread_t thread = start_helper();
  if (IS("rules"))
    rules(thread);
  if (IS("stranger"))
    in_helper(force_entry);
  if (IS("revoked") && hive_grant(vault, helper) == 0) {
    in_helper(may_enter);
    EXPECT(hive_revoke(vault, helper) == 0);
    in_helper(tell);
  }
  if ((IS("locked") && hive_lock_instance(vault) == 0) ||
      (IS("transferred") && hive_transfer_ownership(vault, helper) == 0))
    tell();
  return (IS("child") && in_child(fork, tell)) ||
         (IS("bare-child") && in_child(_Fork, tell));
}
