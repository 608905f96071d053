#include "vault.h"
#include <stdio.h>

int main(void) {
  const volatile char *key = (char *)vault_store("key");
  printf("sum %d\n", vault_sum());
  fflush(stdout);
  printf("stole %c\n", *key);
  return 0;
}
