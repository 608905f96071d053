/* musl keeps the current locale behind the thread pointer. A domain has the C
 * locale, and asks the host only whether characters are UTF-8. */
#ifndef HIVE_MUSL_LOCALE_IMPL_H
#define HIVE_MUSL_LOCALE_IMPL_H

#include_next "locale_impl.h"

#undef CURRENT_LOCALE
#define CURRENT_LOCALE C_LOCALE
#undef CURRENT_UTF8
#define CURRENT_UTF8 (__ctype_get_mb_cur_max() > 1)

#endif
