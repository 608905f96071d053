#include "vault.h"

/* It reads the key, so it works only inside the domain. */
int sum(const char *text) { return *text ? *text + sum(text + 1) : 0; }
