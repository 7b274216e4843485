/* The steps of loads and stores, and their wide encodings. */
#include <stddef.h>

#include "thumb_effects.h"

static void write_back(effects *out, transfer how) {
    if (how.change && how.base == SP) {
        add_step(out, STEP_STACK_MOVES, NOTHING, NO_SPANS)->offset = how.change;
    } else if (how.change) {
        mix(out, into(how.base), SPANS(reg(how.base)));
    }
}

step *thumb_transfer(effects *out, transfer how, const span *data, unsigned count) {
    bool moves_first = how.base == SP && how.change == how.offset;
    refuse_if(out, how.base == PC && !how.load);
    if (moves_first) {
        write_back(out, how);
    }
    add_step(out, STEP_ADDRESS, NOTHING, SPANS(reg(how.base), how.index));
    if (how.base == SP && !how.index.size) {
        add_step(out, STEP_STACK_SHOWS, NOTHING, NO_SPANS)->offset = moves_first ? 0 : how.offset;
    }
    step *added = NULL;
    for (unsigned i = 0, offset = 0; i < count;) {
        span run = data[i++];
        while (i < count && data[i].at == run.at + run.size) {
            run.size += data[i++].size;
        }
        added = how.load ? add_step(out, STEP_LOAD, run, NO_SPANS)
                         : add_step(out, STEP_STORE, NOTHING, SPANS(run));
        added->offset = (int32_t)offset;
        offset += run.size;
    }
    if (!moves_first) {
        write_back(out, how);
    }
    return added;
}

void thumb_single(effects *out, transfer how, unsigned t, unsigned size, bool is_signed) {
    span data = part_of(into(t), 0, size);
    refuse_if(out, t == PC && !how.load);
    step *access = thumb_transfer(out, how, &data, 1);
    if (is_signed) {
        mix(out, part_of(data, size, 4 - size), SPANS(part_of(data, size - 1, 1)));
    } else if (how.load) {
        access->zeros = (uint8_t)(4 - size);
    }
}

void thumb_multiple(effects *out, bool load, unsigned base, unsigned list, bool down, bool back) {
    span data[16];
    unsigned count = 0;
    for (unsigned r = 0; r < 16; r++) {
        if (bits(list, r, 1)) {
            data[count++] = into(r);
        }
    }
    refuse_if(out, !count || base == PC || bits(list, SP, 1));
    refuse_if(out, load ? back && bits(list, base, 1) : bits(list, PC, 1));
    int32_t change = (down ? -4 : 4) * (int32_t)count;
    transfer how = {load, base, NOTHING, down ? change : 0, back ? change : 0};
    thumb_transfer(out, how, data, count);
}

void thumb_wide_multiple(effects *out, unsigned first, unsigned second) {
    bool down = bits(first, 8, 1);
    refuse_if(out, down == bits(first, 7, 1));
    thumb_multiple(out, bits(first, 4, 1), bits(first, 0, 4), second, down, bits(first, 5, 1));
}

static void use_offset(transfer *how, unsigned size, bool before, bool up, bool back) {
    int32_t offset = up ? (int32_t)size : -(int32_t)size;
    how->offset = before ? offset : 0;
    how->change = back ? offset : 0;
}

void thumb_wide_single(effects *out, unsigned first, unsigned second) {
    transfer how = {.load = bits(first, 4, 1), .base = bits(first, 0, 4)};
    unsigned t = bits(second, 12, 4), size = 1u << bits(first, 5, 2);
    bool is_signed = bits(first, 8, 1);
    if (size > 4 || (is_signed && (size == 4 || !how.load))) {
        out->unknown = true;
        return;
    }
    if (bits(first, 7, 1) || how.base == PC) {
        how.offset = (int32_t)bits(second, 0, 12);
    } else if (bits(second, 11, 1)) {
        bool before = bits(second, 10, 1), back = bits(second, 8, 1);
        refuse_if(out, back ? how.base == t : !before);
        refuse_if(out, t == PC && size < 4 && bits(second, 8, 3) != 4);
        use_offset(&how, bits(second, 0, 8), before, bits(second, 9, 1), back);
    } else {
        refuse_if(out, bits(second, 6, 5) || bits(second, 0, 4) == PC);
        how.index = reg(bits(second, 0, 4));
    }
    bool preloads = how.load && t == PC && size < 4; /* a hint, which this core ignores */
    if (!preloads) {
        thumb_single(out, how, t, size, is_signed);
    }
}

static void dual(effects *out, transfer how, unsigned first, unsigned second) {
    unsigned t = bits(second, 12, 4), t2 = bits(second, 8, 4);
    use_offset(&how, 4 * bits(second, 0, 8), bits(first, 8, 1), bits(first, 7, 1),
               bits(first, 5, 1));
    refuse_if(out, t == PC || t2 == PC || (how.load && t == t2));
    refuse_if(out, bits(first, 5, 1) && (how.base == t || how.base == t2 || how.base == PC));
    thumb_transfer(out, how, (span[]){into(t), into(t2)}, 2);
}

/* `status` is the register in which a store says whether it happened. */
static void exclusive(effects *out, transfer how, unsigned t, unsigned size, unsigned status) {
    refuse_if(out, how.base == PC || t == PC || how.load != (status == PC));
    thumb_single(out, how, t, size, false);
    if (!how.load) {
        refuse_if(out, status == t || status == how.base);
        mix(out, into(status), NO_SPANS);
    }
}

void thumb_dual_or_exclusive(effects *out, unsigned first, unsigned second) {
    transfer how = {.load = bits(first, 4, 1), .base = bits(first, 0, 4)};
    unsigned t = bits(second, 12, 4), m = bits(second, 0, 4), size = 1 + bits(second, 4, 1);
    if (first & 0x0120) {
        dual(out, how, first, second);
    } else if (!bits(first, 7, 1)) {
        how.offset = 4 * (int32_t)bits(second, 0, 8);
        exclusive(out, how, t, 4, bits(second, 8, 4));
    } else if ((second & 0x0fe0) == 0x0f40) {
        exclusive(out, how, t, size, m);
    } else { /* TBB, TBH */
        refuse_if(out, !how.load || (second & 0xffe0) != 0xf000 || m == PC);
        how.index = reg(m);
        thumb_transfer(out, how, (span[]){part_of(into(PC), 0, size)}, 1);
    }
}
