/* Branches, hints, and the system instructions that a program may use. */
#include "arm64_effects.h"

enum { LINK = 30 };

static bool branch(effects *out, spans on, bool calls) {
    out->jumps = true;
    out->calls = calls;
    if (on.each[0].size || on.each[1].size) {
        add_step(out, STEP_BRANCH, NOTHING, on);
    }
    if (calls) {
        constant(out, x(LINK, 8));
    }
    return true;
}

/* Those of pointer authentication change a register. The others, such as BTI, move no data. */
static void hint(effects *out, unsigned number) {
    span link = x(LINK, 8);
    if (number == 7) { /* XPACLRI */
        mix(out, link, SPANS(link));
    } else if ((number & ~6u) == 8) { /* PACIA1716 and the like */
        mix(out, x(17, 8), SPANS(x(17, 8), x(16, 8)));
    } else if ((number & ~7u) == 24) { /* PACIAZ, PACIASP and the like */
        mix(out, link, SPANS(link, number % 2 ? x_or_sp(31, 8) : NOTHING));
    }
}

static bool cache_operation(effects *out, uint32_t code) {
    unsigned operation = field(code, 11, 8);
    add_step(out, STEP_ADDRESS, NOTHING, SPANS(x(rd(code), 8)));
    if (operation == 4) { /* DC ZVA */
        add_step(out, STEP_ZERO_BLOCK, NOTHING, NO_SPANS);
        return true;
    }
    /* IC IVAU, DC CVAC, DC CVAU, DC CIVAC */
    return operation == 5 || operation == 10 || operation == 11 || operation == 14;
}

/* MRS and MSR. Only the flags are followed. */
static bool system_register(effects *out, uint32_t code) {
    enum { NZCV = 0x5a10, FPCR = 0x5a20, FPSR = 0x5a21, TPIDR_EL0 = 0x5e82, DIT = 0x5a15 };
    unsigned name = field(code, 19, 5);
    span flags_byte = slice(x(rd(code), 8), 3, 1);
    if (bit(code, 21)) {
        constant(out, x(rd(code), 8));
        mix(out, name == NZCV ? flags_byte : NOTHING, SPANS(FLAGS));
        return true;
    }
    mix(out, name == NZCV ? FLAGS : NOTHING, SPANS(flags_byte));
    return name == NZCV || name == FPCR || name == FPSR || name == TPIDR_EL0 || name == DIT;
}

static bool system_instruction(effects *out, uint32_t code) {
    if ((code & 0xfffff01f) == 0xd503201f) {
        hint(out, field(code, 11, 5));
        return true;
    }
    if ((code & 0xfffff01f) == 0xd503301f) { /* CLREX, DSB, DMB, ISB */
        unsigned barrier = field(code, 7, 5);
        return barrier == 2 || (barrier >= 4 && barrier <= 6);
    }
    if ((code & 0xfffff0e0) == 0xd50b7020) {
        return cache_operation(out, code);
    }
    if ((code & 0xffd00000) == 0xd5100000) {
        return system_register(out, code);
    }
    if ((code & 0xffe0001f) == 0xd4000001) { /* SVC: what the kernel does to memory is not seen */
        constant(out, x(0, 8));
        return true;
    }
    bool sets_dit = (code & 0xfffffeff) == 0xd503405f, brk = (code & 0xffe0001f) == 0xd4200000;
    return sets_dit || brk;
}

bool arm64_control(effects *out, uint32_t code) {
    if ((code & 0x7c000000) == 0x14000000) { /* B, BL */
        return branch(out, NO_SPANS, bit(code, 31));
    }
    if ((code & 0x7e000000) == 0x34000000) { /* CBZ, CBNZ */
        return branch(out, SPANS(x(rd(code), integer_size(code))), false);
    }
    if ((code & 0x7e000000) == 0x36000000) { /* TBZ, TBNZ */
        unsigned byte = 4 * bit(code, 31) + field(code, 23, 22);
        return branch(out, SPANS(slice(x(rd(code), 8), byte, 1)), false);
    }
    if ((code & 0xff000010) == 0x54000000) { /* B.cond */
        return branch(out, SPANS(tested_by(field(code, 3, 0))), false);
    }
    if ((code & 0xff9ffc1f) == 0xd61f0000 && field(code, 22, 21) != 3) { /* BR, BLR, RET */
        out->returns = !bit(code, 21);
        return branch(out, SPANS(x(rn(code), 8)), bit(code, 21));
    }
    if ((code & 0xfffffbff) == 0xd65f0bff) { /* RETAA, RETAB */
        out->returns = true;
        out->extension = "pauth";
        return branch(out, SPANS(x(LINK, 8), x_or_sp(31, 8)), false);
    }
    return system_instruction(out, code);
}
