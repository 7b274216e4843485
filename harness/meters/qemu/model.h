/* What the plugin needs to know of a processor: how to read an instruction, and what it costs. */
#ifndef MODEL_H
#define MODEL_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    FLOW_NEXT,
    FLOW_CONDITIONAL, /* a branch that carries its own condition */
    FLOW_JUMP,        /* any other branch or call; in Thumb, an IT may still give it a condition */
    FLOW_RETURN
} flow_kind;

typedef enum {
    UNIT_OTHER,
    UNIT_ALU,
    UNIT_NOP,
    UNIT_IT,
    UNIT_LOAD,
    UNIT_LOAD_MANY, /* LDRD, LDM, POP */
    UNIT_STORE,     /* with an immediate offset */
    UNIT_STORE_SLOW /* with a register offset; VSTR */
} unit_kind;

typedef struct {
    uint64_t pc;
    uint8_t size;
    flow_kind flow;
    bool accesses_memory, variable_time;

    /* The rest matters only to a cycle model. */
    unit_kind unit;
    uint8_t cycles;       /* alone, and if it does not branch */
    uint8_t taken_cycles; /* more if it does */
    uint8_t conditions;   /* how many instructions an IT governs */
    uint8_t alignment;    /* 2 or 4 if the address may be unaligned, else 0 */
    /* Sets of registers. */
    uint16_t address, results, written_back;
} instruction;

/* All that the cost of an instruction can depend on of those before it. Zero at a region's start.
 * It has no padding, so memcmp can compare it. */
typedef struct {
    uint16_t results, written_back;
    uint8_t unit;
    uint8_t flags;
    uint8_t conditions; /* instructions left in the IT block */
    uint8_t starving;   /* 1 after a multi-cycle instruction; one more for each that straddles */
} pipeline;

enum {
    PIPELINE_BRANCHED = 1, /* the last instruction is known to have branched */
    PIPELINE_NARROW = 2    /* it had 16 bits */
};

typedef struct {
    const char *name;
    const char *target; /* as QEMU calls it */
    /* `code` has the bytes in little-endian order. `out` is zero but for its `pc`. */
    void (*decode)(instruction *out, uint32_t code);
    /* The time of `next`, and the pipeline after it. */
    unsigned (*step)(pipeline *state, const instruction *next);
    /* More time for an access of this alignment. Unused if no instruction has an alignment. */
    unsigned (*misaligned)(unsigned alignment, uint64_t address);
} model;

extern const model cortex_m4_model, instructions_model;

void thumb_decode(instruction *out, uint32_t code);

#endif
