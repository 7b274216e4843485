/* Scalar floating point. */
#include "arm64_effects.h"

/* The bytes of a number of that type; 0 if reserved. */
static unsigned size_of(unsigned type) {
    static const uint8_t sizes[4] = {4, 8, 0, 2};
    return sizes[type];
}

static void convert(effects *out, uint32_t code, unsigned size, bool from_integer) {
    if (from_integer) {
        mix(out, v(rd(code), size), SPANS(x(rn(code), integer_size(code))));
    } else {
        mix(out, x(rd(code), integer_size(code)), SPANS(v(rn(code), size)));
    }
}

static bool fixed_point(effects *out, uint32_t code, unsigned size) {
    unsigned operation = field(code, 20, 17);
    convert(out, code, size, operation == 1);
    return (operation == 1 || operation == 12) && (bit(code, 31) || bit(code, 15));
}

/* FMOV between an integer register and that lane. */
static void move_bits(effects *out, uint32_t code, unsigned index, unsigned size) {
    if (bit(code, 16)) {
        move(out, v_lane(rd(code), index, size), x(rn(code), size));
    } else {
        move(out, x(rd(code), size), v_lane(rn(code), index, size));
    }
}

static bool with_integer(effects *out, uint32_t code, unsigned size) {
    unsigned operation = field(code, 18, 17), rounding = field(code, 20, 19);
    if (operation == 3) {
        move_bits(out, code, 0, size);
        return !rounding && (size == 2 || size == integer_size(code));
    }
    convert(out, code, size, operation == 1);
    return !operation || !rounding;
}

static bool one_source(effects *out, uint32_t code, unsigned size) {
    enum { FMOV = 0, FSQRT = 3 };
    unsigned opcode = field(code, 20, 15);
    span n = v(rn(code), size);
    if (opcode / 4 == 1) { /* FCVT, which has half precision in ARMv8.0 */
        unsigned result = size_of(opcode % 4);
        out->extension = NULL;
        mix(out, v(rd(code), result), SPANS(n));
        return result && result != size;
    }
    if (opcode == FSQRT) {
        add_step(out, STEP_TIME, NOTHING, SPANS(n));
    }
    if (opcode == FMOV) {
        move(out, v(rd(code), size), n);
    } else {
        mix(out, v(rd(code), size), SPANS(n));
    }
    return opcode < 16 && opcode != 13;
}

static bool data_processing(effects *out, uint32_t code, unsigned size) {
    enum { FDIV = 1, FNMUL = 8 };
    span to = v(rd(code), size), n = v(rn(code), size), m = v(rm(code), size);
    unsigned opcode = field(code, 15, 12);
    switch (field(code, 11, 10)) {
    case 1: /* FCCMP */
        mix(out, FLAGS, SPANS(n, m, tested_by(opcode)));
        return true;
    case 2:
        if (opcode == FDIV) {
            add_step(out, STEP_TIME, NOTHING, SPANS(n, m));
        }
        mix(out, to, SPANS(n, m));
        return opcode <= FNMUL;
    case 3: /* FCSEL */
        mix(out, to, SPANS(n, m, tested_by(opcode)));
        return true;
    }
    if (opcode % 2) { /* FMOV of an immediate */
        constant(out, to);
        return !rn(code);
    }
    if (opcode == 2) { /* FCMP */
        mix(out, FLAGS, SPANS(n, bit(code, 3) ? NOTHING : m));
        return !field(code, 2, 0);
    }
    return opcode % 8 == 4 && one_source(out, code, size);
}

bool arm64_float(effects *out, uint32_t code) {
    if ((code & 0xfffefc00) == 0x9eae0000) {
        move_bits(out, code, 1, 8);
        return true;
    }
    unsigned size = size_of(field(code, 23, 22));
    if (!size || bit(code, 29)) {
        return false;
    }
    out->extension = size == 2 ? "fp16" : NULL;
    if (bit(code, 24)) { /* FMADD and the like */
        spans from = SPANS(v(rn(code), size), v(rm(code), size), v(ra(code), size));
        mix(out, v(rd(code), size), from);
        return !bit(code, 31);
    }
    if (!bit(code, 21)) {
        return fixed_point(out, code, size);
    }
    if (!field(code, 15, 10)) {
        return with_integer(out, code, size);
    }
    return !bit(code, 31) && data_processing(out, code, size);
}
