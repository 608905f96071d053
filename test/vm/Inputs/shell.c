// Becomes /bin/sh, since hive-run takes only a program for AArch64.
#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv) {
  (void)argc;
  argv[0] = "sh";
  execv("/bin/sh", argv);
  perror("/bin/sh");
  return 1;
}
