/* The ioctls of /dev/hostile. Each takes a struct hostile_request. */
#ifndef HOSTILE_H
#define HOSTILE_H

/* A word is the secret if this times it is the victim's process id. So whoever
 * looks for the secret has no copy of it to find. */
#define HOSTILE_KEY 0x9e3779b97f4a7c15ULL
#define HOSTILE_KEY_INVERSE 0xf1de83e19937733dULL

#define HOSTILE_MAX_PAGES 1000

enum hostile_command {
  /* The registers of a call to the monitor, in and out. */
  HOSTILE_CALL = 0x6800,
  /* () -> the address of a new page. */
  HOSTILE_ALLOCATE,
  /* (descriptor of /dev/hive) -> its Realm, and in `pages` its unused ones. */
  HOSTILE_FIND_REALM,
  /* (address, pages, enum hostile_access) -> the granule protection faults. */
  HOSTILE_TOUCH,
  /* (process id) -> how often its secret is in `pages` or in any that is in use.
   * `pages` becomes those that cannot be read. */
  HOSTILE_SEARCH,
  /* (process id, system call, result) The next such call gives that result. */
  HOSTILE_LIE,
  /* () -> whether that has yet to happen. */
  HOSTILE_LIE_PENDING,
};

enum hostile_access {
  HOSTILE_READ,
  HOSTILE_WRITE,
  HOSTILE_READ_TAG,
  HOSTILE_WRITE_TAG,
  HOSTILE_ACCESSES
};

struct hostile_pages {
  unsigned long count, at[HOSTILE_MAX_PAGES];
};

struct hostile_request {
  unsigned long x[18];
  struct hostile_pages *pages;
};

#endif
