/* The state's bytes lie in order, and an 8-bit processor gains nothing from whole lanes. */
#include "lb_keccak.h"

#include <string.h>

void lb_keccak_xor(lb_keccak_state *state, size_t offset, const uint8_t *in, size_t length) {
    uint8_t *bytes = (uint8_t *)state->lanes + offset;
    for (uint8_t left = (uint8_t)length; left > 0; left--) {
        *bytes++ ^= *in++;
    }
}

void lb_keccak_extract(const lb_keccak_state *state, size_t offset, uint8_t *out, size_t length) {
    memcpy(out, (const uint8_t *)state->lanes + offset, length);
}
