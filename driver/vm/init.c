// The guest's first process. It gives each run a process of its own, and hands
// it the frames for its slot.

#define _GNU_SOURCE
#include "guest.h"

#include <fcntl.h>
#include <glob.h>
#include <net/if.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

int own_slot;
static int port;

static struct run {
  pid_t pid; // zero if the slot is free
  int exited, frames;
} runs[SLOTS];

static void send_slot_frame(int slot, enum kind kind, uint32_t stream,
                            const void *payload, size_t size) {
  struct frame frame;
  frame.slot = slot;
  frame.kind = kind;
  frame.size = size;
  frame.stream = stream;
  memcpy(frame.payload, payload, size);
  // The driver writes nothing if another process has just filled its queue.
  while (MUST(write(port, &frame, HEADER_SIZE + size)) == 0) {
  }
}

void send_frame(enum kind kind, uint32_t stream, const void *payload,
                size_t size) {
  send_slot_frame(own_slot, kind, stream, payload, size);
}

static void read_port(void *buffer, size_t size) {
  for (size_t done = 0; done < size;) {
    long count = MUST(read(port, (char *)buffer + done, size - done));
    // The kernel panics when init exits, and that ends QEMU.
    if (count == 0)
      errx(0, "the server has gone");
    done += count;
  }
}

// Their names sort into the order of their dependencies.
static void load_modules(void) {
  glob_t modules;
  if (glob("/*.ko", 0, NULL, &modules) != 0)
    errx(CANNOT_RUN, "the image has no modules");
  for (size_t i = 0; i < modules.gl_pathc; i++) {
    int file = MUST(open(modules.gl_pathv[i], O_RDONLY));
    if (syscall(SYS_finit_module, file, "", 0) < 0)
      err(CANNOT_RUN, "cannot load %s", modules.gl_pathv[i]);
    close(file);
  }
  globfree(&modules);
}

static void start_loopback(void) {
  struct ifreq loopback = {.ifr_name = "lo", .ifr_flags = IFF_UP};
  int handle = MUST(socket(AF_INET, SOCK_DGRAM, 0));
  MUST(ioctl(handle, SIOCSIFFLAGS, &loopback));
  close(handle);
}

// The driver adds the port in its own time.
static void open_port(void) {
  for (port = -1; port < 0; usleep(10000)) {
    glob_t found;
    if (glob("/dev/vport*", 0, NULL, &found) == 0)
      port = open(found.gl_pathv[0], O_RDWR | O_CLOEXEC);
    globfree(&found);
  }
}

static void open_run(int slot) {
  int pair[2];
  MUST(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, pair));
  pid_t pid = MUST(
      syscall(SYS_clone, CLONE_NEWPID | CLONE_NEWNS | SIGCHLD, 0, 0, 0, 0));
  if (pid == 0) {
    own_slot = slot;
    serve_run(pair[1]);
  }
  close(pair[1]);
  runs[slot] =
      (struct run){pid, MUST(syscall(SYS_pidfd_open, pid, 0)), pair[0]};
}

static void close_run(int slot) {
  struct run *run = &runs[slot];
  MUST(waitpid(run->pid, NULL, 0));
  close(run->exited);
  close(run->frames);
  run->pid = 0;
  send_slot_frame(slot, FREE, 0, "", 0);
}

static void route_frame(void) {
  static struct frame frame;
  read_port(&frame, HEADER_SIZE);
  read_port(frame.payload, frame.size);
  struct run *run = &runs[frame.slot];
  if (frame.kind == ALIVE)
    send_frame(ALIVE, 0, "", 0);
  else if (frame.kind == OPEN)
    open_run(frame.slot);
  else if (run->pid && frame.kind == KILL)
    kill(run->pid, SIGKILL);
  else if (run->pid)
    send(run->frames, &frame, HEADER_SIZE + frame.size, MSG_NOSIGNAL);
}

int main(void) {
  load_modules();
  set_up_files();
  start_loopback();
  open_port();
  send_frame(ALIVE, 0, "", 0);
  for (;;) {
    struct pollfd events[SLOTS + 1] = {[SLOTS] = {port, POLLIN, 0}};
    for (int slot = 0; slot < SLOTS; slot++)
      events[slot] =
          (struct pollfd){runs[slot].pid ? runs[slot].exited : -1, POLLIN, 0};
    MUST(poll(events, SLOTS + 1, -1));
    for (int slot = 0; slot < SLOTS; slot++)
      if (events[slot].revents)
        close_run(slot);
    if (events[SLOTS].revents)
      route_frame();
  }
}
