/* The Cortex-M4's timing at zero wait states: the rules that involve more than one instruction.
 * docs/meters.md has them as a table, and thumb.c has what each instruction costs alone. */
#include "model.h"

#define STRADDLERS_BEFORE_STALL 3

/* Loads and stores overlap with their neighbours unless an address has to wait. */
static int overlap(const pipeline *before, const instruction *next) {
    bool waits = next->address & (before->results | before->written_back);
    bool loads = next->unit == UNIT_LOAD || next->unit == UNIT_LOAD_MANY;
    bool stores = next->unit == UNIT_STORE || next->unit == UNIT_STORE_SLOW;

    switch (before->unit) {
    case UNIT_LOAD:
        return -(!waits && (next->unit == UNIT_LOAD || stores || next->unit == UNIT_NOP));
    case UNIT_STORE:
        return loads || (stores && waits);
    case UNIT_ALU:
        return next->unit == UNIT_IT && before->flags & PIPELINE_NARROW ? -1 : waits;
    default:
        return 0;
    }
}

static unsigned step(pipeline *state, const instruction *next) {
    int cycles = next->cycles + overlap(state, next);

    /* A 32-bit instruction that is not word-aligned takes two fetches. */
    bool straddles = next->size == 4 && next->pc % 4;
    if (straddles && state->flags & PIPELINE_BRANCHED) {
        cycles++;
    }
    uint8_t starving = next->cycles > 1;
    if (!starving && straddles && state->starving == STRADDLERS_BEFORE_STALL) {
        cycles++;
    } else if (!starving && straddles && state->starving) {
        starving = state->starving + 1;
    }

    /* A branch to the very next instruction cannot be told by where the program goes. */
    bool branches = next->flow >= FLOW_JUMP && !state->conditions;
    *state = (pipeline){
        .results = next->results,
        .written_back = next->written_back,
        .unit = (uint8_t)next->unit,
        .flags = (branches ? PIPELINE_BRANCHED : 0) | (next->size == 2 ? PIPELINE_NARROW : 0),
        .conditions = state->conditions ? state->conditions - 1 : next->conditions,
        .starving = starving,
    };
    return (unsigned)cycles;
}

/* The bus splits an unaligned access into aligned bytes and halfwords. */
static unsigned misaligned(unsigned alignment, uint64_t address) {
    return alignment == 4 && address % 2 ? 2 : 1;
}

const model cortex_m4_model = {.name = "cortex-m4",
                               .target = "arm",
                               .decode = thumb_decode,
                               .step = step,
                               .misaligned = misaligned};
