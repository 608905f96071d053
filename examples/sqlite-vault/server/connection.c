#include "connection.h"

#include "protocol.h"

#include <err.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

/* All connections work in the same two buffers. One that must wait keeps what
 * is left in them, which is usually nothing. */
static struct buffer input, output;

struct leftover {
  char *bytes;
  size_t size;
};

struct connection {
  int fd;
  bool has_key;
  hive_instance instance;
  struct client client;
  struct leftover unanswered, unsent;
};

static bool keep(struct leftover *leftover, const struct buffer *buffer) {
  if (!buffer->size)
    return true;
  if (!(leftover->bytes = malloc(buffer->size)))
    return false;
  memcpy(leftover->bytes, buffer->bytes, buffer->size);
  leftover->size = buffer->size;
  return true;
}

static void restore(struct buffer *buffer, struct leftover *leftover) {
  buffer->size = leftover->size;
  if (!leftover->size)
    return;
  memcpy(buffer->bytes, leftover->bytes, leftover->size);
  free(leftover->bytes);
  *leftover = (struct leftover){0};
}

/* Going on after a failure would serve one client in another's instance. */
static void select_instance(const struct connection *connection) {
  if (hive_select(connection->instance) != 0)
    err(EXIT_FAILURE, "cannot select an instance");
}

/* Its instance must be selected. */
static void destroy(struct connection *connection) {
  /* Only the plain build needs this: hive_destroy takes the whole heap. */
  if (connection->client.session)
    session_free(connection->client.session);
  if (hive_destroy(connection->instance) != 0)
    err(EXIT_FAILURE, "cannot destroy an instance");
  free(connection->unanswered.bytes);
  free(connection->unsent.bytes);
  free(connection);
}

static bool watch(int epoll, int operation, struct connection *connection) {
  struct epoll_event event = {.data.ptr = connection};
  event.events = connection->unsent.size ? EPOLLOUT : EPOLLIN;
  return epoll_ctl(epoll, operation, connection->fd, &event) == 0;
}

bool connection_open(int epoll, int fd) {
  struct connection *connection = calloc(1, sizeof *connection);
  if (!connection || !(connection->instance = hive_create("client"))) {
    free(connection);
    return false;
  }
  connection->fd = fd;
  select_instance(connection);
  connection->client.session = session_new();
  if (connection->client.session && watch(epoll, EPOLL_CTL_ADD, connection))
    return true;
  destroy(connection);
  return false;
}

static bool receive(struct connection *connection) {
  if (!connection->has_key) {
    if (!session_read_key(connection->client.session, connection->fd,
                          &connection->client.owner))
      return errno == EAGAIN;
    connection->has_key = true;
    reply_ok(&output, "", 0);
    return true;
  }
  ssize_t count = read(connection->fd, input.bytes + input.size,
                       sizeof input.bytes - input.size);
  if (count <= 0)
    return count < 0 && errno == EAGAIN;
  input.size += (size_t)count;
  return true;
}

static bool transmit(int fd) {
  ssize_t count =
      output.size ? send(fd, output.bytes, output.size, MSG_NOSIGNAL) : 0;
  if (count < 0)
    return errno == EAGAIN;
  drop_front(&output, (size_t)count);
  return true;
}

/* Nothing is read from a client that is owed a reply, which bounds what it can
 * make the server keep. */
static bool exchange(int epoll, struct connection *connection) {
  restore(&input, &connection->unanswered);
  restore(&output, &connection->unsent);
  bool was_owed = output.size != 0;
  if (!was_owed && !receive(connection))
    return false;

  enum progress progress;
  do {
    progress = answer(&connection->client, &input, &output);
    if (!transmit(connection->fd) || progress == MALFORMED)
      return false;
  } while (progress == NEEDS_ROOM && !output.size);

  bool is_owed = output.size != 0;
  return keep(&connection->unanswered, &input) &&
         keep(&connection->unsent, &output) &&
         (is_owed == was_owed || watch(epoll, EPOLL_CTL_MOD, connection));
}

bool connection_serve(int epoll, struct connection *connection) {
  select_instance(connection);
  if (exchange(epoll, connection))
    return true;
  int fd = connection->fd;
  destroy(connection);
  close(fd);
  return false;
}
