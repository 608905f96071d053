#include <stdio.h>

int vault_length(void);
const char *vault_address(void);

int main(int argc, char **argv) {
  (void)argv;
  printf("the secret has %d letters\n", vault_length());
  if (argc > 1)
    printf("it starts with %c\n", *vault_address());
  return 0;
}
