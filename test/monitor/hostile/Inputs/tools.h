/* How the attack reaches its module and its victims. */
#ifndef TOOLS_H
#define TOOLS_H

#include "../../../../monitor/abi/dmi.h"
#include "../../../run/Inputs/check.h"
#include "module/hostile.h"
#include "victim.h"

#include <stdbool.h>
#include <sys/types.h>

enum { PAGE = HIVE_REALM_PAGE };

struct victim {
  pid_t pid;
  int orders, answers, errors;
  struct layout layout;
};

long ask_module(enum hostile_command command, struct hostile_request request);
#define KERNEL(command, list, ...)                                             \
  ask_module(command, (struct hostile_request){{__VA_ARGS__}, list})
#define MONITOR(call, ...)                                                     \
  KERNEL(HOSTILE_CALL, NULL, DMI_BASE + (call), __VA_ARGS__)

/* `launch` does not wait for the victim to be ready. */
struct victim launch(const char *monitor);
struct victim start(const char *monitor);
void send_order(const struct victim *victim, enum order order);
bool is_well(const struct victim *victim);
bool obeys(const struct victim *victim, enum order order);
/* Writes to the process's memory, even where that is read-only. */
void poke(const struct victim *victim, uintptr_t address, uint32_t value);
/* Returns its status. What it wrote to stderr has to contain `report`. */
int finish(const struct victim *victim, const char *report);

/* Gives the Realm, and those of the `closed` pages that the monitor is using. */
uint64_t find_realm(const struct victim *victim,
                    const struct hostile_pages *closed,
                    struct hostile_pages *live);
long pages_held(void);
void await_no_pages(void);

/* Runs both at once, each on its own core. */
void race(void (*first)(void), void (*second)(void));

#endif
