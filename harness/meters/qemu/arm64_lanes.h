/* Advanced SIMD arithmetic, in three parts: arm64_opcodes.c lists the operations, arm64_vector.c
 * finds the one that is encoded, and arm64_lanes.c says which lanes go where. */
#ifndef ARM64_LANES_H
#define ARM64_LANES_H

#include "arm64_effects.h"

/* The encoded size is that of the narrower lanes. */
typedef enum {
    SAME,   /* all lanes are alike */
    LONG,   /* the result's are twice as wide */
    WIDE,   /* so are the first operand's */
    NARROW, /* the operands' are twice as wide */
    PAIRS,  /* each comes of two neighbours in the operands, put end to end */
    ACROSS  /* one comes of all */
} lane_shape;

enum {
    ACCUMULATES = 1 << 0,
    CANCELS = 1 << 1, /* with one register as both operands, it gives a constant */
    TIMED = 1 << 2,
    /* Lanes that are not as the size field says: */
    FLOAT = 1 << 3, /* its lower bit picks single or double precision */
    HALF = 1 << 4,
    BYTES = 1 << 5,
    TWICE = 1 << 6,
    /* It only shifts: */
    LEFT = 1 << 7,
    RIGHT = 1 << 8,
    INSERTS = 1 << 9,
};

typedef struct {
    uint8_t opcode;
    uint8_t u, vector, scalar; /* sets: of values of the U bit, and of the size field */
    lane_shape shape;
    uint16_t traits;
    const char *extension;
} lane_operation;

/* Each ends at an empty set `u`. */
extern const lane_operation arm64_three_same[], arm64_three_extra[], arm64_three_different[],
    arm64_two_registers[], arm64_across[], arm64_shifts[], arm64_by_element[];

typedef struct {
    const lane_operation *operation;
    unsigned lane, shift;
    bool scalar, half;
    span m;       /* the whole second operand, if there is one */
    span element; /* or the one lane that takes its place */
} lane_instruction;

void arm64_lanes(effects *out, uint32_t code, const lane_instruction *it);

#endif
