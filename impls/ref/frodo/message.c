/* A row of the 8 x 8 matrix carries MESSAGE_BITS bytes of mu, lowest digit first. */
#include "lb_frodo_steps.h"

#define BITS LB_FRODO_MESSAGE_BITS
#define DIGIT ((1u << BITS) - 1)
#define SHIFT (LB_FRODO_LOG_Q - BITS)

void lb_frodo_encode(uint16_t c[64], const uint8_t mu[LB_FRODO_SECRET_BYTES]) {
    for (unsigned row = 0; row < 8; row++) {
        uint32_t digits = 0;
        for (unsigned i = BITS; i-- > 0;) {
            digits = digits << 8 | mu[BITS * row + i];
        }
        for (unsigned i = 8 * row; i < 8 * row + 8; i++, digits >>= BITS) {
            c[i] = (uint16_t)(c[i] + (((unsigned)digits & DIGIT) << SHIFT));
        }
    }
}

void lb_frodo_decode(uint8_t mu[LB_FRODO_SECRET_BYTES], const uint16_t c[64],
                     const uint16_t product[64]) {
    for (unsigned row = 0; row < 8; row++) {
        uint32_t digits = 0;
        for (unsigned i = 8 * row + 8; i-- > 8 * row;) {
            unsigned rounded = (unsigned)c[i] - product[i] + (1u << (SHIFT - 1));
            digits = digits << BITS | (rounded >> SHIFT & DIGIT);
        }
        for (unsigned i = 0; i < BITS; i++, digits >>= 8) {
            mu[BITS * row + i] = (uint8_t)digits;
        }
    }
}
