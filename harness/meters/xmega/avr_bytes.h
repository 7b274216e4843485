/* Where the tracker keeps the AVR's registers and flags. r0-r31 come first. */
#ifndef XMEGA_AVR_BYTES_H
#define XMEGA_AVR_BYTES_H

#include "chip.h"
#include "effects.h"

/* In this order, most instructions write one run of flags. I has no byte: it is never secret. */
enum { AT_Z = 32, AT_N, AT_S, AT_V, AT_C, AT_H, AT_T, AT_RAMPD };

#define NOTHING bytes_at(0, 0)

static inline span one(unsigned at) {
    return bytes_at(at, 1);
}

static inline span two(unsigned at) {
    return bytes_at(at, 2);
}

static inline span run_of(unsigned first, unsigned last) {
    return bytes_at(first, last - first + 1);
}

/* RAMPD to SPH follow the flags, in the order of their I/O addresses. */
static inline span control(unsigned address) {
    return one(AT_RAMPD + address - RAMPD);
}

static inline span flag_of(uint8_t mask) {
    static const uint8_t places[] = {AT_C, AT_Z, AT_N, AT_V, AT_S, AT_H, AT_T};
    const unsigned bit = (unsigned)__builtin_ctz(mask);
    return bit < sizeof places ? one(places[bit]) : NOTHING;
}

static inline step *mix(effects *out, span to, spans from) {
    return add_step(out, STEP_MIX, to, from);
}

static inline void copy(effects *out, span to, span from) {
    add_step(out, STEP_MOVE, to, SPANS(from));
}

#endif
