/* Streams whose functions run in the domain. */
#include "runtime/libc/process/callbacks.h"
#include "runtime/libc/wrappers/wrap.h"

#include <stdio.h>
#include <stdlib.h>

HIVE_IMPORT(fopencookie);

#ifdef __GLIBC__
enum { WRITE_FAILED = 0 };
#else
enum { WRITE_FAILED = -1 };
#endif

struct stream {
  void *cookie;
  cookie_io_functions_t functions;
};

static const struct stream *stream_of(void *handle) {
  return hive_callback_argument(CALLBACK_STREAM, handle);
}

HANDLE_ENTRY(ssize_t, run_read, (void *handle, char *data, size_t size),
             (handle, data, size), -1) {
  const struct stream *stream = stream_of(handle);
  return stream->functions.read(stream->cookie, hive_from_host(data, size),
                                size);
}

HANDLE_ENTRY(ssize_t, run_write, (void *handle, const char *data, size_t size),
             (handle, data, size), WRITE_FAILED) {
  const struct stream *stream = stream_of(handle);
  return stream->functions.write(stream->cookie,
                                 hive_from_host((char *)data, size), size);
}

HANDLE_ENTRY(int, run_seek, (void *handle, off_t *offset, int origin),
             (handle, offset, origin), -1) {
  const struct stream *stream = stream_of(handle);
  return stream->functions.seek(stream->cookie,
                                hive_from_host(offset, sizeof *offset), origin);
}

HANDLE_ENTRY(int, run_close, (void *handle), (handle),
             (DROP_HANDLE(handle), -1)) {
  struct stream *stream = hive_take_callback(CALLBACK_STREAM, handle).argument;
  int result =
      stream->functions.close ? stream->functions.close(stream->cookie) : 0;
  free(stream);
  return result;
}

FILE *fopencookie(void *cookie, const char *mode,
                  cookie_io_functions_t functions) {
  struct stream *stream = malloc(sizeof *stream);
  void *handle =
      stream ? hive_add_callback(CALLBACK_STREAM, NULL, stream) : NULL;
  if (!handle) {
    free(stream);
    return NULL;
  }
  *stream = (struct stream){cookie, functions};
  LOANS;
  FILE *file = host_fopencookie(
      handle, STRING(mode),
      (cookie_io_functions_t){functions.read ? run_read : NULL,
                              functions.write ? run_write : NULL,
                              functions.seek ? run_seek : NULL, run_close});
  hive_settle(&loans, true);
  if (!file)
    free(hive_take_callback(CALLBACK_STREAM, handle).argument);
  return file;
}
