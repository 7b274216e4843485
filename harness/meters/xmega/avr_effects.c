/* Tells the tracker where the data of each instruction go. Its stack pointer is the lowest address
 * in use, which is one more than the chip's. */
#include "addresses.h"
#include "avr_arithmetic.h"
#include "avr_bytes.h"

#define STACK_POINTER two(control(SPL).at)
#define ALL_FLAGS run_of(AT_Z, AT_T)

static step *tell(effects *out, step_kind kind, spans from) {
    return add_step(out, kind, NOTHING, from);
}

static void access(effects *out, bool stores, span data, spans address) {
    tell(out, STEP_ADDRESS, address);
    if (stores) {
        tell(out, STEP_STORE, SPANS(data));
    } else {
        add_step(out, STEP_LOAD, data, NO_SPANS);
    }
}

static void push(effects *out, span data) {
    tell(out, STEP_STACK_MOVES, NO_SPANS)->offset = -data.size;
    tell(out, STEP_STACK_SHOWS, NO_SPANS);
    access(out, true, data, SPANS(STACK_POINTER));
}

static void pop(effects *out, span data) {
    tell(out, STEP_STACK_SHOWS, NO_SPANS);
    access(out, false, data, SPANS(STACK_POINTER));
    tell(out, STEP_STACK_MOVES, NO_SPANS)->offset = data.size;
}

static void read_control(effects *out, span d, unsigned address) {
    if (address == SREG) {
        mix(out, d, SPANS(ALL_FLAGS));
    } else if (address >= SPL) {
        mix(out, d, SPANS(STACK_POINTER));
    } else {
        copy(out, d, control(address));
    }
}

static void write_control(effects *out, span d, unsigned address) {
    if (address == SREG) {
        mix(out, ALL_FLAGS, SPANS(d));
        return;
    }
    copy(out, control(address), d);
    if (address >= SPL) {
        tell(out, STEP_STACK_SET, NO_SPANS);
    }
}

static void direct_access(effects *out, const op *o) {
    const bool stores = is_store(o);
    if (!is_processor_register(o->k)) {
        access(out, stores, one(o->d), o->kind >= OP_LDS ? SPANS(control(RAMPD)) : NO_SPANS);
    } else if (stores) {
        write_control(out, one(o->d), o->k);
    } else {
        read_control(out, one(o->d), o->k);
    }
}

static void indirect_access(effects *out, const op *o) {
    const span pointer = two(o->r);
    access(out, is_store(o), one(o->d), SPANS(pointer, control(ramp_of(o->r))));
    if (is_between(o, OP_LD_INC, OP_LD_DEC) || is_between(o, OP_ST_INC, OP_ST_DEC)) {
        mix(out, pointer, SPANS(pointer));
    }
}

static void read_flash(effects *out, const op *o) {
    const span page = o->kind == OP_ELPM ? control(RAMPZ) : NOTHING;
    access(out, false, one(o->d), SPANS(two(Z), page));
    if (o->k && page.size) {
        mix(out, page, SPANS(two(Z), page));
    }
    if (o->k) {
        mix(out, two(Z), SPANS(two(Z)));
    }
}

static void change_io_bit(effects *out) {
    access(out, false, one(SCRATCH), NO_SPANS);
    mix(out, one(SCRATCH), SPANS(one(SCRATCH)));
    tell(out, STEP_STORE, SPANS(one(SCRATCH)));
}

static void transfer(effects *out, const op *o) {
    const span return_address = bytes_at(SCRATCH, RETURN_BYTES);
    out->jumps = true;
    out->returns = o->kind == OP_RET || is_between(o, OP_IJMP, OP_EIJMP);
    if (is_between(o, OP_BREQ, OP_BRBC)) {
        tell(out, STEP_BRANCH, SPANS(flag_of(o->r)));
    } else if (o->kind == OP_CPSE) {
        tell(out, STEP_BRANCH, o->d == o->r ? NO_SPANS : SPANS(one(o->d), one(o->r)));
    } else if (is_between(o, OP_SBRC, OP_SBRS)) {
        tell(out, STEP_BRANCH, SPANS(one(o->d)));
    } else if (is_between(o, OP_SBIC, OP_SBIS)) {
        access(out, false, one(SCRATCH), NO_SPANS);
        tell(out, STEP_BRANCH, SPANS(one(SCRATCH)));
    } else if (is_between(o, OP_IJMP, OP_EICALL)) {
        const bool extended = o->kind == OP_EIJMP || o->kind == OP_EICALL;
        tell(out, STEP_BRANCH, SPANS(two(Z), extended ? control(EIND) : NOTHING));
    } else if (o->kind == OP_RET) {
        pop(out, return_address);
        tell(out, STEP_BRANCH, SPANS(return_address));
    }
    if (is_call(o)) {
        mix(out, return_address, NO_SPANS);
        push(out, return_address);
        /* Compilers make room on the stack with an `rcall` of the next instruction. */
        out->calls = out->jumps = o->kind != OP_RCALL || o->k != 1;
    }
}

static void decode(effects *out, uint32_t code, uint8_t *context) {
    const op o = decode_words(0, (uint16_t)code, (uint16_t)(code >> 16));
    (void)context;
    out->size = (uint8_t)(2 * words_of((uint16_t)code));
    if (is_between(&o, OP_BREQ, OP_RET)) {
        transfer(out, &o);
    } else if (is_between(&o, OP_LPM, OP_ELPM)) {
        read_flash(out, &o);
    } else if (is_between(&o, OP_LD, OP_STD)) {
        indirect_access(out, &o);
    } else if (is_between(&o, OP_IN, OP_OUT) || is_between(&o, OP_LDS, OP_STS)) {
        direct_access(out, &o);
    } else if (is_between(&o, OP_SBI, OP_CBI)) {
        change_io_bit(out);
    } else if (o.kind == OP_PUSH) {
        push(out, one(o.d));
    } else if (o.kind == OP_POP) {
        pop(out, one(o.d));
    } else {
        arithmetic_effects(out, &o);
    }
}

/* clang-format off */
#define R(number) {{number, 1}, "r" #number}
static const named_register preserved[] = {
    R(2), R(3), R(4), R(5), R(6), R(7), R(8), R(9), R(10), R(11), R(12), R(13), R(14), R(15),
    R(16), R(17), R(28), R(29), {{0, 0}, NULL},
};
/* clang-format on */

const instruction_set avr_set = {
    .decode = decode,
    .data = {0, 32},
    .flags = {AT_Z, AT_T - AT_Z + 1},
    .status = {AT_Z, AT_T - AT_Z + 1},
    .result = {24, 2},
    .preserved = preserved,
    .data_space = DATA_SPACE,
};
