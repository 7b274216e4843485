/* Vector instructions that move, pick or mask bytes. They add no step unless they know it. */
#include "arm64_recipe.h"

static bool write_vector(effects *out, uint32_t code, const recipe *plan) {
    recipe_write(out, plan, v(rd(code), 16));
    return true;
}

static bool duplicate(effects *out, uint32_t code, span from, unsigned lane) {
    span to = v(rd(code), vector_size(code));
    if (lane == to.size) {
        return false;
    }
    if (from.size) {
        add_step(out, STEP_MOVE, part_of(to, 0, lane), SPANS(from));
        replicate(out, to, lane);
    } else {
        constant(out, to);
    }
    return true;
}

static bool insert(effects *out, span to, span from) {
    add_step(out, from.size ? STEP_MOVE : STEP_MIX, to, SPANS(from));
    return true;
}

/* SMOV and UMOV. */
static bool to_integer(effects *out, uint32_t code, span from, bool sign) {
    unsigned size = vector_size(code) / 2;
    if (sign ? from.size >= size : (from.size == 8) != (size == 8)) {
        return false;
    }
    recipe plan = {0};
    recipe_field(&plan, 0, size, (bitfield){.source = from, .bits = 8 * from.size, .sign = sign});
    recipe_write(out, &plan, x(rd(code), 8));
    return true;
}

static bool copy(effects *out, uint32_t code) {
    unsigned lane = rm(code) & -rm(code), opcode = field(code, 14, 11);
    if (!lane || lane > 8) {
        return false;
    }
    unsigned index = rm(code) / lane / 2;
    span to = v_lane(rd(code), index, lane), from = v_lane(rn(code), index, lane);
    if (bit(code, 28)) { /* DUP to a scalar */
        bool known = field(code, 30, 29) == 2 && !opcode;
        move(out, known ? v(rd(code), lane) : NOTHING, from);
        return known;
    }
    if (bit(code, 29)) {
        return bit(code, 30) && insert(out, to, v_lane(rn(code), opcode / lane, lane));
    }
    switch (opcode) {
    case 0:
        return duplicate(out, code, from, lane);
    case 1:
        return duplicate(out, code, x(rn(code), lane), lane);
    case 3:
        return bit(code, 30) && insert(out, to, x(rn(code), lane));
    case 5:
    case 7:
        return to_integer(out, code, from, opcode == 5);
    default:
        return false;
    }
}

static bool interleave(effects *out, uint32_t code) {
    enum { UZP = 1, TRN, ZIP };
    unsigned lane = 1 << field(code, 23, 22), count = vector_size(code) / lane;
    unsigned kind = field(code, 13, 12), second = bit(code, 14);
    if (!kind || count == 1) {
        return false;
    }
    recipe plan = {0};
    for (unsigned i = 0; i < count; i++) {
        bool from_m = kind == UZP ? i >= count / 2 : i % 2;
        unsigned index = kind == UZP   ? (2 * i + second) % count
                         : kind == TRN ? i - i % 2 + second
                                       : i / 2 + second * count / 2;
        recipe_copy(&plan, i * lane, v_lane(from_m ? rm(code) : rn(code), index, lane));
    }
    return write_vector(out, code, &plan);
}

static bool extract(effects *out, uint32_t code) {
    unsigned size = vector_size(code), skipped = field(code, 14, 11);
    if (skipped >= size) {
        return false;
    }
    recipe plan = {0};
    recipe_copy(&plan, 0, part_of(v(rn(code), size), skipped, size - skipped));
    recipe_copy(&plan, size - skipped, v(rm(code), skipped));
    return write_vector(out, code, &plan);
}

/* TBL and TBX. */
static bool look_up(effects *out, uint32_t code) {
    unsigned size = vector_size(code);
    spans table = NO_SPANS;
    for (unsigned i = 0; i <= field(code, 14, 13); i++) {
        table.each[i] = v(rn(code) + i, 16);
    }
    span to = v(rd(code), size), entry = bytes_at(SCRATCH, size);
    mix(out, entry, table);
    lanes(out, to, 1, SPANS(entry, v(rm(code), size), bit(code, 12) ? to : NOTHING));
    return true;
}

static bool bitwise(effects *out, uint32_t code) {
    enum { AND, BIC, ORR, ORN, EOR, BSL, BIT, BIF };
    unsigned size = vector_size(code), operation = 4 * bit(code, 29) + field(code, 23, 22);
    span to = v(rd(code), size), n = v(rn(code), size);
    if (rn(code) != rm(code) || operation >= BSL) {
        lanes(out, to, 1, SPANS(n, v(rm(code), size), operation >= BSL ? to : NOTHING));
    } else {
        move(out, to, operation == AND || operation == ORR ? n : NOTHING);
    }
    return true;
}

/* MOVI, MVNI and FMOV; ORR and BIC, which touch one byte of each lane. */
static bool immediate(effects *out, uint32_t code) {
    unsigned mode = field(code, 15, 12), size = vector_size(code);
    bool half = bit(code, 11), inverts = bit(code, 29);
    if (half ? mode != 15 || inverts : mode == 15 && inverts && size == 8) {
        return false;
    }
    out->extension = half ? "fp16" : NULL;
    recipe plan = {0};
    if (mode % 2 && mode < 12) {
        bool all_bits = field(code, 18, 16) == 7 && rn(code) == 31;
        recipe_copy(&plan, 0, v(rd(code), size));
        for (unsigned at = mode % 8 / 2; at < size; at += mode < 8 ? 4 : 2) {
            recipe_mix(&plan, at, 1, SPANS(all_bits ? NOTHING : v_lane(rd(code), at, 1)));
        }
    }
    return write_vector(out, code, &plan);
}

/* REV64, REV32 and REV16. */
static bool reverse(effects *out, uint32_t code) {
    unsigned lane = 1 << field(code, 23, 22), container = 8 >> (2 * bit(code, 12) + bit(code, 29));
    if (lane >= container) {
        return false;
    }
    recipe plan = {0};
    recipe_reverse(&plan, v(rn(code), vector_size(code)), lane, container);
    return write_vector(out, code, &plan);
}

bool arm64_permute(effects *out, uint32_t code) {
    return ((code & 0x8fe08400) == 0x0e000400 && copy(out, code)) ||
           ((code & 0xbf208c00) == 0x0e000800 && interleave(out, code)) ||
           ((code & 0xbfe08400) == 0x2e000000 && extract(out, code)) ||
           ((code & 0xbfe08c00) == 0x0e000000 && look_up(out, code)) ||
           ((code & 0x9f20fc00) == 0x0e201c00 && bitwise(out, code)) ||
           ((code & 0x9ff80400) == 0x0f000400 && immediate(out, code)) ||
           ((code & 0x9f3fec00) == 0x0e200800 && reverse(out, code));
}
