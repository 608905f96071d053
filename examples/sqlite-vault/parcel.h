/* The host's side of the cipher. These functions exit on a system error. */
#ifndef VAULT_PARCEL_H
#define VAULT_PARCEL_H

#include "cipher.h"

#include <stdbool.h>

struct parcel *parcel_new(const char *name, const void *data, size_t size);
void parcel_free(struct parcel *parcel);
void parcel_seal(struct parcel *parcel);
/* Returns whether the parcel was authentic. */
bool parcel_open(struct parcel *parcel);

#endif
