#ifndef VAULT_HEARTBEAT_H
#define VAULT_HEARTBEAT_H

#include <stddef.h>

/* Echoes `payload` on standard output. DELIBERATELY WRONG: like OpenSSL in
 * CVE-2014-0160, it believes the length that the sender claims. */
void heartbeat(const char *payload, size_t claimed_length);

#endif
