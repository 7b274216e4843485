/* What the plugin needs to know of a core. Each harness/cores/CORE/timing.c defines `core_model`,
 * and the plugin is linked with one of them. */
#ifndef MODEL_H
#define MODEL_H

#include "effects.h"
#include "instruction.h"

/* All that the cost of an instruction can depend on of those before it. It is zero at a region's
 * start, and zero but for `branched` after a taken branch. It has no padding, so memcmp can
 * compare it. */
typedef struct {
    uint8_t history[7]; /* laid out as the model likes */
    bool branched;      /* the last instruction is known to have branched */
} pipeline;

/* The plugin keeps the answers, so each may depend only on its arguments. */
typedef struct {
    const char *target;                              /* the architecture, as QEMU calls it */
    void (*decode)(instruction *out, uint32_t code); /* one of instruction.h */
    const instruction_set *effects;                  /* for the tracker */
    /* The time of `next` if it does not branch, and the pipeline after it. */
    unsigned (*step)(pipeline *state, const instruction *next);
    /* More time if it does branch. */
    unsigned (*taken)(const instruction *branch);
    /* More time for an access that misses its alignment. Unused if no instruction has one. */
    unsigned (*misaligned)(unsigned alignment, uint64_t address);
} model;

extern const model core_model;

#endif
