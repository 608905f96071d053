/* Streams. A FILE is always the host's. */
#include "runtime/libc/wrappers/table.h"

#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

/* clang-format off */
COPY(FILE *, freopen, (const char *path, const char *mode, FILE *f), (STRING(path), STRING(mode), f), true) LARGE(freopen)
COPY(FILE *, popen, (const char *command, const char *mode), (STRING(command), STRING(mode)), true)
STATUS(fputs, (const char *s, FILE *f), (STRING(s), f))
STATUS(fputs_unlocked, (const char *s, FILE *f), (STRING(s), f))
STATUS(puts, (const char *s), (STRING(s)))
STATUS(fputws, (const wchar_t *s, FILE *f), (IN_ARRAY(s, wcslen(s) + 1), f))
HIVE_ALIAS(fputws_unlocked, fputws);
HIVE_ALIAS(fgetws_unlocked, fgetws);
FILL(char *, tmpnam, (char p[L_tmpnam]), (STRING_OUT(p, L_tmpnam)), p)
FILL(char *, ctermid, (char *p), (STRING_OUT(p, L_ctermid)), p)
STATUS(fgetpos, (FILE *f, fpos_t *at), (f, OUT(at))) LARGE(fgetpos)
STATUS(fsetpos, (FILE *f, const fpos_t *at), (f, IN(at))) LARGE(fsetpos)
PROCEDURE(perror, (const char *s), (STRING(s)))
FORWARD(int, getc, (FILE *f), (f))
FORWARD(int, ungetc, (int c, FILE *f), (c, f))
PROCEDURE(flockfile, (FILE *f), (f))
PROCEDURE(funlockfile, (FILE *f), (f))
/* The host buffers a stream in its own memory, which C allows. */
FORWARD(int, setvbuf, (FILE *f, char *p, int mode, size_t n), (f, hive_is_withheld(p) ? NULL : p, mode, n))
FORWARD(size_t, __ctype_get_mb_cur_max, (void), ())
    /* clang-format on */

    HIVE_IMPORT(fgetws);

/* The terminator is not left to the host. */
wchar_t *fgetws(wchar_t *line, int size, FILE *stream) {
  LOANS;
  bool has_line =
      host_fgetws(OUT_ARRAY(line, size > 0 ? size : 0), size, stream);
  hive_settle(&loans, has_line);
  if (has_line && size > 0 && hive_is_private(line))
    line[size - 1] = L'\0';
  return has_line ? line : NULL;
}

void setbuffer(FILE *stream, char *buffer, size_t size) {
  setvbuf(stream, buffer, buffer ? _IOFBF : _IONBF, size);
}
