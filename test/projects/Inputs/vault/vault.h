#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

uintptr_t vault_store(const char *text);
int vault_sum(void);

int sum(const char *text);
int bias(void);

#ifdef __cplusplus
}
#endif
