// Carries a run's pipes and connections. relay.py is the other end.

#define _GNU_SOURCE
#include "guest.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct stream {
  struct stream *next;
  uint32_t id;
  int source, sink; // -1 once closed
  bool awaited;     // the client has yet to use up our last DATA
  bool ended;       // the client has sent END
  size_t input_size;
  uint8_t input[sizeof(struct frame)]; // what is left of the client's last DATA
} *streams;

static void *allocate(size_t size) {
  void *memory = malloc(size);
  if (!memory)
    err(CANNOT_RUN, "malloc");
  return memory;
}

void add_stream(uint32_t id, int source, int sink) {
  struct stream *stream = allocate(sizeof *stream);
  memset(stream, 0, offsetof(struct stream, input));
  stream->next = streams;
  stream->id = id;
  stream->source = source;
  stream->sink = sink;
  streams = stream;
  if (sink >= 0)
    MUST(fcntl(sink, F_SETFL, O_NONBLOCK));
}

static void close_source(struct stream *stream) {
  close(stream->source);
  stream->source = -1;
}

static void close_sink(struct stream *stream) {
  // A connection stays open through its source.
  shutdown(stream->sink, SHUT_WR);
  close(stream->sink);
  stream->sink = -1;
}

void take_stream_frame(const struct frame *frame) {
  struct stream *stream = streams;
  while (stream && stream->id != frame->stream)
    stream = stream->next;
  if (!stream)
    return;
  switch (frame->kind) {
  case DATA:
    stream->input_size = frame->size;
    memcpy(stream->input, frame->payload, frame->size);
    break;
  case END:
    stream->ended = true;
    break;
  case MORE:
    stream->awaited = false;
    break;
  case CLOSE:
    close_source(stream);
    break;
  }
}

// As the first process of a namespace, this one gets no SIGPIPE.
static void feed(struct stream *stream) {
  if (stream->ended) {
    close_sink(stream);
    return;
  }
  long count = write(stream->sink, stream->input, stream->input_size);
  if (count >= 0) {
    stream->input_size -= count;
    memmove(stream->input, stream->input + count, stream->input_size);
    if (stream->input_size == 0)
      send_frame(MORE, stream->id, "", 0);
  } else if (errno != EAGAIN) {
    close_sink(stream);
    send_frame(CLOSE, stream->id, "", 0);
  }
}

static void drain(struct stream *stream) {
  struct frame frame;
  long count = read(stream->source, frame.payload, sizeof frame.payload);
  if (count > 0) {
    send_frame(DATA, stream->id, frame.payload, count);
    stream->awaited = true;
  } else if (count == 0 || errno != EAGAIN) {
    close_source(stream);
    send_frame(END, stream->id, "", 0);
  }
}

bool has_open_source(void) {
  for (struct stream *stream = streams; stream; stream = stream->next)
    if (stream->source >= 0)
      return true;
  return false;
}

// Returns how many are left.
static size_t forget_closed_streams(void) {
  size_t count = 0;
  for (struct stream **link = &streams; *link;) {
    struct stream *stream = *link;
    if (stream->source < 0 && stream->sink < 0) {
      *link = stream->next;
      free(stream);
    } else {
      link = &stream->next;
      count++;
    }
  }
  return count;
}

void poll_with_streams(struct pollfd *others, size_t count) {
  size_t total = count + 2 * forget_closed_streams();
  struct pollfd *events = allocate(total * sizeof *events);
  memcpy(events, others, count * sizeof *events);
  struct pollfd *event = events + count;
  for (struct stream *stream = streams; stream; stream = stream->next) {
    bool has_input = stream->input_size || stream->ended;
    *event++ = (struct pollfd){has_input ? stream->sink : -1, POLLOUT, 0};
    *event++ =
        (struct pollfd){stream->awaited ? -1 : stream->source, POLLIN, 0};
  }
  MUST(poll(events, total, -1));
  memcpy(others, events, count * sizeof *events);
  event = events + count;
  for (struct stream *stream = streams; stream; stream = stream->next) {
    if (event++->revents)
      feed(stream);
    if (event++->revents)
      drain(stream);
  }
  free(events);
}
