#include "peer.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <unistd.h>

static int requests[2], replies[2];

void start_peer(const char *path) {
  require(!pipe2(requests, O_CLOEXEC) && !pipe2(replies, O_CLOEXEC), "pipe");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, requests[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, replies[1], STDOUT_FILENO);
  char *arguments[] = {(char *)path, "serve", NULL};
  errno = posix_spawn(NULL, path, &actions, NULL, arguments, environ);
  require(!errno, path);
  posix_spawn_file_actions_destroy(&actions);
  close(requests[0]);
  close(replies[1]);
}

double peer_turn(const char *name, size_t repeats) {
  struct peer_request request = {.repeats = repeats};
  strncpy(request.kernel, name, sizeof request.kernel - 1);
  double time = 0;
  errno = EPIPE;
  require(write(requests[1], &request, sizeof request) == sizeof request &&
              read(replies[0], &time, sizeof time) == sizeof time,
          "the peer");
  return time;
}
