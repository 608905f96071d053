/* The Domain Management Interface: the kernel's calls to the monitor.
 *
 * Each is a fast SMC64 with arguments in x1 to x17. Pages, and so Realms, are
 * named by physical address. x0 comes back as 0, a negated error, or an event.
 * A call that gives an error or a DMI_NEED_ event has changed nothing. Results
 * start in x1, and the other registers are kept.
 */
#ifndef HIVE_MONITOR_ABI_DMI_H
#define HIVE_MONITOR_ABI_DMI_H

#include "device.h"

#define DMI_BASE 0xc3000000 /* The OEM's range. */
#define DMI_REGISTERS 18
#define DMI_REVISION 1

/* A list of pages starts in x2, and ends with a 0 or with x17. */
#define DMI_LIST 16

enum dmi_call {
  /* () -> revision, and the start and end of the memory that it tracks. */
  DMI_VERSION,

  /* (GPI, list) Delegates normal pages that no DTT shares, as DMI_GPI_REALM or
   * DMI_GPI_ROOT, or scrubs unused delegated ones and makes them
   * DMI_GPI_NORMAL. Below, a `page` is an unused Realm one, and `root` starts
   * unused Root ones, aligned to their total size. */
  DMI_GRANULE_SET,

  /* (page) That page names the Realm from then on. */
  DMI_SD_CREATE,
  /* (Realm, HIVE_ENTRIES addresses) -> the measurement, in four registers. */
  DMI_SD_SEAL,
  /* (Realm, thread, entry, HIVE_ENTRY_ARGUMENTS values) -> an event. */
  DMI_SD_ENTER,
  /* (Realm, thread, enum dmi_resume, reply) -> an event. */
  DMI_SD_RESUME,
  /* (Realm) -> a list of the pages that it has released, now unused. */
  DMI_SD_RECLAIM,
  /* (Realm) -> the fields of struct hive_realm_usage. */
  DMI_SD_QUERY,
  /* (Realm) As HIVE_SVC_ABORT. */
  DMI_SD_ABORT,
  /* (Realm) Once it has aborted, and all else of it is gone. */
  DMI_SD_DESTROY,

  /* (Realm, thread, page) */
  DMI_THREAD_CREATE,
  /* (Realm, thread) Releases its page. While the Realm lives, only a thread
   * that is just like a new one: idle, in GPT 0, and holding no context. */
  DMI_THREAD_DESTROY,

  /* (Realm, address, page) Adds the first table that the walk to the address
   * lacks. Page 0 takes one from the monitor's contiguous region. */
  DMI_DTT_CREATE,
  /* (Realm) Releases an aborted Realm's pages and tables. Repeat it while it
   * gives DMI_RELEASED. */
  DMI_DTT_DESTROY,
  /* (Realm, address, page, normal page, HIVE_SEGMENT_ kind) Copies, scans and
   * measures a page of the image. */
  DMI_DTT_MAP,
  /* (Realm, address, page) Supplies a page that the Realm has made private. */
  DMI_DTT_MAP_UNKNOWN,
  /* (Realm, address, normal page, writable) Shares a page, or makes that same
   * page writable. */
  DMI_DTT_MAP_UNPROTECTED,
  /* (Realm, start, end) -> how far it got. Unmaps only shared pages. */
  DMI_DTT_UNMAP,

  /* (Realm, GPT, page, DMI_L0_SIZE of root) */
  DMI_GPT_CREATE,
  /* (Realm, a DMI_NEED_L1's operand, DMI_L1_SIZE of root) */
  DMI_GPT_EXTEND,
  /* (Realm, GPT) After the DTT. Releases its page; its tables become unused. */
  DMI_GPT_DESTROY,

  DMI_CALLS
};

#define DMI_GPI_NORMAL 9
#define DMI_GPI_ROOT 10
#define DMI_GPI_REALM 11

#define DMI_L0_SIZE 0x2000
#define DMI_L1_SIZE 0x20000

enum dmi_resume {
  DMI_CONTINUE,
  DMI_REPLY,  /* After DMI_SYSTEM, for which there is no other way on. */
  DMI_REFUSE, /* After a DMI_NEED_ event: the Realm's call gives -ENOMEM. */
};

enum dmi_event {
  DMI_LEFT = 1,    /* x1 to x7 are the Realm's x0 to x6. */
  DMI_SYSTEM,      /* x1 to x6 are the arguments, and x7 the number. */
  DMI_FAULT,       /* It wants HIVE_ENTRY_SIGNAL. */
  DMI_INTERRUPT,   /* The operand is 1 if HIVE_ENTRY_SIGNAL is admitted. */
  DMI_PRIVATE,     /* The operand is a page for DMI_DTT_MAP_UNKNOWN. */
  DMI_READ,        /* The operand is a page for DMI_DTT_MAP_UNPROTECTED. */
  DMI_WRITE,       /* Likewise, and it has to be writable. */
  DMI_RELEASED,    /* Time for DMI_SD_RECLAIM. */
  DMI_NEED_TABLE,  /* The operand is an address for DMI_DTT_CREATE. */
  DMI_NEED_GPT,    /* The operand is a number for DMI_GPT_CREATE. */
  DMI_NEED_L1,     /* The operand is for DMI_GPT_EXTEND. */
  DMI_NEED_THREAD, /* The operand is a name for DMI_THREAD_CREATE. */
};

#define DMI_EVENT(kind, operand) ((int64_t)((uint64_t)(operand) << 8 | (kind)))
#define DMI_KIND(event) ((event) & 0xff)
#define DMI_OPERAND(event) ((uint64_t)(event) >> 8)

/* These have Linux's numbers. */
enum dmi_error {
  DMI_EPERM = 1,   /* The page, Realm or thread is in the wrong state. */
  DMI_EIO = 5,     /* The Realm has aborted. */
  DMI_ENOEXEC = 8, /* A forbidden instruction. */
  DMI_ENOMEM = 12, /* Only for the Realm: see DMI_REFUSE. */
  DMI_EFAULT = 14, /* Only for the Realm: a bad context address. */
  DMI_EBUSY = 16,  /* Something still uses it. */
  DMI_EEXIST = 17, /* The address, name or number is taken. */
  DMI_ENODEV = 19, /* The monitor cannot protect this machine. */
  DMI_EINVAL = 22, /* A malformed argument, or no such object. */
  DMI_ENOSPC = 28, /* The contiguous region is used up. */
};

#endif
