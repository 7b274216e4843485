/* Exclusive, ordered and atomic loads and stores. */
#include "arm64_access.h"

/* CAS, or with two registers CASP. */
static bool compare_and_swap(effects *out, uint32_t code, unsigned size, unsigned count) {
    span old = bytes_at(SCRATCH, count * size), stored = bytes_at(SCRATCH + 16, count * size);
    out->extension = "lse";
    load(out, old, old.size, 0);
    for (unsigned i = 0; i < count; i++) {
        span so_far = i ? stored : old;
        mix(out, stored, SPANS(so_far, x(rm(code) | i, size), x(rd(code) | i, size)));
    }
    store(out, stored, stored.size, 0);
    for (unsigned i = 0; i < count; i++) {
        move(out, x(rm(code) | i, size), part_of(old, i * size, size));
    }
    return ra(code) == 31 && rm(code) % count == 0 && rd(code) % count == 0;
}

static bool exclusive_or_ordered(effects *out, uint32_t code, unsigned size) {
    bool ordered = bit(code, 23), loads = bit(code, 22), two = bit(code, 21);
    if (two && (ordered || size < 4)) {
        return compare_and_swap(out, code, ordered ? size : 4 * size, ordered ? 1 : 2);
    }
    span first = x(rd(code), size), second = x(ra(code), size);
    if (loads && two) {
        load_pair(out, first, second, size);
    } else if (loads) {
        load(out, first, size, 0);
    } else {
        store(out, first, size, 0);
        if (two) {
            store(out, second, size, size);
        }
        constant(out, ordered ? NOTHING : x(rm(code), 4));
    }
    return !ordered || bit(code, 15);
}

static bool read_and_modify(effects *out, uint32_t code, unsigned size) {
    enum { SWP = 8, LDAPR = 12 };
    unsigned opcode = field(code, 15, 12);
    span to = x(rd(code), size), operand = x(rm(code), size);
    if (opcode == LDAPR) {
        out->extension = "rcpc";
        load(out, to, size, 0);
        return field(code, 23, 22) == 2 && rm(code) == 31;
    }
    span old = bytes_at(SCRATCH, size), stored = bytes_at(SCRATCH + 16, size);
    out->extension = "lse";
    load(out, old, size, 0);
    if (opcode != SWP) {
        mix(out, stored, SPANS(old, operand));
    }
    store(out, opcode == SWP ? operand : stored, size, 0);
    move(out, to, old);
    return opcode <= SWP;
}

bool arm64_atomic(effects *out, uint32_t code) {
    unsigned size = 1 << field(code, 31, 30);
    begin_access(out, at_base(code));
    return bit(code, 29) ? read_and_modify(out, code, size) : exclusive_or_ordered(out, code, size);
}
