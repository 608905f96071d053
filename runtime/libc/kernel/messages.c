/* Calls that gather or scatter. A vector keeps its segments and goes in one
 * call, so a datagram or a write to a pipe stays whole. */
#include "runtime/libc/kernel/exchange.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <time.h>

struct vector {
  size_t count, total;
  struct part list, *segments;
};

struct message {
  struct vector vector;
  struct part name, control;
};

/* Lasts until the calling function returns. */
#define ARRAY(type, count) ((type *)__builtin_alloca((count) * sizeof(type)))
#define VECTOR(length)                                                         \
  (struct vector) { .count = (length), .segments = ARRAY(struct part, length) }

/* `pointer` holds the address of the caller's list, of which `own` becomes a
 * copy that the host cannot change. */
static void add_vector(struct exchange *exchange, struct vector *vector,
                       void *pointer, struct iovec *own, bool is_sending) {
  const struct iovec *given;
  memcpy((void *)&given, pointer, sizeof(void *));
  memcpy(own, given, vector->count * sizeof *own);
  memcpy(pointer, (void *)&own, sizeof(void *));
  for (size_t i = 0; i < vector->count; i++) {
    hive_add_part(exchange, &vector->segments[i], (void *)&own[i].iov_base,
                  own[i].iov_len, is_sending ? hive_copy_all : NULL);
    vector->total += own[i].iov_len;
  }
  hive_add_part(exchange, &vector->list, pointer, vector->count * sizeof *own,
                hive_copy_all);
}

static void scatter(const struct vector *vector, size_t size) {
  for (size_t i = 0; i < vector->count; i++) {
    hive_take_back(&vector->segments[i], size);
    size -= hive_least(size, vector->segments[i].size);
  }
}

long hive_exchange_vector(struct exchange *exchange, bool is_sending) {
  size_t count = (unsigned)exchange->arguments[2];
  if (count > IOV_MAX)
    return -EINVAL;
  struct vector vector = VECTOR(count);
  add_vector(exchange, &vector, &exchange->arguments[1],
             ARRAY(struct iovec, count + 1), is_sending);
  long result = hive_exchange(exchange, vector.total);
  if (result > 0 && !is_sending)
    scatter(&vector, result);
  hive_end_exchange(exchange);
  return result;
}

/* Only what the kernel reads, with zeros where musl has padding. */
static void copy_header(struct msghdr *to, const volatile struct msghdr *from) {
  to->msg_name = from->msg_name;
  to->msg_namelen = to->msg_name ? from->msg_namelen : 0;
  to->msg_iov = from->msg_iov;
  to->msg_iovlen = from->msg_iovlen;
  to->msg_control = from->msg_control;
  to->msg_controllen = from->msg_controllen;
}

static void check_control(const char *control, size_t size) {
  for (size_t at = 0, length; at + sizeof(struct cmsghdr) <= size;
       at += CMSG_ALIGN(length)) {
    memcpy(&length, control + at, sizeof length);
    hive_require_of_reply(length >= sizeof(struct cmsghdr) &&
                          length <= size - at);
  }
}

static void receive(struct message *message, const struct msghdr *reply,
                    size_t length, struct msghdr *callers) {
  hive_require_of_reply(reply->msg_controllen <= message->control.size);
  scatter(&message->vector, length);
  hive_take_back(&message->name, reply->msg_namelen);
  check_control(message->control.original,
                hive_take_back(&message->control, reply->msg_controllen));
  if (message->name.original)
    callers->msg_namelen = hive_least(reply->msg_namelen, message->name.size);
  callers->msg_controllen = reply->msg_controllen;
  callers->msg_flags = reply->msg_flags;
}

/* A single header is treated as the start of a batch of one. */
long hive_exchange_messages(struct exchange *exchange, bool is_sending,
                            bool is_batch) {
  long *a = exchange->arguments;
  size_t count = is_batch ? hive_least((unsigned)a[2], IOV_MAX) : 1;
  bool may_exceed = !is_sending && a[is_batch ? 3 : 2] & MSG_TRUNC;
  struct mmsghdr *callers = (struct mmsghdr *)a[1], headers[count + 1];
  struct message messages[count + 1];
  memset(headers, 0, sizeof headers);
  for (size_t i = 0; i < count; i++) {
    struct msghdr *header = &headers[i].msg_hdr;
    copy_header(header, &callers[i].msg_hdr);
    size_t segments = (unsigned)header->msg_iovlen;
    if (segments > IOV_MAX)
      return -EMSGSIZE;
    messages[i].vector = VECTOR(segments);
    add_vector(exchange, &messages[i].vector, (void *)&header->msg_iov,
               ARRAY(struct iovec, segments + 1), is_sending);
    hive_add_part(exchange, &messages[i].name, (void *)&header->msg_name,
                  header->msg_namelen, is_sending ? hive_copy_address : NULL);
    hive_add_part(exchange, &messages[i].control, (void *)&header->msg_control,
                  header->msg_controllen,
                  is_sending ? hive_copy_control : NULL);
  }
  struct part batch, timeout = {0};
  a[1] = (long)headers;
  hive_add_part(exchange, &batch, &a[1], count * sizeof *headers,
                hive_copy_all);
  if (is_batch && !is_sending)
    hive_add_part(exchange, &timeout, &a[4], sizeof(struct timespec),
                  hive_copy_all);

  long result = hive_exchange(exchange, is_batch ? count : INT_MAX);
  size_t done = result < 0 ? 0 : is_batch ? result : 1;
  hive_take_back(&batch, done * sizeof *headers);
  hive_take_back(&timeout, done ? timeout.size : 0);
  for (size_t i = 0; i < done; i++) {
    size_t length = is_batch ? headers[i].msg_len : (size_t)result;
    hive_require_of_reply(may_exceed || length <= messages[i].vector.total);
    if (is_batch)
      callers[i].msg_len = length;
    if (!is_sending)
      receive(&messages[i], &headers[i].msg_hdr, length, &callers[i].msg_hdr);
  }
  hive_end_exchange(exchange);
  return result;
}
