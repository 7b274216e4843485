/* What the meters share: options, symbols, the call tree, the hang limit, the trace and the report.
 * docs/internals/meters.md describes the options and the report. A meter runs like this:
 *
 *     meter_configure_text(argument);
 *     after the call at meter.options.begin:    meter_open();
 *     after a call or return, and on reaching
 *     another function in any other way:        meter_move(meter_function_at(pc), pc, how, ...);
 *     for each instruction, or run of them:     meter_add(time, instructions);
 *     if meter_lists(), for each charge:        meter_list(pc, rule, time);
 *     if meter.options.trace:                   meter_trace(kind, pc, value);
 *     as the stack grows in counted functions:  meter_reach(depth, pc);
 *     every million instructions or so:         meter_check_hang(pc);
 *     on arriving at options.end or .fault:     meter_close();
 *
 * meter_add and meter_trace have no effect outside a region and in uncounted functions. */
#ifndef METER_H
#define METER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "../../firmware/server/shown.h"

#define METER_NO_ADDRESS UINT64_MAX
#define METER_NO_FUNCTION (-1)
#define METER_ANY_ROOM INT64_MAX
#define METER_MOST_GROUPS 64
#define METER_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

typedef struct {
    uint64_t begin, end;
    uint64_t fault, stack, touch; /* METER_NO_ADDRESS unless given */
    double seconds;               /* 0 for no limit */
    bool trace, track, listing;
    uint64_t slow_start, slow_end;   /* a slower bank of RAM; both 0 if there is none */
    uint64_t flash_start, flash_end; /* flash that has wait states; both 0 if there is none */
    unsigned wait_states, code_lines, data_lines; /* its wait states, and the size of its caches */
    const char *chunk, *origins, *unset;          /* the tracker's files, or NULL */
} meter_options;

/* One function, as reached by one chain of calls. */
typedef struct meter_node {
    uint64_t time, instructions; /* its own */
    uint64_t calls;
    uint64_t chosen; /* a bit for each group of chosen functions that it is in */
    int32_t function;
    int32_t number; /* its place in the report; -1 for the root, which is no function */
    bool counted;
    struct meter_node *parent, *child, *sibling;
    struct meter_node *next; /* by number */
} meter_node;

typedef struct {
    meter_node *node; /* the one that is running; never NULL */
    bool open;        /* inside a region */
    meter_options options;
    struct {
        uint64_t room; /* as the firmware has shown it, or METER_ANY_ROOM */
        int64_t deepest;
        bool unseen; /* the stack pointer may have gone deeper */
    } stack;
    void (*write_more)(FILE *out); /* if set, it adds fields to each report */
} meter_state;

extern meter_state meter;

/* Each option is NAME=VALUE. In the text form commas separate them, and ",," is a comma, as it is
 * for QEMU. Both read the symbols, open the report, and exit on a wrong option. */
void meter_configure(int count, char **options);
void meter_configure_text(const char *text);

/* Prints the message and exits with status 2. */
void meter_die(const char *format, ...) __attribute__((noreturn, format(printf, 1, 2)));

/* Zeroed memory. Exits if there is none. */
void *meter_allocate(size_t count, size_t size);

/* Exits if the file cannot be read. */
FILE *meter_open_to_read(const char *path);

/* The line of the symbols file, or METER_NO_FUNCTION. A binary search: keep the answer. */
int32_t meter_function_at(uint64_t address);

/* A bit for each group of chosen functions that a function is in. */
uint64_t meter_groups_of(int32_t function);

/* Whether the tracker is to take a function's stack frame as written when it makes a call. */
bool meter_has_written_frame(int32_t function);

/* Starts a region afresh. */
void meter_open(void);

/* Writes the report of the open region, if there is one. */
void meter_close(void);

/* Writes a report with a fault, even outside a region, and exits with status 1. */
void meter_stop(const char *kind, uint64_t pc, const char *format, ...)
    __attribute__((noreturn, format(printf, 3, 4)));

/* Stops the program if the open region has used up its processor time. Costs a system call. */
void meter_check_hang(uint64_t pc);

typedef enum {
    METER_JUMPED, /* or ran on from the instruction before */
    METER_CALLED,
    METER_RETURNED
} meter_arrival;

/* Says that the instruction at `pc` runs now. Only a call has a `return_address`. */
void meter_move(int32_t function, uint64_t pc, meter_arrival how, uint64_t return_address);

/* The stack pointer is so many bytes below its start. Stops the program if there is no room. */
void meter_reach(int64_t depth, uint64_t pc);

typedef struct {
    lb_shown kind;
    uint64_t start, end;
} meter_shown;

/* Takes an address that the load at options.touch uses. True if that completes a message. */
bool meter_touch(uint64_t address, meter_shown *out);

/* Whether the function that runs now is to be listed. */
static inline bool meter_lists(void) {
    return meter.options.listing && meter.node->chosen;
}

/* Records part of what meter_add charges. `rule` is a literal that names a stall or a saving, or
 * NULL, once for each time that the instruction runs, for its cost by itself. */
void meter_list(uint64_t pc, const char *rule, int64_t time);

/* Charges the function that runs now. */
static inline void meter_add(uint64_t time, uint64_t instructions) {
    meter.node->time += time;
    meter.node->instructions += instructions;
}

typedef enum {
    /* A branch, skip, jump, call or return. The value is where it went, plus METER_CALLS if that
     * was a call; or METER_RETURNS. A call that always goes to one place may be left out. */
    METER_BRANCH,
    METER_ADDRESS, /* a load or store; the value is the address */
    METER_KINDS
} meter_kind;

#define METER_RETURNS 0u
#define METER_CALLS 1u /* no instruction has an odd address */

/* All that one instruction did under one chain of calls, in constant space. */
typedef struct meter_site {
    const meter_node *node;
    uint64_t pc, count, hash;
    uint64_t lowest, highest; /* of the values */
    meter_kind kind;
    struct meter_site *next;
} meter_site;

#define METER_RECENT_SITES (1u << 16)
extern meter_site *meter_recent_sites[METER_KINDS][METER_RECENT_SITES];
meter_site *meter_find_site(meter_kind kind, uint64_t pc);

/* Records what the instruction at `pc` did. Call it while its function is the one that runs. */
static inline void meter_trace(meter_kind kind, uint64_t pc, uint64_t value) {
    meter_site **recent = &meter_recent_sites[kind][pc / 2 % METER_RECENT_SITES];
    meter_site *site = *recent;
    if (METER_UNLIKELY(!site || site->pc != pc || site->node != meter.node)) {
        site = *recent = meter_find_site(kind, pc);
    }
    /* A bijection of the hash for each value, so one differing value always shows. The factor is
     * 2^64 divided by the golden ratio. */
    site->hash = ((site->hash << 29 | site->hash >> 35) + value) * UINT64_C(0x9e3779b97f4a7c15);
    site->count++;
    site->lowest = value < site->lowest ? value : site->lowest;
    site->highest = value > site->highest ? value : site->highest;
}

#endif
