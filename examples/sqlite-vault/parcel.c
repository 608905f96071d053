#include "parcel.h"

#include <assert.h>
#include <err.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static size_t capacity_for(size_t size) {
  size_t page = (size_t)sysconf(_SC_PAGESIZE);
  return (sizeof(struct parcel) + size + page - 1) / page * page;
}

struct parcel *parcel_new(const char *name, const void *data, size_t size) {
  size_t name_length = strlen(name);
  assert(name_length < CIPHER_NAME_SIZE);
  struct parcel *parcel = hive_transfer_alloc(capacity_for(size));
  if (!parcel)
    err(EXIT_FAILURE, "cannot allocate %zu bytes", size);
  parcel->size = size;
  memcpy(parcel->name, name, name_length + 1);
  if (size)
    memcpy(parcel->data, data, size);
  return parcel;
}

void parcel_free(struct parcel *parcel) {
  if (hive_transfer_free(parcel) != 0)
    err(EXIT_FAILURE, "cannot free a parcel");
}

void parcel_seal(struct parcel *parcel) {
  if (cipher_seal(parcel, capacity_for(parcel->size)) != 0)
    err(EXIT_FAILURE, "cannot encrypt");
}

bool parcel_open(struct parcel *parcel) {
  if (cipher_open(parcel, capacity_for(parcel->size)) == 0)
    return true;
  if (errno != EBADMSG)
    err(EXIT_FAILURE, "cannot decrypt");
  return false;
}
