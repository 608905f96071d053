// Runs one program in the guest. When this process
// ends, the kernel kills whatever is left in its PID namespace.

#define _GNU_SOURCE
#include "guest.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static int client;
static int listen_calls = -1;
static pid_t program; // zero once it has ended
static int status;

// An empty frame ends the request.
static struct request *read_request(void) {
  char *request;
  size_t size;
  FILE *stream = open_memstream(&request, &size);
  struct frame frame;
  while (MUST(read(client, &frame, sizeof frame)) > (long)HEADER_SIZE)
    fwrite(frame.payload, 1, frame.size, stream);
  MUST(fclose(stream));
  return (struct request *)request;
}

static char **take_strings(char **next, size_t count) {
  char **list = (char **)calloc(count + 1, sizeof *list);
  for (size_t i = 0; i < count; i++, *next += strlen(*next) + 1)
    list[i] = *next;
  return list;
}

static _Noreturn void execute(struct request *request) {
  char *next = request->strings;
  char *folder = *take_strings(&next, 1);
  char **arguments = take_strings(&next, request->arguments);
  environ = take_strings(&next, request->variables);

  program_invocation_short_name = "hive-vm";
  enter_host_files(request->flags & NO_MONITOR);
  // A limit that the guest refuses keeps its default.
  for (size_t i = 0; i < sizeof request->limits / sizeof *request->limits; i++)
    setrlimit(i,
              &(struct rlimit){request->limits[i][0], request->limits[i][1]});
  MUST(setsid());
  MUST(setgid(request->gid));
  MUST(setuid(request->uid));
  umask(request->umask);
  if (chdir(folder) < 0)
    err(CANNOT_RUN, "%s", folder);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  execvp(arguments[0], arguments);
  err(CANNOT_RUN, "%s", arguments[0]);
}

static void start(struct request *request) {
  int theirs[3];
  for (int stream = 0; stream < 3; stream++) {
    int ends[2];
    MUST(pipe2(ends, O_CLOEXEC));
    // Opening /dev/stdin checks the owner.
    MUST(fchown(ends[0], request->uid, request->gid));
    if (stream == STDIN_FILENO)
      add_stream(stream, -1, ends[1]);
    else
      add_stream(stream, ends[0], -1);
    theirs[stream] = ends[stream != STDIN_FILENO];
  }
  if (request->flags & PORTS)
    listen_calls = watch_listen_calls();
  program = MUST(fork());
  if (program == 0) {
    dup2(theirs[0], 0);
    dup2(theirs[1], 1);
    dup2(theirs[request->flags & MERGED ? 1 : 2], 2);
    execute(request);
  }
  for (int stream = 0; stream < 3; stream++)
    close(theirs[stream]);
}

static void take_frame(void) {
  struct frame frame;
  MUST(read(client, &frame, sizeof frame));
  switch (frame.kind) {
  case SIGNAL:
    // Once the program has ended, only its children hold up the run.
    kill(program ? program : -1, frame.payload[0]);
    break;
  case LISTENING:
    finish_listen_call(listen_calls, &frame);
    break;
  case CONNECT:
    connect_stream(&frame);
    break;
  default:
    take_stream_frame(&frame);
  }
}

// Orphans become our children too.
static void reap(int signals) {
  struct signalfd_siginfo signal;
  MUST(read(signals, &signal, sizeof signal));
  int result;
  for (pid_t child; (child = waitpid(-1, &result, WNOHANG)) > 0;)
    if (child == program) {
      program = 0;
      status = result;
    }
}

void serve_run(int own_client) {
  client = own_client;
  sigset_t blocked;
  sigemptyset(&blocked);
  sigaddset(&blocked, SIGCHLD);
  sigprocmask(SIG_BLOCK, &blocked, NULL);
  int signals = MUST(signalfd(-1, &blocked, SFD_CLOEXEC));
  start(read_request());
  // Each connection takes two.
  MUST(setrlimit(RLIMIT_NOFILE, &(struct rlimit){1 << 20, 1 << 20}));

  while (program || has_open_source()) {
    struct pollfd events[] = {
        {signals, POLLIN, 0}, {listen_calls, POLLIN, 0}, {client, POLLIN, 0}};
    poll_with_streams(events, sizeof events / sizeof *events);
    if (events[0].revents)
      reap(signals);
    if (events[1].revents)
      take_listen_call(listen_calls);
    if (events[2].revents)
      take_frame();
  }
  send_frame(STATUS, 0, &status, sizeof status);
  _exit(0);
}
