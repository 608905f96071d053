// echo-server PORT CLIENTS: prints its port, then echoes what each client
// sends.
#include <arpa/inet.h>
#include <err.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void *echo(void *argument) {
  int client = (intptr_t)argument;
  char buffer[16384];
  for (long size; (size = read(client, buffer, sizeof buffer)) > 0;)
    if (write(client, buffer, size) != size)
      break;
  close(client);
  return NULL;
}

int main(int argc, char **argv) {
  if (argc != 3)
    errx(2, "usage: echo-server PORT CLIENTS");
  struct sockaddr_in address = {.sin_family = AF_INET,
                                .sin_port = htons(strtol(argv[1], NULL, 10)),
                                .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  int server = socket(AF_INET, SOCK_STREAM, 0);
  if (server < 0 || bind(server, (struct sockaddr *)&address, size) < 0 ||
      listen(server, 64) < 0 ||
      getsockname(server, (struct sockaddr *)&address, &size) < 0)
    err(1, "cannot listen");
  printf("%d\n", ntohs(address.sin_port));
  (void)fflush(stdout);
  for (long left = strtol(argv[2], NULL, 10); left > 0; left--) {
    pthread_t thread;
    intptr_t client = accept(server, NULL, NULL);
    if (client < 0 || pthread_create(&thread, NULL, echo, (void *)client))
      errx(1, "cannot serve a client");
  }
  pthread_exit(NULL);
}
