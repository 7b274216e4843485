/* Which memory an instruction is about to use. */
#ifndef XMEGA_ADDRESSES_H
#define XMEGA_ADDRESSES_H

#include "decode.h"

/* Flash is set apart from the data space, whose addresses have 24 bits. */
enum { FLASH_SPACE = 0x1000000, RETURN_BYTES = 3, NO_ADDRESS = -1 };

/* The lowest address, given `chip` before the instruction. A data address leaves out its RAMP
 * register, since the access is a fault unless that is zero. */
static inline int32_t address_used(const op *o) {
    /* clang-format off */
    switch (o->kind) {
    case OP_IN: case OP_OUT: case OP_LDS: case OP_STS:
        return is_processor_register((uint16_t)o->k) ? NO_ADDRESS : (int32_t)o->k;
    case OP_SBI: case OP_CBI: case OP_SBIC: case OP_SBIS:
        return o->d;
    case OP_LD: case OP_LD_INC: case OP_LDD: case OP_ST: case OP_ST_INC: case OP_STD:
        return (uint16_t)(pair(o->r) + o->k);
    case OP_LD_DEC: case OP_ST_DEC:
        return (uint16_t)(pair(o->r) - 1);
    case OP_LPM:
        return FLASH_SPACE + pair(Z);
    case OP_ELPM:
        return FLASH_SPACE + (chip.data[RAMPZ] << 16 | pair(Z));
    case OP_PUSH:
        return chip.sp;
    case OP_RCALL: case OP_CALL: case OP_ICALL: case OP_EICALL:
        return (uint16_t)(chip.sp + 1 - RETURN_BYTES);
    case OP_POP: case OP_RET:
        return chip.sp + 1;
    default:
        return NO_ADDRESS;
    }
    /* clang-format on */
}

static inline bool is_call(const op *o) {
    return is_between(o, OP_RCALL, OP_CALL) || is_between(o, OP_ICALL, OP_EICALL);
}

/* Whether it stores the register `d`. */
static inline bool is_store(const op *o) {
    return o->kind == OP_OUT || o->kind == OP_PUSH || o->kind == OP_STS ||
           is_between(o, OP_ST, OP_STD);
}

#endif
