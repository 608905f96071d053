#include <string.h>

char secret[] = "sesame";

int vault_length(void) { return (int)strlen(secret); }
const char *volatile vault_where = secret;
const char *vault_address(void) { return vault_where; }
