/* Conversion between encodings. The host does it, and so sees the text. */
#include "runtime/libc/wrappers/table.h"

#include <iconv.h>

/* clang-format off */
COPY(iconv_t, iconv_open, (const char *to, const char *from), (STRING(to), STRING(from)), true)
/* clang-format on */

HIVE_IMPORT(iconv);

/* What the host advances. */
struct cursors {
  char *in, *out;
  size_t in_left, out_left;
};

size_t iconv(iconv_t converter, char **restrict in, size_t *restrict in_left,
             char **restrict out, size_t *restrict out_left) {
  char *from = in ? *in : NULL, *to = out ? *out : NULL;
  size_t length = from ? *in_left : 0, room = to ? *out_left : 0;
  LOANS;
  char *lent_out = hive_lend(&loans, to, room, 0);
  struct cursors *cursors =
      IN((&(struct cursors){IN_BYTES(from, length), lent_out, length, room}));
  size_t result =
      host_iconv(converter, from ? &cursors->in : NULL, &cursors->in_left,
                 to ? &cursors->out : NULL, &cursors->out_left);

  size_t unread = cursors->in_left, unused = cursors->out_left;
  if (unread > length || unused > room)
    hive_trap(HIVE_TRAP_BAD_POINTER, NULL);
  if (from) {
    *in = from + (length - unread);
    *in_left = unread;
  }
  if (to) {
    *out = (char *)memmove(to, lent_out, room - unused) + (room - unused);
    *out_left = unused;
  }
  hive_settle(&loans, true);
  return result;
}
