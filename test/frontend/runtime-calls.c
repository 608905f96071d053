// Functions that act on the current domain make no sense in the host.
// RUN: %verify %s

#include <hive.h>

void host(void *pages) { // expected-note 4 {{'host' runs in the host; mark it PRI_ENTRY or PRI_FUN}}
  void *block = domain_malloc(16); // expected-error {{'domain_malloc' can only be used inside a domain}}
  domain_free(block); // expected-error {{'domain_free' can only be used inside a domain}}
  settag(pages, 4096); // expected-error {{'settag' can only be used inside a domain}}
  settagZero(pages, 4096); // expected-error {{'settagZero' can only be used inside a domain}}
  hive_transfer_free(hive_transfer_alloc(4096));
}

static void *helper(void) { return domain_malloc(16); }

PRI_ENTRY(1) void inside(void) { domain_free(helper()); }

void *(*allocator)(size_t) = domain_malloc;
