/* Branches, hints, barriers and the special registers. */
#include "thumb_effects.h"

#define FLAGS_AND_Q bytes_at(AT_C, 4)

/* The special registers' numbers. Those below MSP are views of the status register. */
enum { WITHOUT_FLAGS = 4, MSP = 8, PSP, PRIMASK = 16, CONTROL = 20 };

span thumb_tested(unsigned condition) {
    /* EQ, CS, MI, VS, HI, GE, GT, AL */
    static const span tested[] = {{AT_NZ, 1}, {AT_C, 1},  {AT_NZ, 1}, {AT_V, 1},
                                  {AT_C, 2},  {AT_NZ, 2}, {AT_NZ, 2}, {0, 0}};
    return tested[condition / 2];
}

void thumb_branch(effects *out, span decider, bool calls) {
    out->jumps = true;
    out->calls = calls;
    if (decider.size) {
        add_step(out, STEP_BRANCH, NOTHING, SPANS(decider));
    }
    if (calls) {
        mix(out, into(LR), NO_SPANS);
    }
}

/* In place of the last two conditions are UDF and SVC, which raise exceptions. */
void thumb_branch_if(effects *out, unsigned condition) {
    refuse_if(out, condition >= ALWAYS);
    out->condition = (uint8_t)condition;
    out->tested = thumb_tested(condition);
    thumb_branch(out, out->tested, false);
}

static void read_special(effects *out, unsigned d, unsigned special) {
    word value = thumb_constant(0);
    if (special < WITHOUT_FLAGS) {
        value.byte[2].from = SPANS(GE);
        value.byte[3].from = SPANS(NOTHING, FLAGS_AND_Q);
    }
    if (special < MSP) {
        thumb_write(out, into(d), value);
    } else {
        mix(out, into(d), SPANS(SYSTEM, special <= PSP ? reg(SP) : NOTHING));
    }
}

static void write_special(effects *out, unsigned n, unsigned special, unsigned mask) {
    if (special < WITHOUT_FLAGS && mask & 2) {
        mix(out, FLAGS_AND_Q, SPANS(part_of(reg(n), 3, 1)));
    }
    if (special < WITHOUT_FLAGS && mask & 1) {
        mix(out, GE, SPANS(part_of(reg(n), 2, 1)));
    }
    if (special == MSP || special == PSP || special == CONTROL) {
        mix(out, into(SP), SPANS(SYSTEM, reg(n), reg(SP)));
        mix(out, SYSTEM, SPANS(SYSTEM, reg(n), reg(SP)));
    } else if (special >= PRIMASK) {
        mix(out, SYSTEM, SPANS(SYSTEM, reg(n)));
    }
}

static void miscellaneous(effects *out, unsigned first, unsigned second) {
    unsigned n = bits(first, 0, 4), d = bits(second, 8, 4), special = bits(second, 0, 8);
    bool exists = special <= PSP || (special >= PRIMASK && special <= CONTROL);
    if ((first & 0xfff0) == 0xf380 && (second & 0xf300) == 0x8000) {
        refuse_if(out, !exists || n == PC);
        write_special(out, n, special, bits(second, 10, 2));
    } else if (first == 0xf3ef && (second & 0xf000) == 0x8000) {
        refuse_if(out, !exists || d == PC);
        read_special(out, d, special);
    } else {
        bool hint = first == 0xf3af && (second & 0xff00) == 0x8000;
        bool barrier = first == 0xf3bf && second >= 0x8f40 && second < 0x8f70;
        bool clrex = first == 0xf3bf && second == 0x8f2f;
        refuse_if(out, !hint && !barrier && !clrex);
    }
}

void thumb_control(effects *out, unsigned first, unsigned second) {
    bool links = bits(second, 14, 1);
    if (bits(second, 12, 1)) {
        thumb_branch(out, NOTHING, links);
    } else if (links) { /* BLX to ARM code */
        out->unknown = true;
    } else if (bits(first, 6, 4) < ALWAYS) {
        thumb_branch_if(out, bits(first, 6, 4));
    } else {
        miscellaneous(out, first, second);
    }
}
