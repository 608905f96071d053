// Runs one program in the guest, and carries its streams. When this process
// ends, the kernel kills whatever is left in its PID namespace.

#define _GNU_SOURCE
#include "guest.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static int slot, client;
static pid_t program; // zero once it has ended
static int status;

// Our ends of the program's pipes, or -1.
static int pipes[3];
// Whether the client has yet to use up a stream's last DATA.
static bool awaited[3];
// What is left of the client's last DATA.
static uint8_t input[sizeof(struct frame)];
static size_t input_size;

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

// Each run mounts the host's files afresh, so it cannot see what an earlier run
// cached, even if that one still has a program open which has been replaced.
static void enter_host_files(void) {
  char tag[16];
  snprintf(tag, sizeof tag, "root%d", slot);
  MUST(mount(tag, "/host", "9p", 0, "trans=virtio,msize=512000,cache=mmap"));
  MUST(chdir("/host"));
  MUST(mount("/libraries", "usr/lib", NULL, MS_BIND, NULL));
  MUST(mount("/dev", "dev", NULL, MS_BIND | MS_REC, NULL));
  MUST(mount("/sys", "sys", NULL, MS_BIND, NULL));
  MUST(mount("proc", "proc", "proc", 0, NULL));
  MUST(chroot("."));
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

  program_invocation_short_name = "vm";
  enter_host_files();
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
    pipes[stream] = ends[stream == STDIN_FILENO];
    theirs[stream] = ends[stream != STDIN_FILENO];
    MUST(fcntl(pipes[stream], F_SETFL, O_NONBLOCK));
  }
  program = MUST(fork());
  if (program == 0) {
    dup2(theirs[0], 0);
    dup2(theirs[1], 1);
    dup2(theirs[request->merged ? 1 : 2], 2);
    execute(request);
  }
  for (int stream = 0; stream < 3; stream++)
    close(theirs[stream]);
}

static void close_stream(int stream) {
  close(pipes[stream]);
  pipes[stream] = -1;
}

static void take_frame(void) {
  struct frame frame;
  MUST(read(client, &frame, sizeof frame));
  uint8_t subject = frame.payload[0];
  switch (frame.kind) {
  case DATA:
    input_size = frame.size - 1;
    memcpy(input, frame.payload + 1, input_size);
    break;
  case MORE:
    awaited[subject] = false;
    break;
  case CLOSE:
    close_stream(subject);
    break;
  case SIGNAL:
    // Once the program has ended, only its children hold up the run.
    kill(program ? program : -1, subject);
    break;
  }
}

// As the first process of a namespace, this one gets no SIGPIPE.
static void feed_input(void) {
  long count = write(pipes[0], input, input_size);
  if (count < 0) {
    if (errno != EAGAIN)
      close_stream(0);
    return;
  }
  input_size -= count;
  memmove(input, input + count, input_size);
  if (input_size == 0)
    send_frame(slot, MORE, &(uint8_t){STDIN_FILENO}, 1);
}

static void drain_output(int stream) {
  struct frame frame;
  frame.payload[0] = stream;
  long count = read(pipes[stream], frame.payload + 1, sizeof frame.payload - 1);
  if (count > 0) {
    send_frame(slot, DATA, frame.payload, count + 1);
    awaited[stream] = true;
  } else if (count == 0) {
    close_stream(stream);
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

void serve_run(int own_slot, int own_client) {
  slot = own_slot;
  client = own_client;
  sigset_t blocked;
  sigemptyset(&blocked);
  sigaddset(&blocked, SIGCHLD);
  sigprocmask(SIG_BLOCK, &blocked, NULL);
  int signals = MUST(signalfd(-1, &blocked, SFD_CLOEXEC));
  start(read_request());

  while (program || pipes[1] >= 0 || pipes[2] >= 0) {
    struct pollfd events[] = {
        {input_size ? pipes[0] : -1, POLLOUT, 0},
        {awaited[1] ? -1 : pipes[1], POLLIN, 0},
        {awaited[2] ? -1 : pipes[2], POLLIN, 0},
        {signals, POLLIN, 0},
        {client, POLLIN, 0},
    };
    MUST(poll(events, sizeof events / sizeof *events, -1));
    if (events[0].revents)
      feed_input();
    for (int stream = 1; stream < 3; stream++)
      if (events[stream].revents)
        drain_output(stream);
    if (events[3].revents)
      reap(signals);
    if (events[4].revents)
      take_frame();
  }
  send_frame(slot, STATUS, &status, sizeof status);
  _exit(0);
}
