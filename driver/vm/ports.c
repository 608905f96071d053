// Finds the TCP ports that a program opens. Its listen() returns only when the
// client listens too, so whoever learns the port from it can connect at once.

#define _GNU_SOURCE
#include "guest.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

// As a third argument of listen(), marks our own calls.
#define OWN_CALL 0x68697665
// Linux 6.9's PIDFD_THREAD, which Debian 12's headers lack.
#define ANY_THREAD O_EXCL

int watch_listen_calls(void) {
  struct sock_filter filter[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_listen, 0, 3),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS,
               offsetof(struct seccomp_data, args[2])),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, OWN_CALL, 1, 0),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  struct sock_fprog program = {sizeof filter / sizeof *filter, filter};
  return MUST(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                      SECCOMP_FILTER_FLAG_NEW_LISTENER |
                          SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV,
                      &program));
}

// Fails only if the caller has been killed.
static void answer_call(int calls, uint64_t call, int error) {
  struct seccomp_notif_resp answer = {.id = call, .error = -error};
  if (!error)
    answer.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  ioctl(calls, SECCOMP_IOCTL_NOTIF_SEND, &answer);
}

static int copy_descriptor(pid_t thread, int descriptor) {
  int owner = syscall(SYS_pidfd_open, thread, ANY_THREAD);
  if (owner < 0)
    return -1;
  int copy = syscall(SYS_pidfd_getfd, owner, descriptor, 0);
  close(owner);
  return copy;
}

// Listening comes first, since it may be what chooses the port.
static bool listen_on_tcp(int handle, int backlog, struct listener *listener) {
  int protocol;
  socklen_t size = sizeof protocol;
  if (getsockopt(handle, SOL_SOCKET, SO_PROTOCOL, &protocol, &size) < 0 ||
      protocol != IPPROTO_TCP ||
      syscall(SYS_listen, handle, backlog, OWN_CALL) < 0)
    return false;
  size = sizeof listener->address;
  MUST(getsockname(handle, (struct sockaddr *)&listener->address, &size));
  listener->address_size = size;
  // IPv6 has its port at the same offset.
  listener->port = ntohs(((struct sockaddr_in *)&listener->address)->sin_port);
  return true;
}

void take_listen_call(int calls) {
  struct seccomp_notif call = {0};
  if (ioctl(calls, SECCOMP_IOCTL_NOTIF_RECV, &call) < 0)
    return;
  struct listener listener = {.call = call.id};
  int handle = copy_descriptor(call.pid, call.data.args[0]);
  if (handle >= 0 && listen_on_tcp(handle, call.data.args[1], &listener))
    send_frame(LISTEN, 0, &listener, sizeof listener);
  else
    answer_call(calls, call.id, 0);
  if (handle >= 0)
    close(handle);
}

void finish_listen_call(int calls, const struct frame *answer) {
  struct listener listener;
  memcpy(&listener, answer->payload, sizeof listener);
  answer_call(calls, listener.call, listener.error);
}

void connect_stream(const struct frame *frame) {
  struct listener listener;
  memcpy(&listener, frame->payload, sizeof listener);
  int handle =
      MUST(socket(listener.address.ss_family, SOCK_STREAM | SOCK_NONBLOCK, 0));
  MUST(setsockopt(handle, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)));
  // If the program no longer listens, the first read ends the stream.
  if (connect(handle, (struct sockaddr *)&listener.address,
              listener.address_size) < 0 &&
      errno != EINPROGRESS)
    shutdown(handle, SHUT_RDWR);
  add_stream(frame->stream, handle, MUST(dup(handle)));
}
