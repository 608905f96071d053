/* Measures and checks the buffers that a domain is handed. */
#ifndef HIVE_EXTENT_H
#define HIVE_EXTENT_H

#include "runtime/domain/boundary/counts.h"

/* As hive_extent, but reports unless every byte is public. */
size_t hive_public_extent(const void *object, __hive_count count, size_t unit);

#endif
