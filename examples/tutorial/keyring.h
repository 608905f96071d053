/* Checks passwords against a file of "user:password" lines. */
#ifndef KEYRING_H
#define KEYRING_H

#include <stdbool.h>

struct keyring;

/* Returns NULL if the file cannot be read, is too large, or one is open. */
struct keyring *keyring_open(const char *path);
void keyring_close(struct keyring *ring);

bool keyring_login(struct keyring *ring, const char *user,
                   const char *password);

/* Why the last call failed. */
const char *keyring_error(void);

/* Who logged in last, or NULL. */
const char *keyring_user(struct keyring *ring);

/* The program defines this, and is told of each attempt. */
void audit(const char *event);

#endif
