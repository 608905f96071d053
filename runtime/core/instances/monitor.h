/* What instances need from a monitor. These are functions and not a table: on
 * x86-64 a change of instance cannot reach the trusted half's state.
 *
 * A *label* says which instance may touch a chunk of memory. Ranges are whole
 * chunks.
 */
#ifndef HIVE_INSTANCES_MONITOR_H
#define HIVE_INSTANCES_MONITOR_H

#include "post.h"

/* Only for requests. The second precedes the first label in a range. */
void hive_start_labels(unsigned party);
long hive_prepare_labels(unsigned party, uintptr_t address, size_t size);
void hive_start_post(struct hive_post *post);

/* Gives zeroed memory to a label, or to HIVE_NOBODY. */
void hive_label(unsigned party, uintptr_t address, size_t size, unsigned label);
/* Zeroes memory and the HIVE_GAP after it, and makes it nobody's. */
void hive_wipe(unsigned party, uintptr_t address, size_t size);
/* The label that a new instance's memory starts with. */
unsigned hive_first_label(uint32_t index);

/* An instance has one label from the first of these until the second. The first
 * may wait for another thread. */
unsigned hive_hold_label(struct hive_post *post, uint32_t index);
void hive_release_label(struct hive_post *post, uint32_t index);
/* Between these, no instance gets or loses a label. */
void hive_lock_labels(unsigned party);
void hive_unlock_labels(unsigned party);
/* Takes the label of an instance that nobody is in. Needs that lock. */
void hive_forget_label(unsigned party, uint32_t index);
/* In the child of a fork, where no call is running, takes every label back. */
void hive_reset_labels(unsigned party);
/* How many labels the instances have to share, or 0 if each has its own. */
unsigned hive_shared_labels(unsigned party);

/* Lets `label` reach the lane's context, and nobody but the lobby. Both keep
 * its contents. */
void hive_open_context(struct hive_post *post, unsigned label);
void hive_close_context(struct hive_post *post);

/* Where the gates keep the lobby's stack pointer. */
uintptr_t *hive_lobby_pointer(struct hive_post *post);
/* Where a gate can reach the `size` bytes of the running call's message, if the
 * caller copies them there. It may be where they are. */
uintptr_t hive_lobby_room(struct hive_post *post, uintptr_t message,
                          size_t size);

/* Whether the process has been forked since the second was last called. */
bool hive_has_forked(unsigned party);
void hive_notice_fork(unsigned party);

#endif
