/* The .s files here are this one, compiled with -O2 -S by the release that had
 * no marks. They stand for its objects, so do not compile them again. */
#include <hive.h>
#include <setjmp.h>

typedef int handler(int);

PRI_VAR(1) static jmp_buf on_error;

PRI_FUN(1) static int fail(int code) { longjmp(on_error, code); }

PRI_FUN(1) int try_with(int (*apply)(handler *)) {
  if (setjmp(on_error))
    return 1;
  apply(fail);
  return 0;
}
