/* Turns the count of an annotation into bytes. */
#ifndef HIVE_EXTENT_H
#define HIVE_EXTENT_H

#include <hive/wrappers.h>

/* Of an object that the domain vouches for. */
size_t hive_extent(const void *object, __hive_count count, size_t unit);

/* Of one that it was handed. Reports unless every byte is public. */
size_t hive_public_extent(const void *object, __hive_count count, size_t unit);

#endif
