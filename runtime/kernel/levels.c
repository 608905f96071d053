/* The values of -fhive-kernel. */
#include "kernel.h"

const struct hive_defences __hive_defences_debug = {0};
const struct hive_defences __hive_defences_unfiltered = {.is_on = true};
const struct hive_defences __hive_defences_filtered = {.is_on = true,
                                                       .has_filter = true};
const struct hive_defences __hive_defences_strict = {
    .is_on = true, .has_filter = true, .is_strict = true};
