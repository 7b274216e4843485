/* SREG, kept in the form in which arithmetic yields it and put together only when it is read. */
#ifndef XMEGA_FLAGS_H
#define XMEGA_FLAGS_H

#include <stdint.h>

enum { FLAG_C = 0x01, FLAG_Z = 0x02, FLAG_T = 0x40, FLAG_I = 0x80 };

typedef struct {
    unsigned carry;
    unsigned nonzero; /* Z is set when this is 0 */
    unsigned half;    /* H is bit 4 */
    /* The signed result before it is cut to a byte: N is bit 7, S bit 8, and V bit 7 XOR bit 9. */
    int exact;
} flags;

#define HOT static inline __attribute__((always_inline))

/* Without T and I, which stay in the I/O register. */
HOT uint8_t pack_flags(flags f) {
    unsigned n = f.exact >> 7 & 1, s = f.exact >> 8 & 1, v = n ^ (f.exact >> 9 & 1);
    return f.carry | !f.nonzero << 1 | n << 2 | v << 3 | s << 4 | (f.half & 0x10) << 1;
}

HOT flags unpack_flags(uint8_t sreg) {
    int n = sreg >> 2 & 1, v = sreg >> 3 & 1, s = sreg >> 4 & 1;
    return (flags){sreg & FLAG_C, ~sreg & FLAG_Z, sreg >> 1, n << 7 | s << 8 | (n ^ v) << 9};
}

HOT uint8_t add(flags *f, uint8_t a, uint8_t b, unsigned carry) {
    unsigned sum = a + b + carry;
    *f = (flags){sum >> 8, sum & 255, a ^ b ^ sum, (int8_t)a + (int8_t)b + (int)carry};
    return (uint8_t)sum;
}

/* `nonzero` is from the bytes below, for the instructions that can only clear Z. */
HOT uint8_t subtract(flags *f, uint8_t a, uint8_t b, unsigned borrow, unsigned nonzero) {
    unsigned rest = a - b - borrow;
    *f = (flags){rest >> 31, (rest & 255) | nonzero, a ^ b ^ rest,
                 (int8_t)a - (int8_t)b - (int)borrow};
    return (uint8_t)rest;
}

/* Leaves C and H alone. */
HOT uint8_t result(flags *f, int exact) {
    f->exact = exact;
    f->nonzero = exact & 255;
    return (uint8_t)f->nonzero;
}

/* V is N XOR C, so S is C. */
HOT uint8_t shift_right(flags *f, uint8_t a, unsigned top) {
    f->carry = a & 1;
    return result(f, (int)(a >> 1 | top << 7) - (int)f->carry * 256);
}

HOT uint16_t add_to_word(flags *f, uint16_t a, int amount) {
    f->carry = (unsigned)(a + amount) >> 16 & 1;
    f->exact = ((int16_t)a + amount) >> 8;
    f->nonzero = (a + amount) & 0xFFFF;
    return (uint16_t)f->nonzero;
}

/* The fractional multiplications shift by 1. */
HOT uint16_t product(flags *f, int value, int shift) {
    f->carry = value >> 15 & 1;
    f->nonzero = (unsigned)value << shift & 0xFFFF;
    return (uint16_t)f->nonzero;
}

#endif
