/* Two commands with bugs on purpose. Only memcached-overread has them. */
#ifndef OVERREAD_H
#define OVERREAD_H

/* `peek instance|host KEY OFFSET LENGTH` answers with part of a value, read by
 * that side. Nothing checks the range against the value's size. */
void peek(conn *c, const char *side, const char *key, const char *offset,
          const char *length);

/* `where KEY` gives away a value's address, so that a peek can be aimed. */
void where(conn *c, const char *key);

#endif
