/* The single-precision FPU. It can load, store and move d0 to d15, but not compute with them. */
#include "thumb_effects.h"

#define FLOAT_FLAGS bytes_at(AT_FLOAT_FLAGS, 1)
#define MODE bytes_at(AT_FLOAT_MODE, 1)
#define EXCEPTIONS bytes_at(AT_FLOAT_EXCEPTIONS, 1)

/* `words` from a register whose number is in two fields, which a double has the other way round. */
static span floats(effects *out, unsigned four, unsigned one, bool is_double, unsigned words) {
    unsigned start = is_double ? one << 5 | four << 1 : four << 1 | one;
    refuse_if(out, !words || start + words > 32);
    return bytes_at(AT_FLOATS + 4 * start, 4 * words);
}

static void move(effects *out, bool to_core, unsigned t, span other) {
    refuse_if(out, t == PC);
    add_step(out, STEP_MOVE, to_core ? into(t) : other, SPANS(to_core ? other : reg(t)));
}

static void move_two(effects *out, unsigned first, unsigned second) {
    unsigned t = bits(second, 12, 4), t2 = bits(first, 0, 4);
    bool to_core = bits(first, 4, 1);
    span both = floats(out, bits(second, 0, 4), bits(second, 5, 1), bits(second, 8, 1), 2);
    refuse_if(out, (second & 0xd0) != 0x10 || (to_core && t == t2));
    move(out, to_core, t, part_of(both, 0, 4));
    move(out, to_core, t2, part_of(both, 4, 4));
}

static void move_status(effects *out, bool to_core, unsigned t) {
    if (to_core && t == PC) {
        mix(out, FLAGS, SPANS(FLOAT_FLAGS));
    } else if (to_core) {
        mix(out, part_of(into(t), 0, 1), SPANS(EXCEPTIONS))->zeros = 1;
        mix(out, part_of(into(t), 2, 2), SPANS(FLOAT_FLAGS, MODE));
    } else {
        refuse_if(out, t == PC);
        mix(out, EXCEPTIONS, SPANS(part_of(reg(t), 0, 1)));
        mix(out, MODE, SPANS(part_of(reg(t), 2, 2)));
        mix(out, FLOAT_FLAGS, SPANS(part_of(reg(t), 3, 1)));
    }
}

static void move_one(effects *out, unsigned first, unsigned second) {
    unsigned t = bits(second, 12, 4), which = bits(first, 5, 3);
    bool to_core = bits(first, 4, 1), is_double = bits(second, 8, 1);
    refuse_if(out, bits(second, 0, 7) != 0x10);
    if ((first & 0xef) == 0xe1 && !bits(second, 7, 2)) {
        move_status(out, to_core, t);
    } else { /* `which` chooses the half of a double */
        span named = floats(out, bits(first, 0, 4), bits(second, 7, 1), is_double, 1);
        refuse_if(out, which > is_double);
        move(out, to_core, t, part_of(named, 4 * which, 4));
    }
}

static void load_or_store(effects *out, unsigned first, unsigned second) {
    bool before = bits(first, 8, 1), up = bits(first, 7, 1), back = bits(first, 5, 1);
    bool is_double = bits(second, 8, 1), is_one = before && !back;
    unsigned count = bits(second, 0, 8);
    unsigned words = is_one ? 1u + is_double : count & ~(unsigned)is_double;
    int32_t offset = (up ? 4 : -4) * (int32_t)count;
    transfer how = {bits(first, 4, 1), bits(first, 0, 4), NOTHING, before ? offset : 0,
                    back ? offset : 0};
    span data = floats(out, bits(second, 12, 4), bits(first, 6, 1), is_double, words);
    refuse_if(out, !is_one && (before == up || how.base == PC));
    thumb_transfer(out, how, &data, 1);
}

/* `from` leaves its last place free. */
static void calculate(effects *out, span to, spans from) {
    from.each[MOST_SOURCES - 1] = bytes_at(AT_FLOAT_MODE, 2); /* the exceptions accumulate */
    mix(out, EXCEPTIONS, from);
    from.each[MOST_SOURCES - 1] = MODE;
    mix(out, to, from);
}

static void one_operand(effects *out, unsigned which, bool variant, span d, span m) {
    enum { MOV_ABS, NEG_SQRT, FROM_HALF, TO_HALF, CMP, CMP_ZERO };
    enum { INTEGERS = 1 << 8 | 1 << 12 | 1 << 13, FIXED = 3 << 10 | 3 << 14 };
    if (which == MOV_ABS && !variant) {
        add_step(out, STEP_MOVE, d, SPANS(m));
    } else if (which == MOV_ABS || (which == NEG_SQRT && !variant)) {
        add_step(out, STEP_LANES, d, SPANS(m))->lane = 1;
    } else if (which == NEG_SQRT) {
        add_step(out, STEP_TIME, NOTHING, SPANS(m));
        calculate(out, d, SPANS(m));
    } else if (which == FROM_HALF) {
        calculate(out, d, SPANS(part_of(m, 2 * variant, 2)));
    } else if (which == TO_HALF) {
        calculate(out, part_of(d, 2 * variant, 2), SPANS(m));
    } else if (which == CMP || which == CMP_ZERO) {
        refuse_if(out, which == CMP_ZERO && m.at != AT_FLOATS);
        calculate(out, FLOAT_FLAGS, SPANS(d, which == CMP ? m : NOTHING));
    } else { /* VCVT, which converts fixed point in place */
        refuse_if(out, !bits(INTEGERS | FIXED, which, 1));
        calculate(out, d, SPANS(bits(FIXED, which, 1) ? d : m));
    }
}

static void compute(effects *out, unsigned first, unsigned second) {
    enum { MLA, NMLA, MUL, ADD_SUB, DIV = 8, FNMA, FMA, OTHER };
    unsigned which = bits(first, 4, 4) & ~4u;
    bool variant = bits(second, 6, 1);
    span d = floats(out, bits(second, 12, 4), bits(first, 6, 1), false, 1);
    span n = floats(out, bits(first, 0, 4), bits(second, 7, 1), false, 1);
    span m = floats(out, bits(second, 0, 4), bits(second, 5, 1), false, 1);
    refuse_if(out, bits(second, 8, 1));
    if (which == OTHER && variant) {
        one_operand(out, bits(first, 0, 4), bits(second, 7, 1), d, m);
    } else if (which == OTHER) { /* VMOV of an immediate */
        refuse_if(out, bits(second, 4, 4));
        mix(out, d, NO_SPANS);
    } else if (which == DIV) {
        refuse_if(out, variant);
        add_step(out, STEP_TIME, NOTHING, SPANS(n, m));
        calculate(out, d, SPANS(n, m));
    } else {
        calculate(out, d, SPANS(n, m, which == MUL || which == ADD_SUB ? NOTHING : d));
    }
    thumb_untangle(out);
}

void thumb_float(effects *out, unsigned first, unsigned second) {
    if (first >= 0xef00 || bits(second, 9, 3) != 5) { /* another coprocessor */
        out->unknown = true;
    } else if ((first & 0xffe0) == 0xec40) {
        move_two(out, first, second);
    } else if (first < 0xee00) {
        load_or_store(out, first, second);
    } else if (bits(second, 4, 1)) {
        move_one(out, first, second);
    } else {
        compute(out, first, second);
    }
}
