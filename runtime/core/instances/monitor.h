/* What instances need from a monitor. It is no table of functions: on x86-64 a
 * change of instance cannot reach the trusted half's state, nor afford the
 * calls.
 *
 * A *label* says which instance may touch a chunk of memory. Ranges are whole
 * chunks. Each architecture has an instance_labels.h, with these:
 *
 *   hive_label           gives zeroed memory to a label, or to HIVE_NOBODY
 *   hive_label_of        the label that some memory has now
 *   hive_wipe            zeroes it and the HIVE_GAP after it, for nobody
 *   hive_hold_label      an instance has one label from this, which may wait,
 *   hive_release_label     until this
 *   hive_lock_labels     no instance gets or loses a label from this,
 *   hive_unlock_labels     until this
 *   hive_open_context    lets a label reach the lane's context
 *   hive_close_context   gives that back to the lobby; both keep its contents
 *   hive_lobby_pointer   where the gates keep the lobby's stack pointer
 *   hive_lobby_room      where a gate can reach a copy of the running call's
 *                          message, or else the message itself
 *   hive_has_forked      whether there was a fork since hive_notice_fork
 *
 * A monitor may divide the instances into *groups*, which have the same labels
 * and share no page. Holding a label takes the thread to its group.
 *
 *   hive_group_of        an instance's group; they are used from 0 upwards
 *   hive_visit_group     lets trusted code reach one group's pages; returns
 *                          the group before, or an error if this is new
 *   hive_give_to_group   hands a group some of the keeper's pages
 *   hive_claim_stack     does so with part of the running call's stack
 */
#ifndef HIVE_INSTANCES_MONITOR_H
#define HIVE_INSTANCES_MONITOR_H

#include "post.h"

#include <instance_labels.h>

/* The rest are for requests. The second precedes the first label in a range. */
void hive_start_labels(unsigned party);
long hive_prepare_labels(unsigned party, uintptr_t address, size_t size);
void hive_start_post(struct hive_post *post);

/* The label that a new instance's memory starts with. */
unsigned hive_first_label(unsigned party, uint32_t index);
/* Takes the label of an instance that nobody is in. Needs the lock. */
void hive_forget_label(unsigned party, uint32_t index);
/* In the child of a fork, where no call is running, takes every label back. */
void hive_reset_labels(unsigned party);
/* How many labels the instances have to share, or 0 if each has its own. */
unsigned hive_shared_labels(unsigned party);

void hive_notice_fork(unsigned party);

#endif
