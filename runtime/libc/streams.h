/* How the private libc holds one of the host's streams across calls out. Unlike
 * flockfile, this does not leave it locked after a rewind. */
#ifndef HIVE_LIBC_STREAMS_H
#define HIVE_LIBC_STREAMS_H

void hive_lock_stream(void *stream);
void hive_unlock_stream(void *stream);

#endif
