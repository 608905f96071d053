/* The trusted half's functions for instances. */
#ifndef HIVE_CORE_INSTANCES_H
#define HIVE_CORE_INSTANCES_H

#include "monitor.h"
#include "runtime/core/trusted.h"
#include "runtime/core/yield.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares `party`. */
#define HIVE_EACH_FAMILY(party)                                                \
  for (unsigned party = 1; (party) <= __hive_image.domain_count; (party)++)    \
    if (hive_has_instances(party))
/* NOLINTEND(bugprone-macro-parentheses) */

/* These run as requests. */

/* requests.c */
long hive_check_handle(uint64_t handle);
long hive_serve_instances(long request, uintptr_t a, uintptr_t b,
                          unsigned caller);

/* life.c */
long hive_open_family(unsigned party);
long hive_create_instance(unsigned party);
long hive_destroy_instance(unsigned party, uint32_t index);
long hive_grow_heap(struct hive_post *post, size_t size, bool beyond_quota);
long hive_shrink_heap(struct hive_post *post, uintptr_t address);

/* reset.c. The last is HIVE_REQUEST_FINISH_RESET. */
long hive_empty_heap(struct hive_post *post);
void hive_discard_instance(unsigned party, uint32_t index);
bool hive_lingers_in_instance(unsigned party, uint32_t index, uint32_t life);
long hive_finish_instance_reset(unsigned party, uint32_t index);

/* pool.c. Each that takes returns an index, or 0 when memory has run out. */
uint32_t hive_take_record(unsigned party);
uint32_t hive_take_node(unsigned party);
void hive_push_node(unsigned party, uint32_t *list, uint32_t node);
void hive_free_node(unsigned party, uint32_t node);
/* Adds `size` zeroed bytes, which are nobody's, to an instance's extents. */
uint32_t hive_take_extent(unsigned party, uint32_t index, size_t size);
/* Wipes the extent that `link` names, and removes it. */
void hive_free_extent(unsigned party, uint32_t index, uint32_t *link);

/* rights.c */
bool hive_may_manage(unsigned party, const struct hive_instance *instance,
                     uint64_t thread);
long hive_change_rights(long request, unsigned party,
                        struct hive_instance *instance, uint64_t thread,
                        uint64_t argument);
void hive_drop_rights(unsigned party, struct hive_instance *instance);

/* posts.c */
long hive_open_post(struct hive_thread *thread, unsigned party);
long hive_extend_post(struct hive_post *post);
void hive_close_posts(struct hive_thread *thread);
/* Ends the calls that the gates have dropped, but not in `busy` lanes. */
void hive_drop_instance_calls(struct hive_thread *thread, unsigned busy);

/* fork.c. `is_hinted` if the host says that it has forked. */
void hive_settle_forks(bool is_hinted);

/* These also run in a lane, or for a signal. */

/* rights.c */
bool hive_may_enter(unsigned party, const struct hive_instance *instance,
                    uint64_t thread);

/* life.c. Where the template has the variable at `address`, or 0. */
uintptr_t hive_find_in_template(uintptr_t address, unsigned party);
/* Copies the template to where an instance has its variables, and returns the
 * words that it has written. */
struct hive_range hive_load_variables(unsigned party,
                                      const struct hive_instance *instance,
                                      unsigned label);

/* reset.c. Resets the running instance, in which this is the only call. */
void hive_renew(struct hive_post *post);

/* outputs.c */
uintptr_t hive_deliver(uintptr_t copy, size_t size, struct hive_post *post);

/* switch.c. The monitor's gate for a request calls it, on the lane's stack. */
uintptr_t hive_switch(long what, uintptr_t a, uintptr_t b,
                      struct hive_post *post);

/* signals.c. The first returns whether the signal has been put off or has only
 * asked the thread to yield. The third fails if the call is dead. */
bool hive_intercept_signal(struct hive_signal_frame *frame,
                           struct hive_thread *thread);
void hive_interrupt_instance(struct hive_signal_frame *frame,
                             struct hive_thread *thread);
bool hive_continue_instance(struct hive_signal_frame *frame,
                            struct hive_thread *thread);

#endif
