/* A recipe says where each byte of one register's new value comes from, in terms of the registers
 * before the instruction. It starts as {0}, which makes every byte a constant. */
#ifndef ARM64_RECIPE_H
#define ARM64_RECIPE_H

#include "arm64_effects.h"

typedef struct {
    bool copy; /* of its one source; else it depends on them all */
    spans from;
} ingredient;

typedef struct {
    ingredient bytes[16];
} recipe;

/* So many `bits` of `source` go from one position to another. The result's other bits are those of
 * `around`, or else zeros; with `sign`, those above repeat the field's highest. */
typedef struct {
    span source, around;
    unsigned from, to, bits;
    bool sign;
} bitfield;

void recipe_copy(recipe *plan, unsigned at, span from);
void recipe_mix(recipe *plan, unsigned at, unsigned size, spans from);
void recipe_field(recipe *plan, unsigned at, unsigned size, bitfield moved);

/* Reverses the order of the elements within each container. */
void recipe_reverse(recipe *plan, span from, unsigned element, unsigned container);

/* How many bytes from `at` on, and below `end`, have the same ingredient. */
unsigned recipe_run(const recipe *plan, unsigned at, unsigned end);

/* Adds few steps that give a whole register that value. */
void recipe_write(effects *out, const recipe *plan, span whole);

#endif
