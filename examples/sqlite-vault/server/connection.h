/* A client's socket, and the instance that lives as long as it does. */
#ifndef VAULT_CONNECTION_H
#define VAULT_CONNECTION_H

#include <stdbool.h>

struct connection;

/* Adds the non-blocking socket `fd` to `epoll`, with the connection as its
 * data. On failure the socket is still the caller's. */
bool connection_open(int epoll, int fd);

/* Does what can be done without waiting. Returns false if that ended the
 * connection, which has then been freed. */
bool connection_serve(int epoll, struct connection *connection);

#endif
