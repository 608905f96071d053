/* The vault's server: one thread, which listens on the loopback interface. */
#include "connection.h"
#include "table.h"

#include <arpa/inet.h>
#include <err.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#define EXIT_USAGE 2

/* Spare descriptors are for SQLite, and for telling a client to go away. */
enum { MAX_CLIENTS = 100000, SPARE_DESCRIPTORS = 32, MAX_EVENTS = 64 };

static const char usage[] =
    "usage: vault-server DB PORT CLIENTS\n"
    "Serves up to CLIENTS at once on 127.0.0.1. Port 0 is any that is free.\n";

static unsigned long parse_number(const char *text, unsigned long most) {
  unsigned long number = strtoul(text, NULL, 10);
  if (!*text || text[strspn(text, "0123456789")] || number > most)
    errx(EXIT_USAGE, "'%s' is not a number from 0 to %lu", text, most);
  return number;
}

static void allow_descriptors(unsigned long count) {
  struct rlimit limit;
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
    err(EXIT_FAILURE, "getrlimit");
  if (limit.rlim_cur >= count)
    return;
  limit.rlim_cur = count;
  if (setrlimit(RLIMIT_NOFILE, &limit) != 0)
    errx(EXIT_FAILURE, "that many clients need a limit of %lu open files",
         count);
}

/* Updates `port`, which may be 0. Accepted sockets inherit TCP_NODELAY. */
static int listen_on(uint16_t *port) {
  struct sockaddr_in address = {.sin_family = AF_INET,
                                .sin_port = htons(*port),
                                .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
  socklen_t size = sizeof address;
  const int on = 1;
  int fd = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
  if (fd < 0 || setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) ||
      setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) ||
      bind(fd, (struct sockaddr *)&address, size) || listen(fd, SOMAXCONN) ||
      getsockname(fd, (struct sockaddr *)&address, &size))
    err(EXIT_FAILURE, "cannot listen on port %u", *port);
  *port = ntohs(address.sin_port);
  return fd;
}

/* Returns whether there is a new client. */
static bool admit(int epoll, int listener, bool has_room) {
  int fd = accept4(listener, NULL, NULL, SOCK_NONBLOCK);
  if (fd < 0)
    return false;
  if (has_room && connection_open(epoll, fd))
    return true;
  static const char refusal[] = "error too many clients\n";
  send(fd, refusal, sizeof refusal - 1, MSG_NOSIGNAL);
  close(fd);
  return false;
}

static _Noreturn void serve(int listener, unsigned long room) {
  int epoll = epoll_create1(0);
  struct epoll_event events[MAX_EVENTS] = {{.events = EPOLLIN}};
  if (epoll < 0 || epoll_ctl(epoll, EPOLL_CTL_ADD, listener, events) != 0)
    err(EXIT_FAILURE, "epoll");
  for (;;) {
    int count = epoll_wait(epoll, events, MAX_EVENTS, -1);
    if (count < 0 && errno != EINTR)
      err(EXIT_FAILURE, "epoll_wait");
    for (int i = 0; i < count; i++) {
      struct connection *connection = events[i].data.ptr;
      if (!connection)
        room -= admit(epoll, listener, room > 0);
      else if (!connection_serve(epoll, connection))
        room++;
    }
  }
}

int main(int argc, char **argv) {
  if (argc == 2 && strcmp(argv[1], "--help") == 0) {
    fputs(usage, stdout);
    return EXIT_SUCCESS;
  }
  if (argc != 4) {
    fputs(usage, stderr);
    return EXIT_USAGE;
  }
  uint16_t port = (uint16_t)parse_number(argv[2], UINT16_MAX);
  unsigned long clients = parse_number(argv[3], MAX_CLIENTS);
  allow_descriptors(clients + SPARE_DESCRIPTORS);
  table_open(argv[1]);
  int listener = listen_on(&port);
  printf("listening on 127.0.0.1:%u\n", port);
  if (fflush(stdout) != 0)
    err(EXIT_FAILURE, "standard output");
  serve(listener, clients);
}
