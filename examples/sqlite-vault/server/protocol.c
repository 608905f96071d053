#include "protocol.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct request {
  enum { PUT, GET, HEARTBEAT, STATS } verb;
  char line[MAX_LINE];
  const char *name; /* In `line`. A heartbeat's text. */
  size_t size;
};

static const struct {
  const char *word;
  bool has_name, has_size;
} verbs[] = {[PUT] = {"put", true, true},
             [GET] = {"get", true, false},
             [HEARTBEAT] = {"heartbeat", true, true},
             [STATS] = {"stats", false, false}};

void drop_front(struct buffer *buffer, size_t size) {
  buffer->size -= size;
  memmove(buffer->bytes, buffer->bytes + size, buffer->size);
}

static void append(struct buffer *buffer, const char *data, size_t size) {
  memcpy(buffer->bytes + buffer->size, data, size);
  buffer->size += size;
}

void reply_ok(struct buffer *output, const char *data, size_t size) {
  char line[MAX_LINE];
  append(output, line, (size_t)snprintf(line, sizeof line, "ok %zu\n", size));
  append(output, data, size);
}

void reply_error(struct buffer *output, const char *message) {
  char line[MAX_LINE];
  append(output, line,
         (size_t)snprintf(line, sizeof line, "error %.200s\n", message));
}

static bool parse_size(const char *word, size_t *size) {
  if (!word || word[strspn(word, "0123456789")])
    return false;
  *size = strtoul(word, NULL, 10);
  return *size <= MAX_VALUE_SIZE;
}

/* `length` is less than MAX_LINE. */
static bool parse(const char *line, size_t length, struct request *request) {
  memcpy(request->line, line, length);
  request->line[length] = '\0';
  if (strlen(request->line) != length)
    return false;
  char *rest;
  const char *word = strtok_r(request->line, " ", &rest);
  for (size_t i = 0; word && i < sizeof verbs / sizeof *verbs; i++) {
    if (strcmp(word, verbs[i].word) != 0)
      continue;
    request->verb = i;
    request->name = verbs[i].has_name ? strtok_r(NULL, " ", &rest) : "";
    request->size = 0;
    return request->name &&
           (!verbs[i].has_size ||
            parse_size(strtok_r(NULL, " ", &rest), &request->size)) &&
           !strtok_r(NULL, " ", &rest);
  }
  return false;
}

static const char *put(const struct client *client, const char *name,
                       char *value, size_t size) {
  struct row row = {.value = value, .size = size};
  if (!session_seal(client->session, name, strlen(name), value, size,
                    &row.seal))
    return "cannot encrypt";
  return table_put(&client->owner, name, &row);
}

static const char *get(const struct client *client, const char *name,
                       char *value, size_t *size) {
  struct row row = {.value = value};
  const char *error = table_get(&client->owner, name, &row);
  if (error)
    return error;
  *size = row.size;
  return session_open(client->session, name, strlen(name), value, row.size,
                      &row.seal)
             ? NULL
             : "damaged";
}

static const char *stats(char *text, size_t *size) {
  struct hive_counters counters;
  if (hive_get_counters("client", &counters) != 0)
    return "no counters";
  *size = (size_t)snprintf(text, MAX_VALUE_SIZE,
                           "instances %" PRIu64 "\nhits %" PRIu64
                           "\nmisses %" PRIu64 "\n",
                           counters.instances, counters.hits, counters.misses);
  return NULL;
}

static void execute(const struct client *client, const struct request *request,
                    char *body, struct buffer *output) {
  static char data[MAX_VALUE_SIZE];
  size_t size = 0;
  const char *error = NULL;
  switch (request->verb) {
  case PUT:
    error = put(client, request->name, body, request->size);
    break;
  case GET:
    error = get(client, request->name, data, &size);
    break;
  case HEARTBEAT:
    size = request->size;
    session_heartbeat(client->session, request->name, strlen(request->name),
                      data, size);
    break;
  case STATS:
    error = stats(data, &size);
    break;
  }
  if (error)
    reply_error(output, error);
  else
    reply_ok(output, data, size);
}

enum progress answer(const struct client *client, struct buffer *input,
                     struct buffer *output) {
  enum progress progress = NEEDS_INPUT;
  size_t used = 0;
  while (used < input->size) {
    if (sizeof output->bytes - output->size < MAX_MESSAGE) {
      progress = NEEDS_ROOM;
      break;
    }
    char *line = input->bytes + used;
    size_t left = input->size - used;
    char *end = memchr(line, '\n', left < MAX_LINE ? left : MAX_LINE);
    if (!end && left < MAX_LINE)
      break;
    struct request request;
    if (!end || !parse(line, (size_t)(end - line), &request)) {
      reply_error(output, "malformed request");
      return MALFORMED;
    }
    size_t length =
        (size_t)(end + 1 - line) + (request.verb == PUT ? request.size : 0);
    if (length > left)
      break;
    execute(client, &request, end + 1, output);
    used += length;
  }
  drop_front(input, used);
  return progress;
}
