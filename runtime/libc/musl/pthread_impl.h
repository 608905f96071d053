/* All that musl's spin locks and attribute functions need of this header. */
#include "atomic.h"

#include <errno.h>
#include <pthread.h>
